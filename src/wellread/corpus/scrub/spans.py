"""Stretches of text, and edits that remember where each character came from."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.document import SEPARATOR


class Span(NamedTuple):
    start: int
    end: int
    kind: str

    def moved(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by, self.kind)


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with overlapping spans united under the kind of the first and longest."""
    result: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not result or span.start >= result[-1].end:
            result.append(span)
        elif span.end > result[-1].end:
            result[-1] = result[-1]._replace(end=span.end)
    return result


def paragraphs(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """Each paragraph and its place, counted from `start`."""
    for paragraph in text.split(SEPARATOR):
        yield start, paragraph
        start += len(paragraph) + len(SEPARATOR)


class Edited:
    """A text after ordered, disjoint edits, each a start, an end and what goes there."""

    def __init__(self, original: str, edits: Iterable[tuple[int, int, str]]) -> None:
        pieces: list[str] = []
        # Where each untouched stretch starts in the new text, and how far it has moved.
        self._starts, self._shifts = [0], [0]
        done = 0
        for start, end, new in edits:
            pieces += original[done:start], new
            done = end
            if growth := len(new) - (end - start):
                self._shifts.append(self._shifts[-1] + growth)
                self._starts.append(end + self._shifts[-1])
        self.text = "".join(pieces) + original[done:]

    def origin(self, span: Span) -> Span:
        """Where a span of the new text was in the original."""
        first = bisect_right(self._starts, span.start) - 1
        last = bisect_right(self._starts, span.end) - 1
        return Span(span.start - self._shifts[first], span.end - self._shifts[last], span.kind)


def hidden(text: str, spans: Iterable[Span]) -> Edited:
    """The text with a placeholder for each span."""
    return Edited(text, [(start, end, PLACEHOLDERS[kind]) for start, end, kind in spans])
