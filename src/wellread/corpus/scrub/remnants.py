"""What is left of a value after a cleaning rule has edited its block."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from rapidfuzz.distance import LCSseq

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
        if left := [fates[word] for word in words if fates[word]]:
            start, end = new[left[0][0]].start(), new[left[-1][-1]].end()
            # A value that is whole may lie inside a word, or begin with a + or a bracket.
            text = original[value.start : value.end]
            whole = cleaned.find(text, max(0, start - 2), end + 2)
            yield (
                Span(whole, whole + len(text), value.kind)
                if whole >= 0
                else Span(start, end, value.kind)
            )


def _fates(old: list[str], new: list[str]) -> list[range]:
    """For each old word, the new words that it may have become: itself, its pieces, or none."""
    fates: list[range] = []
    done = 0
    for same in LCSseq.editops(old, new).as_matching_blocks():
        fates += [range(done, same.b)] * (same.a - len(fates))
        done = same.b + same.size
        fates += (range(word, word + 1) for word in range(same.b, done))
    return fates
