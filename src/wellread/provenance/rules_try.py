"""What the rules now in params.yaml would do, compared with the last run. Nothing is written."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.stage import Cleaner, cleaner_for
from wellread.corpus.ledger import Entry, Outcome
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.shards import read_shard, shards_in
from wellread.corpus.tables import read_rows
from wellread.document import Document
from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.provenance.files import file_names
from wellread.provenance.rules_examples import Passage, Segment, difference
from wellread.workers import parallel_map


class Effect(NamedTuple):
    """What one rule takes from one source."""

    rule: str
    source: str
    last_bytes: int
    bytes: int
    changed_blocks: int  # whose text would differ from the last run's because of this rule
    emptied_documents: int  # that the last run kept and that would now go altogether


class Example(NamedTuple):
    rule: str
    source: str
    path: str
    location: str
    segments: list[Segment]


class Trial(NamedTuple):
    effects: list[Effect]
    examples: list[Example]
    unmatched: list[str]  # the user's own rules that change nothing


class _Change(NamedTuple):
    rule: str
    passage: Passage
    last: str
    now: str


class _Findings(NamedTuple):
    counts: Counter[tuple[str, str]]  # by rule and field of Effect
    changes: list[_Change]


def ingested_folder(source: str) -> Path:
    folder = layout.INGEST / source
    if not shards_in(folder):
        raise UserError(f"The source '{source}' has not been read yet. Run `dvc repro ingest`.")
    return folder


def try_rules(
    sources: Iterable[str], params: CleanParams, scrubber: Scrubber, examples: int
) -> Trial:
    """`examples` is how many to give of each rule whose effect has changed."""
    effects: list[Effect] = []
    changes: list[_Change] = []
    tried: set[str] = set()
    for source in sources:
        folder, chosen = ingested_folder(source), params.for_source(source)
        compare = partial(_compare_shard, cleaner_for(folder, chosen), source, examples)
        counts: Counter[tuple[str, str]] = Counter()
        for found in parallel_map(compare, shards_in(folder)):
            counts.update(found.counts)
            changes += found.changes
        effects += _effects(source, counts, order=params.rules)
        tried.update(name for name, rule in chosen.active().items() if rule.pattern)
    matched = {effect.rule for effect in effects if effect.bytes or effect.changed_blocks}
    shown = list(_examples(_spread(changes, examples), scrubber))
    return Trial(effects, shown, sorted(tried - matched))


def _effects(
    source: str, counts: Counter[tuple[str, str]], order: Iterable[str]
) -> Iterator[Effect]:
    for rule in dict.fromkeys([*order, *(rule for rule, _ in counts)]):
        if any(numbers := [counts[rule, field] for field in Effect._fields[2:]]):
            yield Effect(rule, source, *numbers)


def _compare_shard(clean: Cleaner, source: str, examples: int, shard: Path) -> _Findings:
    documents = read_shard(shard)
    counts: Counter[tuple[str, str]] = Counter()
    changes: list[_Change] = []
    last_run = _last_run(source, shard.name, documents)
    for document, last, now in zip(documents, last_run, clean(documents), strict=True):
        for field, outcome in (("last_bytes", last), ("bytes", now)):
            for entry in outcome.entries:
                counts[entry.reason, field] += entry.removed
        if found := list(_changes(document, last, now)):
            counts.update((change.rule, "changed_blocks") for change in found)
            counts[found[-1].rule, "emptied_documents"] += not now.document.blocks
            changes += found
    return _Findings(counts, _spread(changes, examples))


def _last_run(source: str, shard: str, documents: list[Document]) -> Iterator[Outcome]:
    """A document that the last run never saw counts as untouched."""
    cleaned, ledger = layout.CLEAN / source / shard, layout.CLEAN_LEDGER / source / shard
    kept: dict[str, Document] = {}
    entries: dict[str, list[Entry]] = defaultdict(list)
    if cleaned.is_file() and ledger.is_file():
        kept = {document.id: document for document in read_shard(cleaned)}
        for entry in read_rows(ledger, Entry):
            entries[entry.id].append(entry)
    for document in documents:
        absent = document.with_blocks(()) if document.id in entries else document
        yield Outcome(kept.get(document.id, absent), entries.get(document.id, []))


def _changes(document: Document, last: Outcome, now: Outcome) -> Iterator[_Change]:
    if last.document.blocks == now.document.blocks:
        return
    old, new = ({b.number: b.text for b in each.document.blocks} for each in (last, now))
    old_steps, new_steps = _steps(last), _steps(now)
    for at, block in enumerate(document.blocks):
        before, after = old.get(block.number, ""), new.get(block.number, "")
        if before != after:
            rule = _cause(old_steps[block.number], new_steps[block.number])
            yield _Change(rule, Passage.around(document, at), before, after)


def _steps(outcome: Outcome) -> dict[int | None, dict[str, int]]:
    """By block, the bytes that each rule took, in the order in which they ran."""
    steps: dict[int | None, dict[str, int]] = defaultdict(dict)
    for entry in outcome.entries:
        steps[entry.block][entry.reason] = entry.removed
    return steps


def _cause(last: dict[str, int], now: dict[str, int]) -> str:
    """The first rule to act otherwise than it did: those after it only met another text."""
    for rule, last_rule in zip(now, last, strict=False):
        if rule != last_rule:
            return last_rule if rule in last else rule
        if now[rule] != last[rule]:
            return rule
    longer = list(now if len(now) >= len(last) else last)
    return longer[min(len(now), len(last), len(longer) - 1)]


def _spread(changes: list[_Change], count: int) -> list[_Change]:
    """A few changes for each rule, taken evenly from first to last."""
    by_rule = defaultdict(list)
    for change in changes:
        by_rule[change.rule].append(change)
    return [
        group[step * len(group) // taken]
        for group in by_rule.values()
        for taken in [min(count, len(group))]
        for step in range(taken)
    ]


def _examples(changes: list[_Change], scrubber: Scrubber) -> Iterator[Example]:
    names = cache(file_names)
    for rule, passage, last, now in changes:
        document = passage.original
        path = scrubber.scrub(names(document.source).get(document.id, ""))
        segments = difference(passage.scrubbed(last, scrubber), passage.scrubbed(now, scrubber))
        yield Example(rule, document.source, path, scrubber.scrub(passage.location), segments)
