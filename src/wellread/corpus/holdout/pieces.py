"""A piece of locked text: a document, or a run of its blocks."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from wellread.corpus.ledger import Entry, Outcome
from wellread.document import Block, Document

SPLITS = ("test", "validation")


class Piece(NamedTuple):
    """Blocks are named by `Block.number`, which no cleaning rule moves."""

    source: str
    document: str
    first: int = 0
    last: int | None = None  # None for the whole document
    skip: int = 0  # characters of the first block that come before the piece

    @property
    def id(self) -> str:
        return self.document if self.last is None else f"{self.document}:{self.first}-{self.last}"

    def divide(self, document: Document) -> tuple[Document, Document]:
        """The document without this piece, and the piece."""
        blocks, number = document.blocks, attrgetter("number")
        start = bisect_left(blocks, self.first, key=number)
        stop = len(blocks) if self.last is None else bisect_right(blocks, self.last, key=number)
        head: list[Block] = []
        inside = list(blocks[start:stop])
        if self.skip and inside and (cut := inside[0]).number == self.first:
            head = [cut._replace(text=cut.text[: self.skip])]
            inside[0] = cut._replace(text=cut.text[self.skip :])
        rest = document.with_blocks([*blocks[:start], *head, *blocks[stop:]])
        return rest, Document(self.id, self.source, tuple(b for b in inside if b.text))


def document_of(piece_id: str) -> str:
    return piece_id.partition(":")[0]


def cut_out(pieces: Sequence[Piece], documents: Iterable[Document]) -> list[Document]:
    """The text of each piece. One whose document is not among these is left out."""
    wanted = {(piece.source, piece.document) for piece in pieces}
    found = {key: each for each in documents if (key := (each.source, each.id)) in wanted}
    return [
        piece.divide(document)[1]
        for piece in pieces
        if (document := found.get((piece.source, piece.document)))
    ]


class Withhold:
    """Takes the locked pieces out of a document, whichever source it is in now."""

    def __init__(self, pieces: Mapping[str, Iterable[Piece]]) -> None:
        self._pieces: dict[str, list[tuple[str, Piece]]] = defaultdict(list)
        for split, listed in pieces.items():
            for piece in listed:
                self._pieces[piece.document].append((split, piece))

    def __call__(self, document: Document) -> Outcome:
        entries = []
        for split, piece in self._pieces.get(document.id, ()):
            document, taken = piece.divide(document)
            entries.append(Entry(document.source, document.id, split, taken.size))
        return Outcome(document, entries)
