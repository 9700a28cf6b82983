"""The one record that flows through the corpus stages."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

Kind = Literal["paragraph", "heading", "caption", "table", "code", "note", "footnote", "furniture"]

SEPARATOR = "\n\n"


class Block(NamedTuple):
    """A paragraph, or anything else that stands on its own.

    `location` is for people ("page 3", "slide 12"). `number` is the block's place in the
    document as it was ingested. No later stage changes either.
    """

    text: str
    kind: Kind = "paragraph"
    location: str = ""
    number: int = 0

    @property
    def size(self) -> int:
        """UTF-8 bytes, the unit of every ledger and metric."""
        return len(self.text.encode())


class Document(NamedTuple):
    """A file, or one record of a file that holds many.

    `id` is a hash of the text as ingested, so it reveals no name and survives a rename.
    """

    id: str
    source: str
    blocks: tuple[Block, ...]

    @property
    def text(self) -> str:
        return SEPARATOR.join(block.text for block in self.blocks)

    @property
    def size(self) -> int:
        return sum(block.size for block in self.blocks)

    def with_blocks(self, blocks: Iterable[Block]) -> Self:
        return self._replace(blocks=tuple(blocks))
