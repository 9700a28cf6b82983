"""One source file followed through every stage, and through the rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal

from wellread.corpus.accounts import Account
from wellread.corpus.holdout.pieces import SPLITS, document_of
from wellread.corpus.ingest.filelist import Origin, first_origins
from wellread.corpus.ledger import Entry
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.shards import read_shard, read_texts
from wellread.document import Document
from wellread.pipeline import layout
from wellread.pipeline.revisions import Missing
from wellread.provenance.explain import location_in
from wellread.provenance.files import Status, accounts_of, audit_files
from wellread.provenance.readership import Reading, readings
from wellread.provenance.rules_examples import Passage
from wellread.provenance.runs import Run, origins

MOST_EXAMPLES = 2
LONGEST_QUOTE = 64
MOST_WORDS = 2000  # comparing takes quadratic time


@dataclass(frozen=True)
class Example:
    location: str
    text: str  # the first words that changed, scrubbed; empty for personal data


@dataclass(frozen=True)
class Change:
    reason: str  # a cleaning rule, or a kind of personal data
    times: int
    bytes: int
    examples: list[Example]


@dataclass(frozen=True)
class Overlap:
    source: str
    path: str | None
    bytes: int
    cut_from: Literal["this", "other"]  # the file that lost the shared text


@dataclass(frozen=True)
class Dossier:
    source: str
    path: str
    sha256: str | None
    round: str  # that all but `rounds` tells of
    status: Status
    reason: str | None
    documents: int
    blocks: dict[str, int]  # by kind
    bytes: dict[str, int]  # extracted, and in each split
    removed: list[Change]
    scrubbed: list[Change]
    overlaps: list[Overlap]
    rounds: list[Reading]
    edited_since: bool = False  # the file on disk is no longer the one with that hash


def dossier(run: Run, source: str, path: str, runs: Sequence[Run], scrubber: Scrubber) -> Dossier:
    fate = next(row for row in audit_files(run, source) if row.path == path)
    own = first_origins(origin for origin in origins(run, source) if origin.path == path)
    ledgers = {id: account for id, account in accounts_of(run, source).items() if id in own}
    texts = _Texts(run, source, own, scrubber)
    kinds = Counter(block.kind for document in texts.read.values() for block in document.blocks)
    return Dossier(
        *fate[:3],
        round=run.name,
        status=fate.status,
        reason=fate.reason,
        documents=len(own),
        blocks={str(kind): number for kind, number in kinds.most_common()},
        bytes=_sizes(list(ledgers.values())),
        removed=texts.changes(_entries(ledgers.values(), "clean"), quoted=True),
        scrubbed=texts.changes(_entries(ledgers.values(), "scrub"), quoted=False),
        overlaps=_overlaps(run, source, path, own),
        rounds=readings(runs, source, path, fate.sha256),
    )


class _Texts:
    """A file's documents before and after cleaning."""

    def __init__(self, run: Run, source: str, own: dict[str, Origin], scrubber: Scrubber) -> None:
        self._own, self._scrubber = own, scrubber
        self.read = _documents(run, layout.INGEST / source, own)
        self._cleaned = _documents(run, layout.CLEAN / source, own)

    def changes(self, entries: list[Entry], *, quoted: bool) -> list[Change]:
        by_reason, edits = defaultdict(list), Counter((entry.id, entry.block) for entry in entries)
        # The clearest example of a rule is a block that no other rule touched.
        for entry in sorted(entries, key=lambda entry: edits[entry.id, entry.block]):
            by_reason[entry.reason].append(entry)
        return [
            Change(
                reason,
                sum(entry.times for entry in rows),
                sum(entry.removed for entry in rows),
                [self._example(entry, quoted) for entry in rows[:MOST_EXAMPLES] if self.read],
            )
            for reason, rows in by_reason.items()
        ]

    def _example(self, entry: Entry, quoted: bool) -> Example:
        document, number = self.read[entry.id], entry.block or 0
        block, passage = document.blocks[number], Passage.around(document, number)
        location = self._scrubber.scrub(location_in(self._own[entry.id], block))
        if not quoted:
            return Example(location, "")
        kept = self._cleaned[entry.id].blocks if entry.id in self._cleaned else ()
        left = "".join(each.text for each in kept if each.number == number)
        before, after = (passage.scrubbed(text, self._scrubber) for text in (block.text, left))
        return Example(location, _first_change(before, after))


def _first_change(before: str, after: str) -> str:
    old, new = before.split()[:MOST_WORDS], after.split()[:MOST_WORDS]
    edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    gone = next((" ".join(old[start:stop]) for tag, start, stop, *_ in edits if tag != "equal"), "")
    return gone if len(gone) <= LONGEST_QUOTE else f"{gone[:LONGEST_QUOTE]}…"


def _documents(run: Run, folder: Path, ids: dict[str, Origin]) -> dict[str, Document]:
    with suppress(Missing):
        shards = run.files(folder).values()
        holding = (shard for shard in shards if any(row[0] in ids for row in read_texts(shard)))
        return {each.id: each for shard in holding for each in read_shard(shard) if each.id in ids}
    return {}


def _entries(ledgers: Iterable[Account], stage: str) -> list[Entry]:
    return [entry for account in ledgers for entry in account.entries[stage]]


def _sizes(ledgers: list[Account]) -> dict[str, int]:
    withheld = _entries(ledgers, "dedup")
    return {
        "extracted": sum(account.size for account in ledgers),
        "training": sum(account.size_after("dedup") for account in ledgers),
        **{split: sum(e.removed for e in withheld if e.reason == split) for split in SPLITS},
    }


def _overlaps(run: Run, source: str, path: str, own: dict[str, Origin]) -> list[Overlap]:
    sizes: Counter[tuple[str, str | None, Literal["this", "other"]]] = Counter()

    def count(name: str, id: str, size: int, cut_from: Literal["this", "other"]) -> None:
        other = run.origin(name, id)
        sizes[name, other and other.path, cut_from] += size

    for entry in run.rows(layout.DEDUP_LEDGER, Entry) if run.is_whole("dedup") else ():
        if entry.other_source and entry.other_id:
            holder = entry.other_source, document_of(entry.other_id)
            if entry.source == source and entry.id in own:
                count(*holder, entry.removed, "this")
            elif holder[0] == source and holder[1] in own:
                count(entry.source, entry.id, entry.removed, "other")
    for twin in origins(run, source):
        if twin.id and twin.id in own and twin.path != path:  # the very same text
            kept_here = run.origin(source, twin.id) == own[twin.id]
            sizes[source, twin.path, "other" if kept_here else "this"] += twin.size
    return [Overlap(name, other, size, cut) for (name, other, cut), size in sizes.most_common()]
