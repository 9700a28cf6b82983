"""What the corpus stages took out, from their ledgers: an example of each kind, and duplicates."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.ingest.filelist import Origin
from wellread.corpus.ledger import Entry
from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.corpus.shards import read_shard
from wellread.corpus.tables import read_rows
from wellread.document import Document
from wellread.pipeline import layout
from wellread.provenance.naming import File, Names
from wellread.provenance.rules_examples import Passage, Segment, difference

Key = tuple[str, str]  # a document's source and id


class Example(NamedTuple):
    file: File
    segments: list[Segment]


class Duplicate(NamedTuple):
    source: str
    origin: Origin
    overlap: float  # the share of its text that the other document has


class _Edit(NamedTuple):
    shard: str
    entry: Entry


def rule_examples(sources: Iterable[str], names: Names) -> dict[str, Example]:
    """By rule, a block before and after cleaning."""
    read, examples = lru_cache(2)(_documents), {}
    for shard, entry in sorted(_typical(layout.CLEAN_LEDGER, sources, layout.SCRUB_LEDGER)):
        original = read(layout.INGEST / entry.source / shard)[entry.id]
        at = next(n for n, block in enumerate(original.blocks) if block.number == entry.block)
        passage = Passage.around(original, at)
        before = passage.scrubbed(original.blocks[at].text, names.scrubber)
        after, _ = _block(read(layout.SCRUB / entry.source / shard), entry)
        file = names.document(entry.source, entry.id, passage.location)
        examples[entry.reason] = Example(file, difference(before, after))
    return examples


def scrub_examples(sources: Iterable[str], names: Names) -> dict[str, Example]:
    """By kind of personal data, a placeholder where it now stands."""
    read, examples = lru_cache(1)(_documents), {}
    for shard, entry in sorted(_typical(layout.SCRUB_LEDGER, sources)):
        text, location = _block(read(layout.SCRUB / entry.source / shard), entry)
        segments = difference(text.replace(PLACEHOLDERS[entry.reason], "", 1), text)
        examples[entry.reason] = Example(names.document(entry.source, entry.id, location), segments)
    return examples


def duplicate_groups(sources: Iterable[str], names: Names) -> dict[Key, list[Duplicate]]:
    """Each document that stands for others, and those others. The group with most text is first."""
    groups = defaultdict(list)
    for source in sources:
        entries = (e for t in _tables(layout.DEDUP_LEDGER / source) for e in read_rows(t, Entry))
        dropped = {entry.id: entry for entry in entries if entry.reason == "duplicate"}
        for origin in sorted(names.origins(source), key=lambda origin: origin.path):
            if entry := dropped.get(origin.id or ""):
                holder = str(entry.other_source), str(entry.other_id)
                groups[holder].append(Duplicate(source, origin, entry.overlap or 1))
            elif origin.id and names.first(source)[origin.id] is not origin:
                groups[source, origin.id].append(Duplicate(source, origin, 1))
    return dict(sorted(groups.items(), key=lambda group: -sum(d.origin.size for d in group[1])))


def _typical(ledgers: Path, sources: Iterable[str], avoid: Path | None = None) -> Iterator[_Edit]:
    """For each reason, a fairly large edit from the shard that lost most to it.

    A block in `avoid` is never chosen. Cleaning may be what brought its personal data to light,
    and then the block as it was before cannot be scrubbed.
    """
    best: dict[str, tuple[tuple[bool, int], _Edit]] = {}
    for table in (t for source in sources for t in _tables(ledgers / source)):
        unsafe = read_rows(avoid / table.relative_to(ledgers), Entry) if avoid else ()
        for (reason, alone), entries in _by_reason(read_rows(table, Entry), unsafe).items():
            rank = alone, sum(abs(entry.removed) for entry in entries)
            if reason not in best or rank > best[reason][0]:
                chosen = sorted(entries, key=lambda entry: entry.removed)[len(entries) * 3 // 4]
                best[reason] = rank, _Edit(table.name, chosen)
    return (edit for _, edit in best.values())


def _by_reason(
    entries: Iterable[Entry], unsafe: Iterable[Entry]
) -> dict[tuple[str, bool], list[Entry]]:
    """Also by whether nothing else touched the block, which makes for a clearer example."""
    blocks, found = defaultdict(list), defaultdict(list)
    for entry in entries:
        blocks[entry.id, entry.block].append(entry)
    for entry in unsafe:
        blocks.pop((entry.id, entry.block), None)
    for together in blocks.values():
        for entry in together:
            found[entry.reason, len(together) == 1].append(entry)
    return found


def _tables(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.parquet"))


def _documents(shard: Path) -> dict[str, Document]:
    return {document.id: document for document in read_shard(shard)}


def _block(documents: dict[str, Document], entry: Entry) -> tuple[str, str]:
    """The text and location of an entry's block, if it is still there."""
    blocks = documents[entry.id].blocks if entry.id in documents else ()
    return next(((b.text, b.location) for b in blocks if b.number == entry.block), ("", ""))
