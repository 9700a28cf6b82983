"""A suffix array over part of the corpus, built once and then memory-mapped.

The text is indexed as words and punctuation marks, each followed by one space, so that spacing
and line breaks never matter and a match is made of whole words.
"""

import mmap
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wellread.corpus.shards import read_shard
from wellread.disk import replacing

# In scripts without spaces (Thai to Burmese, Khmer, kana, Han), each character is a word.
WORD = re.compile(r"[^\W\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]+|\S")

END_OF_DOCUMENT = b"\xff "  # UTF-8 never has this byte, so no query can match across it
FIRST_LOOK = 256  # bytes of a query that are compared before it is known to match further


class Place(NamedTuple):
    """Where a match starts: a block, and the number of words before it in that block."""

    source: str
    id: str
    location: str
    text: str
    words_before: int


def spaced(words: Sequence[str]) -> bytes:
    return " ".join([*words, ""]).encode(errors="replace")


def build(shards: Sequence[Path], folder: Path) -> None:
    from pydivsufsort import divsufsort

    parts, blocks = [], []
    for document in (document for shard in shards for document in read_shard(shard)):
        parts += [spaced(WORD.findall(block.text)) for block in document.blocks]
        parts[-1] += END_OF_DOCUMENT
        blocks += [(document.source, document.id, b.location, b.text) for b in document.blocks]
    text = np.frombuffer(bytearray(b"".join(parts) or END_OF_DOCUMENT), np.uint8)
    suffixes = divsufsort(text)
    columns = {name: [row[n] for row in blocks] for n, name in enumerate(Place._fields[:4])}
    table = pa.table(columns)
    with replacing(folder) as scratch:
        scratch.mkdir()
        text.tofile(scratch / "text")
        suffixes[text[suffixes - 1] == ord(" ")].tofile(scratch / "suffixes")  # at words only
        np.array([0, *accumulate(map(len, parts))], np.int32).tofile(scratch / "starts")
        with pa.ipc.new_file(str(scratch / "blocks"), table.schema) as writer:
            writer.write(table)


class Suffixes:
    def __init__(self, folder: Path) -> None:
        self._maps = [_mapped(folder / name) for name in ("text", "suffixes", "starts")]
        self._text = self._maps[0]
        self._suffixes, self._starts = (memoryview(m).cast("i") for m in self._maps[1:])
        self._blocks = pa.ipc.open_file(pa.memory_map(str(folder / "blocks"))).read_all()

    def longest(self, query: bytes, start: int) -> int:
        """The length in bytes of the longest run of whole words at `start` that the text has."""
        look = FIRST_LOOK
        while True:
            part = query[start : start + look]
            at = bisect_left(self._suffixes, part, key=lambda p: self._text[p : p + look])
            neighbours = self._suffixes[max(0, at - 1) : at + 1]
            shared = max(_shared(part, self._text[p : p + look]) for p in neighbours)
            if shared < look:
                return part.rfind(b" ", 0, shared) + 1
            look *= 4

    def occurrences(self, words: bytes) -> Sequence[int]:
        def key(position: int) -> bytes:
            return self._text[position : position + len(words)]

        first = bisect_left(self._suffixes, words, key=key)
        return self._suffixes[first : bisect_right(self._suffixes, words, first, key=key)]

    def place(self, position: int) -> Place:
        row = bisect_right(self._starts, position) - 1
        words_before = self._text[self._starts[row] : position].count(b" ")
        source, id, location, text = (column[row].as_py() for column in self._blocks.columns)
        return Place(source, id, location, text, words_before)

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
