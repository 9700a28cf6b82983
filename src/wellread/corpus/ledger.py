"""What a stage did to which document, and why. A ledger holds no text."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.shards import write_shard
from wellread.corpus.tables import write_rows
from wellread.document import Document


class Entry(NamedTuple):
    """One change. A document's entries add up to the bytes that it lost in the stage."""

    source: str
    id: str
    reason: str  # a rule's name, a kind of personal data, or a kind of overlap
    removed: int  # net bytes: negative when a replacement is longer than what it replaces
    block: int | None = None  # Block.number, or None for the whole document
    times: int = 1
    other_source: str | None = None  # with other_id, the document that has the same text
    other_id: str | None = None
    overlap: float | None = None  # the share of this text that the other document has


class Outcome(NamedTuple):
    """A document after a stage, with no blocks if it was dropped, and how it got that way."""

    document: Document
    entries: list[Entry]


def write_outcomes(shard: Path, ledger: Path, outcomes: Sequence[Outcome]) -> None:
    write_shard(shard, (outcome.document for outcome in outcomes))
    write_rows(ledger, Entry, (entry for outcome in outcomes for entry in outcome.entries))
