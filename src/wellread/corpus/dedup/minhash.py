"""MinHash signatures, and the pairs of documents that LSH finds worth comparing."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Set

import numpy as np
from numpy.typing import NDArray

from wellread.corpus.shingles import Hashes

Signature = NDArray[np.uint32]

PERMUTATIONS = 128
# Multiplying by an odd number permutes 32-bit values. NumPy's generators may change; SHAKE cannot.
MULTIPLIERS = np.frombuffer(hashlib.shake_128(b"wellread").digest(4 * PERMUTATIONS), "<u4") | 1
CHUNK = 4096  # shingles at a time, for the processor's cache
LSH_ENTRIES = 500_000  # at a time; datasketch spends about 350 bytes on each


def signature(shingles: Hashes) -> Signature:
    """The least shingle under each permutation. There must be at least one shingle."""
    values = (shingles >> np.uint64(32)).astype(np.uint32) | np.uint32(1)
    least = [
        np.multiply.outer(MULTIPLIERS, values[start : start + CHUNK]).min(axis=1)
        for start in range(0, len(values), CHUNK)
    ]
    result: Signature = np.min(least, axis=0)
    return result


def candidates(signatures: Mapping[int, Signature], suspects: Set[int]) -> dict[int, set[int]]:
    """For each suspect, the lower-numbered documents whose signature agrees with its own anywhere.

    Bands are one value wide, since a short draft inside a long paper has a low Jaccard similarity.
    """
    if not suspects:
        return {}
    from datasketch import LeanMinHash, MinHashLSH  # half a second, spent only if it can matter

    found = defaultdict(set)
    parts = min(len(suspects) * PERMUTATIONS // LSH_ENTRIES + 1, PERMUTATIONS // 2)
    for bands in np.array_split(np.arange(PERMUTATIONS), parts):
        lsh = MinHashLSH(num_perm=len(bands), params=(len(bands), 1))
        for number in sorted(signatures, reverse=True):
            sketch = LeanMinHash(seed=0, hashvalues=signatures[number][bands], scheme="affine32")
            for suspect in lsh.query(sketch):
                found[suspect].add(number)
            if number in suspects:
                lsh.insert(number, sketch)
    return found
