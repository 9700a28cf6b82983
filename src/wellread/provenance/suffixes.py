"""Searching one part of the index: a memory-mapped suffix array, and the blocks that it covers."""

import mmap
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from wellread.document import Block, Document

MAPPED = ("text", "suffixes", "starts", "blocks")
FIRST_LOOK = 64  # bytes of a query that are compared before it is known to match further


class Place(NamedTuple):
    """A word of the corpus."""

    part: "Suffixes"
    row: int  # its block, counted through the part
    words_before: int  # in that block
    source: str
    id: str
    block: Block


class Suffixes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._maps = [_mapped(folder / name) for name in MAPPED]
        self._text = self._maps[0]
        self._suffixes, self._starts = (memoryview(m).cast("i") for m in self._maps[1:3])
        self._blocks = pa.ipc.open_file(pa.py_buffer(self._maps[3])).read_all()

    def longest(self, query: bytes, start: int) -> int:
        """The length in bytes of the longest run of whole words at `start` that the text has."""
        text, look = self._text, FIRST_LOOK

        def key(position: int) -> bytes:
            return text[position : position + look]

        while True:
            part = query[start : start + look]
            at = bisect_left(self._suffixes, part, key=key)
            shared = max(_shared(part, key(p)) for p in self._suffixes[max(0, at - 1) : at + 1])
            if shared < look:
                return part.rfind(b" ", 0, shared) + 1
            look *= 4

    def has(self, words: bytes) -> bool:
        return self.longest(words, 0) == len(words)

    def occurrences(self, words: bytes) -> Sequence[int]:
        def key(position: int) -> bytes:
            return self._text[position : position + len(words)]

        first = bisect_left(self._suffixes, words, key=key)
        return self._suffixes[first : bisect_right(self._suffixes, words, first, key=key)]

    def place(self, position: int) -> Place:
        row = bisect_right(self._starts, position) - 1
        source, id, *block = (column[row].as_py() for column in self._blocks.columns)
        words_before = self._text[self._starts[row] : position].count(b" ")
        return Place(self, row, words_before, source, id, Block(*block))

    def around(self, place: Place, blocks: int) -> Document:
        """The place's document, cut to so many blocks on each side."""
        first = max(0, place.row - blocks)
        near = self._blocks.slice(first, place.row + blocks + 1 - first)
        rows = zip(*(column.to_pylist() for column in near.columns), strict=True)
        self.release()
        own = (Block(*row[2:]) for row in rows if row[:2] == (place.source, place.id))
        return Document(place.id, place.source, tuple(own))

    def release(self) -> None:
        """Let go of the pages that a search touched. They stay in the system's file cache."""
        if hasattr(mmap, "MADV_DONTNEED"):
            for mapped in self._maps:
                mapped.madvise(mmap.MADV_DONTNEED)


def _shared(a: bytes, b: bytes) -> int:
    """How many leading bytes are the same."""
    size = min(len(a), len(b))
    difference = int.from_bytes(a[:size]) ^ int.from_bytes(b[:size])
    return size - (difference.bit_length() + 7) // 8


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
