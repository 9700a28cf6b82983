"""Finding the validation and test text in a training document, by exact look-up."""

from collections.abc import Sequence

import numpy as np

from wellread.corpus.dedup.index import NOBODY, ShingleIndex, distinct
from wellread.corpus.dedup.layout import Layout, layout_of
from wellread.corpus.dedup.passages import (
    Copy,
    Limits,
    Verdict,
    long_runs,
    repeated_words,
    verdict_on,
    word_holders,
)
from wellread.corpus.shingles import runs_of
from wellread.document import Document

# No run of this many words is left in both. Shorter ones are mostly stock phrases.
LEAK_WORDS = 13
# These are no params: a setting that loosened them would flatter every score.
LIMITS = Limits(shingle=8, paragraph=LEAK_WORDS, passage=LEAK_WORDS, containment=0.8)


class LockedText:
    """Every shingle of the validation and test text, and the piece that has it."""

    def __init__(self, pieces: Sequence[Document]) -> None:
        pieces = sorted(pieces)
        self.keys = [(piece.source, piece.id) for piece in pieces]
        layouts = [layout_of(piece) for piece in pieces]
        self._copies = {layout.fingerprint: number for number, layout in enumerate(layouts)}
        hashes = [runs_of(layout.hashes, LIMITS.shingle) for layout in layouts]
        self._index = ShingleIndex(distinct(np.concatenate([np.empty(0, np.uint64), *hashes])))
        for number, held in enumerate(hashes):
            self._index.holders[self._index.slots(held)] = number

    def judge(self, layout: Layout) -> Verdict:
        if (original := self._copies.get(layout.fingerprint)) is not None:
            return Copy(original, 1.0)
        held = self._index.holders[self._index.slots(runs_of(layout.hashes, LIMITS.shingle))]
        if (held == NOBODY).all():
            return []
        holders = word_holders(held, LIMITS.shingle)
        covered = holders != NOBODY
        gone = repeated_words(covered, layout.breaks, LIMITS) | long_runs(covered, LEAK_WORDS)
        return verdict_on(gone, holders, layout.breaks)
