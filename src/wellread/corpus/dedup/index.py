"""Exact look-up of shingles, and which of a corpus's shingles occur more than once."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wellread.corpus.shingles import Hashes

Holders = NDArray[np.int32]  # for each shingle or word, the document that has it, or NOBODY
NOBODY = -1

BATCH = 4_000_000  # shingles sorted at a time
BUCKETS = 64
TABLE_BITS = 25  # at most, which takes 128 MB
SIEVE_BITS = 2  # more than that, at a byte each, which takes as much again


class ShingleIndex:
    """A fixed set of shingles, each with a slot and the document that holds it.

    Every other shingle gets slot -1, a spare at the end of `holders` that stays NOBODY.
    """

    def __init__(self, ascending: Hashes) -> None:
        self.hashes = ascending
        self.holders: Holders = np.full(len(ascending) + 1, NOBODY, np.int32)
        # Hashes are evenly spread, so a table by their top bits leads to within a step or two of
        # each. A binary search would miss the processor's cache twenty times on the way.
        bits = min(len(ascending).bit_length() + 1, TABLE_BITS)
        self._shift = np.uint64(64 - bits)
        self._table = np.empty(1 << bits, np.int32)
        for start in range(0, 1 << bits, BATCH):
            tops = np.arange(start, min(start + BATCH, 1 << bits), dtype=np.uint64)
            self._table[start : start + BATCH] = ascending.searchsorted(tops << self._shift)
        # Most shingles are not in the set. A finer table of flags turns them away at one look.
        self._sieve_shift = self._shift - np.uint64(SIEVE_BITS)
        self._sieve = np.zeros(1 << (bits + SIEVE_BITS), np.bool_)
        for start in range(0, len(ascending), BATCH):
            self._sieve[_tops(ascending[start : start + BATCH], self._sieve_shift)] = True

    def slots(self, shingles: Hashes) -> NDArray[np.int32]:
        slots = np.full(len(shingles), -1, np.int32)
        places = np.flatnonzero(self._sieve.take(_tops(shingles, self._sieve_shift)))
        shingles = shingles[places]
        tries = self._table.take(_tops(shingles, self._shift))
        while len(places):
            there = self.hashes.take(tries, mode="clip")
            found = np.flatnonzero(there == shingles)
            slots[places[found]] = tries[found]
            further = np.flatnonzero((there < shingles) & (tries < len(self.hashes)))
            places, shingles, tries = places[further], shingles[further], tries[further] + 1
        return slots


def repeats_in(texts: Iterable[Hashes], folder: Path) -> tuple[Hashes, NDArray[np.uint8]]:
    """The shingles that occur more than once, ascending, and how often (at most 255).

    A bucket sort through files in `folder`, since all the shingles would not fit in memory.
    """
    buckets = [folder / f"bucket-{number}" for number in range(BUCKETS)]
    limits = np.arange(1, BUCKETS, dtype=np.uint64) * np.uint64(2**64 // BUCKETS)
    for batch in _sorted_batches(texts):
        for bucket, part in zip(buckets, np.split(batch, batch.searchsorted(limits)), strict=True):
            with bucket.open("ab") as file:
                file.write(part.data)
    hashes, counts = bytearray(), bytearray()  # these grow in place; joining arrays would double
    for bucket in buckets:
        values = np.fromfile(bucket, np.uint64)
        values.sort()
        values, again = np.unique(values[1:][values[1:] == values[:-1]], return_counts=True)
        hashes += values.tobytes()
        counts += (again + 1).clip(max=255).astype(np.uint8).tobytes()
        bucket.unlink()
    return np.frombuffer(hashes, np.uint64), np.frombuffer(counts, np.uint8)


def distinct(shingles: Hashes) -> Hashes:
    """`np.unique`, whose hash table is many times slower than a sort."""
    ascending = np.sort(shingles)
    return np.concatenate([ascending[:1], ascending[1:][ascending[1:] != ascending[:-1]]])


def _tops(hashes: Hashes, shift: np.uint64) -> NDArray[np.int64]:
    return (hashes >> shift).view(np.int64)


def _sorted_batches(texts: Iterable[Hashes]) -> Iterator[Hashes]:
    batch = bytearray()
    for shingles in texts:
        batch += shingles.tobytes()
        if len(batch) >= BATCH * shingles.itemsize:
            yield np.sort(np.frombuffer(batch, np.uint64))
            batch = bytearray()
    yield np.sort(np.frombuffer(batch, np.uint64))
