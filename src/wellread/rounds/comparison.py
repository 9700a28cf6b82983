"""Two rounds side by side: did the second improve on the first, and why?"""

from typing import NamedTuple

from wellread.errors import UserError
from wellread.evaluation.results import RESULT
from wellread.pipeline import layout
from wellread.pipeline.git import git
from wellread.rounds import changes
from wellread.rounds.explanation import Explanation, explain
from wellread.rounds.losses import Losses, pair, read_losses
from wellread.rounds.marks import ExamComparison, compare_exams
from wellread.rounds.round import Round, Summary
from wellread.rounds.verdicts import Estimate, estimate, seeds_needed


class SamplePair(NamedTuple):
    prompt: str
    before: str
    after: str


class Comparison(NamedTuple):
    estimate: Estimate
    seeds_needed: int | None  # to settle an unclear verdict, if any number is likely to
    before: Summary
    after: Summary
    same_tokenizer: bool  # only then can options per guess be compared
    rescored: str | None  # the round that was scored on the other's test
    unrun: list[str]  # the rounds whose params.yaml was edited after their run
    settings: list[changes.Setting]
    sources: list[changes.SourceChange]
    rules: list[changes.RuleChange]
    files: list[changes.FileChange] | None
    explanation: Explanation
    samples: list[SamplePair]
    exam: ExamComparison | None = None  # if both sat the same one


def compare(a: Round, b: Round, *, rescore: bool = False) -> Comparison:
    """Rounds with different tests are refused, unless the older may be scored on the newer's."""
    older = None if a.same_test(b) else _older(a, b)
    tested = a if older is b else b
    losses = [_rescored(r, tested, rescore) if r is older else read_losses(r) for r in (a, b)]
    before, after = (
        _rescored_summary(r, tested, scored) if r is older else r.summary()
        for r, scored in zip((a, b), losses, strict=True)
    )
    paired = pair(*losses)
    found = estimate(paired)
    return Comparison(
        found,
        seeds_needed(paired) if found.verdict == "no_clear_difference" else None,
        before,
        after,
        before.tokenizer_hash == after.tokenizer_hash,
        older.name if older else None,
        [round.name for round in (a, b) if round.edited_since_run()],
        changes.changed_settings(a, b),
        changes.changed_sources(a, b),
        changes.changed_rules(a, b),
        changes.changed_files(a, b),
        explain(a, b, paired, losses[0].blocks, tested),
        _samples(a, b),
        compare_exams(a, b) if a.same_exam(b) else None,
    )


def _older(a: Round, b: Round) -> Round:
    first, second = a.revision.commit, b.revision.commit
    if not (first and second):
        return a if first else b
    return b if git("rev-list", "--date-order", "--max-count=1", first, second) == first else a


def _rescored(older: Round, newer: Round, allowed: bool) -> Losses:
    from wellread.rounds.rescoring import require_unseen, score

    require_unseen(older, newer)
    if not allowed:
        raise UserError(
            f"'{older.name}' and '{newer.name}' have different locked tests, so their scores "
            f"cannot be compared.\nAdd --rescore to score the models of '{older.name}' on the "
            f"test of '{newer.name}', which they were not trained on."
        )
    return score(older, newer)


def _rescored_summary(round: Round, tested: Round, losses: Losses) -> Summary:
    seeds = losses.bits_per_byte
    return round.summary()._replace(
        bits_per_byte=float(seeds.mean()),
        bits_per_byte_sd=float(seeds.std(ddof=1)) if len(seeds) > 1 else None,
        options_per_guess=None,
        test_hash=tested.scores["test_hash"],
    )


def _samples(a: Round, b: Round) -> list[SamplePair]:
    """What a seed that both have wrote from each prompt that both have."""
    shared = [seed for seed in a.scores["seeds"] if seed in b.scores["seeds"]]
    written = []
    for round in (a, b):
        seed = next(iter(shared or round.scores["seeds"]))
        samples = round.revision.json(layout.EVAL / seed / RESULT)["samples"]
        written.append({sample["prompt"]: sample["text"] for sample in samples})
    before, after = written
    return [SamplePair(p, text, after[p]) for p, text in before.items() if p in after]
