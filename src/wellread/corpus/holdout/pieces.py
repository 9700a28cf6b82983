"""A piece of locked text: a document, or a run of its blocks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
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

    def cut(self, document: Document) -> Document:
        blocks = (self.divide(block)[1] for block in document.blocks)
        return Document(self.id, self.source, tuple(block for block in blocks if block))

    def divide(self, block: Block) -> tuple[Block | None, Block | None]:
        """The parts of a block outside and inside this piece."""
        if block.number < self.first or (self.last is not None and block.number > self.last):
            return block, None
        if block.number > self.first or not self.skip:
            return None, block
        before, after = block.text[: self.skip], block.text[self.skip :]
        return block._replace(text=before), block._replace(text=after)


def document_of(piece_id: str) -> str:
    return piece_id.partition(":")[0]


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
            rest = document.with_blocks(filter(None, (piece.divide(b)[0] for b in document.blocks)))
            entries.append(Entry(document.source, document.id, split, document.size - rest.size))
            document = rest
        return Outcome(document, entries)
