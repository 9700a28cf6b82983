"""The locked test as tokens: which of them count, and which block each belongs to."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wellread.corpus.holdout.seal import split_file
from wellread.corpus.shards import read_shard
from wellread.document import SEPARATOR, Document
from wellread.evaluation.results import BlockScore, Score
from wellread.tokens.store import Ids, read_index, read_tokens


class LockedTest(NamedTuple):
    documents: list[Document]
    tokens: Ids
    # For every token but the first: its block, counted across documents, or -1 for a boundary.
    blocks: NDArray[np.int64]

    def score(self, losses: NDArray[np.floating]) -> Score:
        counted = self.blocks >= 0
        size = sum(len(document.text.encode()) for document in self.documents)
        return Score(float(losses[counted].sum(dtype=np.float64)), int(counted.sum()), size)

    def block_scores(self, losses: NDArray[np.floating]) -> list[BlockScore]:
        counted = self.blocks >= 0
        rows = [
            (document.source, document.id, block.number, block.kind, size)
            for document in self.documents
            for block, size in zip(document.blocks, _sizes(document), strict=True)
        ]
        nats = np.bincount(self.blocks[counted], losses[counted], minlength=len(rows))
        return [BlockScore(*row, float(total)) for row, total in zip(rows, nats, strict=True)]


def read_test(holdout: Path, token_folder: Path) -> LockedTest:
    tokens, piece_bytes = read_tokens(token_folder, "test"), read_index(token_folder).piece_bytes
    return align(read_shard(split_file(holdout, "test")), tokens, piece_bytes)


def align(documents: list[Document], tokens: Ids, piece_bytes: list[int]) -> LockedTest:
    """Match tokens to blocks by counting bytes, so that every byte is scored exactly once."""
    ends = np.cumsum(np.array(piece_bytes)[tokens])
    blocks = np.full(len(tokens), -1)
    boundary = first_block = 0
    for document in documents:
        block_ends = ends[boundary] + np.cumsum(_sizes(document))
        stop = int(ends.searchsorted(block_ends[-1])) + 1
        blocks[boundary + 1 : stop] = first_block + block_ends.searchsorted(
            ends[boundary + 1 : stop]
        )
        boundary, first_block = stop, first_block + len(document.blocks)
    assert boundary == len(tokens), "the tokens do not spell the locked text"
    return LockedTest(documents, tokens, blocks[1:])


def _sizes(document: Document) -> list[int]:
    *body, last = document.blocks
    return [*(block.size + len(SEPARATOR) for block in body), last.size]
