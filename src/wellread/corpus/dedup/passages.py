"""Which of a document's words should go, given which of its shingles are held elsewhere.

A word is *covered* if it lies in such a shingle. An edit uncovers only the words near it, so
sentences and paragraphs are judged by how much of them is covered. Every array has one value for
each word; a stretch of words is marked by a mask that is true where each stretch begins.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wellread.corpus.dedup.index import NOBODY, Holders
from wellread.corpus.dedup.layout import BLOCK, Breaks

Mask = NDArray[np.bool_]

# So many uncovered words in a row are new text and no edit, even in the middle of a sentence.
NEW_WORDS = 12
# A sentence this long is the document's own if under a quarter of it is covered.
OWN_SENTENCE_WORDS = 4


class Limits(NamedTuple):
    shingle: int
    paragraph: int  # covered words that let an edited paragraph go
    passage: int  # covered words that let a run of sentences go from inside a paragraph
    containment: float  # the share of a paragraph or document that takes the scraps with it


class Cut(NamedTuple):
    """Words `start` to `stop`, all in one block, and who has the largest share of them."""

    start: int
    stop: int
    holder: int
    overlap: float


class Copy(NamedTuple):
    """The whole document goes."""

    holder: int
    overlap: float


Verdict = Copy | list[Cut]


def word_holders(shingle_holders: Holders, shingle: int) -> Holders:
    """For each word, the holder of the last held shingle that covers it."""
    holders = np.full(len(shingle_holders) + shingle - 1, NOBODY, np.int32)
    held = shingle_holders != NOBODY
    for offset in reversed(range(shingle)):
        np.copyto(holders[offset : offset + len(held)], shingle_holders, where=held)
    return holders


def repeated_words(covered: Mask, breaks: Breaks, limits: Limits) -> Mask:
    blocks, sentences = breaks == BLOCK, breaks > 0
    if not _worth_judging(covered, blocks, sentences, limits):
        return np.zeros_like(covered)
    new = long_runs(~covered, NEW_WORDS, sentences)
    pieces = sentences | _changes(new)
    size, shared = _tally(covered, pieces)
    own = (size >= OWN_SENTENCE_WORDS) & (4 * shared < size)
    # Part of a sentence goes only if it is a passage in itself, as in text with no punctuation.
    whole_sentence = _tally(new, sentences)[1] == 0
    repeated = (2 * shared >= size) & (whole_sentence | (shared >= limits.passage))
    # Sentences that are all only half repeated are a form with its gaps filled, and no edit.
    runs = _changes(repeated) | blocks
    repeated &= (shared / size >= limits.containment) | _lightly_edited(covered, runs, limits)
    passages = repeated & (_tally(covered, _changes(repeated))[1] >= limits.passage)

    gone: Mask = passages | _repeated_blocks(covered, own, blocks, limits)
    only_scraps = gone.mean() >= limits.containment and not own.any()
    return np.ones_like(gone) if only_scraps else gone


def long_runs(mask: Mask, words: int, within: Mask | None = None) -> Mask:
    """`mask`, less its runs of under `words` words. No run crosses a beginning in `within`."""
    begins = _changes(mask) if within is None else _changes(mask) | within
    return mask & (_tally(mask, begins)[0] >= words)


def verdict_on(gone: Mask, holders: Holders, breaks: Breaks) -> Verdict:
    if not gone.any():
        return []
    if gone.all():
        return Copy(*_main_holder(holders))
    starts = np.flatnonzero(_changes(gone) | (breaks == BLOCK))
    spans = np.column_stack([starts, np.append(starts[1:], len(gone))])[gone[starts]]
    return [Cut(start, stop, *_main_holder(holders[start:stop])) for start, stop in spans.tolist()]


def _worth_judging(covered: Mask, blocks: Mask, sentences: Mask, limits: Limits) -> bool:
    """Most documents share only stock phrases, which fill no block and add up to no passage."""
    size, shared = _totals(covered, sentences)
    if shared[(2 * shared >= size) | (shared >= limits.passage)].sum() >= limits.passage:
        return True
    size, shared = _totals(covered, blocks)
    return bool((shared / size >= limits.containment).any())


def _lightly_edited(covered: Mask, runs: Mask, limits: Limits) -> Mask:
    size, shared = _tally(covered, runs)
    # One edit near either end of a long run uncovers all the words beyond it, so those are excused.
    gap, ends = _tally(runs | np.roll(runs, -1), runs | _changes(covered))
    excused = ~covered & (ends > 0) & (gap <= limits.shingle) & (shared >= limits.passage)
    light: Mask = shared >= limits.containment * (size - _tally(excused, runs)[1])
    return light


def _repeated_blocks(covered: Mask, own: Mask, blocks: Mask, limits: Limits) -> Mask:
    size, shared = _tally(covered, blocks)
    verbatim = (shared == size) & (size >= limits.shingle)
    mostly = (shared / size >= limits.containment) & (shared >= limits.paragraph)
    repeated: Mask = verbatim | (mostly & (_tally(own, blocks)[1] == 0))
    return repeated


def _changes(mask: Mask) -> Mask:
    return np.concatenate([[True], mask[1:] != mask[:-1]])


def _tally(mask: Mask, begins: Mask) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """For each word, the length of its stretch and how many words of that are in `mask`."""
    sizes, counts = _totals(mask, begins)
    return sizes.repeat(sizes), counts.repeat(sizes)


def _totals(mask: Mask, begins: Mask) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The same, once for each stretch."""
    edges = np.concatenate([begins, [True]]).nonzero()[0]
    starts, sizes = edges[:-1], (edges[1:] - edges[:-1]).astype(np.int32)
    return sizes, np.add.reduceat(mask, starts, dtype=np.int32)


def _main_holder(holders: Holders) -> tuple[int, float]:
    [(holder, words)] = Counter(holders[holders != NOBODY].tolist()).most_common(1)
    return holder, words / len(holders)
