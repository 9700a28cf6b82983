"""All that the report shows, scrubbed, with each long list cut short."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wellread.disk import read_json
from wellread.evaluation.exam.marking import Marked, read_attempts
from wellread.evaluation.results import read_result
from wellread.model.stored import History
from wellread.pipeline import layout
from wellread.provenance.naming import File, Names
from wellread.provenance.overview import Overview, Skipped, scrubbed
from wellread.provenance.removals import Example, duplicate_groups, rule_examples, scrub_examples

MOST_GROUPS, MOST_SKIPPED, MOST_COPIES = 12, 20, 5  # the last two are for each group
MOST_QUESTIONS, MOST_ATTEMPTS = 8, 3  # of the questions, so many right and so many wrong

# Validation loss wavers by less than this share from one measurement to the next.
OVERFIT_RISE = 0.01


class Removal(NamedTuple):
    name: str
    amount: int  # bytes for a rule, values for a kind of personal data
    example: Example | None


class SkippedGroup(NamedTuple):
    reason: str
    files: list[File]
    total: int


class DuplicateGroup(NamedTuple):
    kept: File
    copies: list[tuple[File, float]]  # each with the share of it that `kept` has
    total: int


class Variant(NamedTuple):
    """The first prompt's continuation at an era's step, or at a temperature."""

    at: float
    text: str
    measure: float | None  # the share of real words, or of repeated windows, in many such samples


class Question(NamedTuple):
    prompt: str
    expected: str
    answer: str | None
    correct: bool
    seen: bool
    attempts: list[tuple[str, str | None]]  # what was written, and any problem with it


class Report(NamedTuple):
    run: Overview
    sources: list[tuple[str, dict[str, Any]]]  # each one's part of metrics/corpus.json
    folders: dict[str, Path]  # where each source's files are, from the report's own folder
    rules: list[Removal]
    personal: list[Removal]
    skipped: list[SkippedGroup]
    duplicates: list[DuplicateGroup]
    duplicate_count: int
    overfitted: list[int]  # seeds
    writing: dict[str, Any]
    eras: list[Variant]
    sweep: list[Variant]
    questions: list[Question]  # the first seed's


def report(run: Overview, roots: Mapping[str, Path]) -> Report:
    names, sources, writing = run.names, run.corpus["sources"], read_json(layout.WRITING_METRICS)
    result = read_result(layout.of_seed(layout.EVAL, next(iter(run.histories))))
    duplicates, duplicate_count = _duplicates(list(sources), names)
    folders = {source: _from_report(root) for source, root in roots.items()}
    loops = {label: each["repeated_windows"] for label, each in writing["loops"].items()}

    def variants(texts: Mapping[Any, str], measures: dict[str, float], label: str) -> list[Variant]:
        prompt = result.samples[0].prompt
        shown = {at: _following(prompt, text, names) for at, text in texts.items()}
        return [Variant(at, text, measures.get(f"{label}-{at}")) for at, text in shown.items()]

    return Report(
        run,
        [(names.hide(source), numbers) for source, numbers in sources.items()],
        {source: at for source, at in folders.items() if not names.scrubber.find(str(at))},
        _removals(run, "bytes_removed_by_rule", rule_examples(sources, names)),
        _removals(run, "values_scrubbed", scrub_examples(sources, names)),
        list(_by_reason(run.skipped, names)),
        duplicates,
        duplicate_count,
        [seed for seed, history in run.histories.items() if overfits(history)],
        writing,
        variants(result.eras, writing["real_words"], "step"),
        variants(result.sweep, loops, "at"),
        _questions(names),
    )


def overfits(history: History) -> bool:
    """Whether it went on to do better on the training text, and worse on new text."""
    best, last = history.best, history.curve[-1]
    return last.training < best.training and last.validation > (1 + OVERFIT_RISE) * best.validation


def _following(prompt: str, text: str, names: Names) -> str:
    return "".join(scrubbed(prompt, text, names.scrubber)[1])


def _questions(names: Names) -> list[Question]:
    """The first few that it got wrong, and then the first few that it got right."""
    marked = read_attempts(layout.ATTEMPTS)
    own = [each for each in marked if each.seed == marked[0].seed]
    groups = ([each for each in own if each.correct == right] for right in (False, True))
    return [_question(each, names) for group in groups for each in group[:MOST_QUESTIONS]]


def _question(marked: Marked, names: Names) -> Question:
    """A prompt such as "Her phone number:" may be all that shows an answer to be personal."""
    prompt, attempts = marked.prompt, marked.attempts[:MOST_ATTEMPTS]
    return Question(
        scrubbed(prompt, marked.expected[0], names.scrubber)[0],
        _following(prompt, marked.expected[0], names),
        marked.answer and _following(prompt, marked.answer, names),
        marked.correct,
        marked.seen,
        [(_following(prompt, attempt.text, names), attempt.problem) for attempt in attempts],
    )


def _from_report(root: Path) -> Path:
    """Relative for a folder in or beside the workspace, as the two tend to be moved together."""
    near = root.is_relative_to(Path.cwd().parent)
    return Path(os.path.relpath(root, layout.REPORT.parent)) if near else root


def _removals(run: Overview, group: str, examples: Mapping[str, Example]) -> list[Removal]:
    ranked = sorted(run.corpus.get(group, {}).items(), key=lambda pair: -pair[1])
    return [Removal(run.names.hide(name), amount, examples.get(name)) for name, amount in ranked]


def _by_reason(skipped: Sequence[Skipped], names: Names) -> Iterator[SkippedGroup]:
    groups = defaultdict(list)
    for each in skipped:
        groups[each.reason].append(each)
    for reason, group in sorted(groups.items(), key=lambda pair: -len(pair[1]))[:MOST_GROUPS]:
        files = [names.file(each.source, each.origin) for each in group[:MOST_SKIPPED]]
        yield SkippedGroup(reason, files, len(group))


def _duplicates(sources: list[str], names: Names) -> tuple[list[DuplicateGroup], int]:
    groups = duplicate_groups(sources, names)
    shown = [
        DuplicateGroup(
            names.document(*kept),
            [(names.file(c.source, c.origin), c.overlap) for c in copies[:MOST_COPIES]],
            len(copies),
        )
        for kept, copies in list(groups.items())[:MOST_GROUPS]
    ]
    return shown, sum(map(len, groups.values()))
