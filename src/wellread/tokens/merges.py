"""The merges that made a BPE vocabulary. sentencepiece keeps only their results, in order."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.tokens.tokenizer import Tokenizer


class Merge(NamedTuple):
    left: int
    right: int
    made: int


def merges(tokenizer: Tokenizer) -> Iterator[Merge]:
    """The earliest first. A character tokenizer has none."""
    pieces = enumerate(tokenizer.pieces)
    ids = {piece.decode(): id for id, piece in pieces if id not in tokenizer.byte_ids}
    for piece, id in ids.items():
        if piece not in PLACEHOLDERS.values() and len(parts := _last_parts(piece, ids)) == 2:
            yield Merge(ids[parts[0]], ids[parts[1]], id)


def _last_parts(piece: str, ids: Mapping[str, int]) -> list[str]:
    """A piece as the merges before its own leave it."""
    parts = list(piece)
    while len(parts) > 2:
        joined = enumerate(map("".join, pairwise(parts)))
        if not (known := [(ids[pair], at, pair) for at, pair in joined if pair in ids]):
            break
        _, at, pair = min(known)
        parts[at : at + 2] = [pair]
    return parts
