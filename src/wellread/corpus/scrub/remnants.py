"""What is left of a value after a cleaning rule has edited its block."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from rapidfuzz.distance import LCSseq, Levenshtein

from wellread.corpus.scrub.spans import Span

_WORD = re.compile(r"[^\W_]+")


def remnants(original: str, values: list[Span], cleaned: str) -> Iterator[Span]:
    """Follow values from a block as it was ingested to the same block as it is now."""
    if original == cleaned:
        yield from values
        return
    old, new = list(_WORD.finditer(original)), list(_WORD.finditer(cleaned))
    fates = _fates([word[0] for word in old], [word[0] for word in new])
    starts, ends = [word.start() for word in old], [word.end() for word in old]
    for value in values:
        words = range(bisect_right(ends, value.start), bisect_left(starts, value.end))
        text = original[value.start : value.end]
        heirs = sorted({heir for word in words for heir in fates[word]})
        # A rule may have put words of its own where the value was.
        if left := [new[heir] for heir in heirs if _is_from(new[heir][0], text)]:
            yield Span(*_with_marks(cleaned, left[0].start(), left[-1].end(), text), value.kind)


def _is_from(word: str, value: str) -> bool:
    return LCSseq.similarity(word, value) >= min(len(word), len(value), 4)


def _with_marks(cleaned: str, start: int, end: int, value: str) -> tuple[int, int]:
    """The stretch and the value's own punctuation. A whole value may also lie inside a word."""
    whole = cleaned.find(value, max(0, start - 2), end + 2)
    if whole >= 0:
        return whole, whole + len(value)
    marks = set(value) & set("@+()[]{}")
    return start - (cleaned[start - 1 : start] in marks), end + (cleaned[end : end + 1] in marks)


def _fates(old: list[str], new: list[str]) -> list[range]:
    """For each old word, the new words that it may have become: itself, its pieces, or none."""
    fates: list[range] = []
    done = 0
    # Given a hint, the cost grows with the number of edits, and not with the square of the length.
    for same in Levenshtein.editops(old, new, score_hint=64).as_matching_blocks():
        fates += [range(done, same.b)] * (same.a - len(fates))
        done = same.b + same.size
        fates += (range(word, word + 1) for word in range(same.b, done))
    return fates
