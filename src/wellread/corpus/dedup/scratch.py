"""Documents' words, parked on disk so that the corpus need not fit in memory."""

from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from wellread.corpus.dedup.cuts import Key
from wellread.corpus.dedup.layout import Breaks, Layout
from wellread.corpus.shingles import Hashes, runs_of
from wellread.document import Document


class Parked(NamedTuple):
    """What stays in memory. The file has a hash for each word, and then a break for each."""

    key: Key
    fingerprint: bytes
    words: int
    path: Path
    offset: int

    def shingles(self, words: int) -> Hashes:
        return runs_of(np.frombuffer(self._read(0, 8 * self.words), np.uint64), words)

    def breaks(self) -> Breaks:
        return np.frombuffer(self._read(8 * self.words, self.words), np.uint8)

    def _read(self, start: int, size: int) -> bytes:
        with self.path.open("rb") as file:
            file.seek(self.offset + start)
            return file.read(size)


def park(document: Document, layout: Layout, path: Path, file: BinaryIO) -> Parked:
    """Append to `file`, which is open on `path`."""
    offset = file.tell()
    file.writelines([layout.hashes.data, layout.breaks.data])
    key = document.source, document.id
    return Parked(key, layout.fingerprint, len(layout.hashes), path, offset)
