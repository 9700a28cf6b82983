"""Deciding which copy of repeated text survives.

Documents are taken longest first, and each is judged against the text that has been kept so far.
So one copy always survives, and nothing goes for resembling something that has itself gone.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from wellread.corpus.dedup.index import NOBODY, ShingleIndex, distinct, repeats_in
from wellread.corpus.dedup.minhash import candidates, signature
from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.dedup.passages import (
    Copy,
    Limits,
    Verdict,
    repeated_words,
    verdict_on,
    word_holders,
)
from wellread.corpus.dedup.scratch import Parked

# Text that occurs more often than this is a template, and says nothing of which document is a
# draft of which. Leaving it out of signatures also bounds LSH's buckets, and so its time.
TEMPLATE_TIMES = 20
# A document with fewer shingles is never dropped for its overlap with one other: in a short post,
# the few words that differ are the point.
SHORT_SHINGLES = 50


def ranked(documents: Iterable[Parked]) -> list[Parked]:
    return sorted(documents, key=lambda document: (-document.words, document.key))


def judge(documents: Sequence[Parked], params: DedupParams, folder: Path) -> Iterator[Verdict]:
    """A verdict on each of the `ranked` documents. A holder is a place in that order."""
    firsts: dict[bytes, int] = {}
    for rank, document in enumerate(documents):
        firsts.setdefault(document.fingerprint, rank)
    kept = KeptText({rank: documents[rank] for rank in firsts.values()}, params, folder)
    for rank, document in enumerate(documents):
        first = firsts[document.fingerprint]
        yield kept.admit(rank) if first == rank else kept.dropped.get(first, Copy(first, 1.0))


class KeptText:
    """Who holds each repeated shingle, among the documents admitted so far."""

    def __init__(self, documents: dict[int, Parked], params: DedupParams, folder: Path) -> None:
        self.dropped: dict[int, Copy] = {}
        self._documents = documents
        self._limits = Limits(
            params.shingle_words, params.paragraph_words, params.passage_words, params.containment
        )
        texts = (document.shingles(params.shingle_words) for document in documents.values())
        repeats, times = repeats_in(texts, folder)
        self._index = ShingleIndex(repeats)
        self._template = np.append(times > TEMPLATE_TIMES, False)
        self._sharing: set[int] = set()  # the others need no second look
        self._candidates = self._propose()

    def admit(self, rank: int) -> Verdict:
        if rank not in self._sharing:
            return []
        verdict = self._container_of(rank) or self._trim(rank)
        if isinstance(verdict, Copy):
            self.dropped[rank] = verdict
        return verdict

    def _propose(self) -> dict[int, set[int]]:
        """Sign only what a document shares, so that a long one's own text hides no short draft."""
        signatures, suspects = {}, set()
        for rank, document in self._documents.items():
            shingles = document.shingles(self._limits.shingle)
            slots = self._index.slots(shingles)
            repeated = np.flatnonzero(slots >= 0)
            if len(repeated):
                self._sharing.add(rank)
            shared = distinct(shingles[repeated[~self._template[slots[repeated]]]])
            if len(shared) >= self._limits.containment * SHORT_SHINGLES:
                signatures[rank] = signature(shared)
                own = len(shingles) - len(repeated)
                if len(shared) / (len(shared) + own) >= self._limits.containment:
                    suspects.add(rank)
        return candidates(signatures, suspects)

    def _container_of(self, rank: int) -> Copy | None:
        """The kept candidate that has most of this document, if it has enough."""
        others = sorted(o for o in self._candidates.pop(rank, ()) if o not in self.dropped)
        if not others:
            return None
        shingles = distinct(self._documents[rank].shingles(self._limits.shingle))
        telling = ~self._template[self._index.slots(shingles)]
        if telling.sum() < SHORT_SHINGLES:
            return None
        containers = []
        for other in others:
            theirs = np.sort(self._documents[other].shingles(self._limits.shingle))
            inside = theirs.take(theirs.searchsorted(shingles), mode="clip") == shingles
            if min(inside.mean(), inside[telling].mean()) >= self._limits.containment:
                containers.append(Copy(other, float(inside.mean())))
        return max(containers, key=lambda copy: copy.overlap, default=None)

    def _trim(self, rank: int) -> Verdict:
        """Cut what is held already, and hold the rest."""
        document, shingle = self._documents[rank], self._limits.shingle
        slots = self._index.slots(document.shingles(shingle))
        held = self._index.holders[slots]
        free = (slots >= 0) & (held == NOBODY)
        verdict: Verdict = []
        if (held != NOBODY).any():
            holders, breaks = word_holders(held, shingle), document.breaks()
            gone = repeated_words(holders != NOBODY, breaks, self._limits)
            if verdict := verdict_on(gone, holders, breaks):
                free &= ~np.convolve(gone, np.ones(shingle, np.bool_), "valid")
        self._index.holders[slots[free]] = rank
        return verdict
