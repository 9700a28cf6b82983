"""Say how far right each line could have run. One that stops short of that ends a paragraph."""

from itertools import pairwise
from statistics import median_high

from wellread.readers.pdf.layout import Line, ends_sentence, runs_on, similar

_MOST_LINES = 300  # enough to show a page's margins


class Margins:
    """Those of one page, whose lines are in reading order."""

    def __init__(self, lines: list[Line], page_width: float) -> None:
        # A line shows where the margin is only if its sentence runs on below it.
        self._wrapped = [
            line
            for line, below in pairwise(lines[:_MOST_LINES])
            if line.right - line.left > 15 * line.size and runs_on(below.text)
        ]
        self._known: dict[tuple[float, float | None], float | None] = {}
        lefts = [line.left for line in lines] or [0]
        self._last_start, self._far_side = max(lefts), page_width - min(lefts)

    def room(self, stack: list[Line], at: int) -> float:
        """What is left at the end of a line, to judge first by the lines about it."""
        line = stack[at]
        largest = 1.3 * line.size  # a title says nothing about the text under it
        near = [one for one in stack[max(0, at - 2) : at + 4] if one.size < largest]
        margin = max([one.right for one in near])
        if len(stack) < 4:
            margin = max(margin, self._usual(stack[0], near, None))
        elif not any(runs_on(one.text) for one in near):
            margin = max(margin, self._usual(line, near, line.size))
        if margin - line.right > 6 * line.size:
            runs = stack[max(0, at - 2) : at + 1], stack[at : at + 3]
            for run in filter(_is_beside_picture, runs):
                margin = min(margin, max(one.right for one in run))
        return margin - line.right

    def _usual(self, line: Line, near: list[Line], size: float | None) -> float:
        """Of the lines that start near there. Verse has none, so its left margin is mirrored."""
        if (key := (line.left, size)) not in self._known:
            self._known[key] = _usual_end(self._wrapped, *key)
        if (end := self._known[key]) is not None:
            return end
        verse = not self._wrapped and not any(runs_on(one.text) for one in near)
        return self._far_side if verse and self._last_start < line.right else 0


def _usual_end(lines: list[Line], left: float, size: float | None) -> float | None:
    ends = [
        line.right
        for line in lines
        if abs(line.left - left) < 3 * line.size and (size is None or similar(line.size, size))
    ]
    return median_high(ends) if ends else None


def _is_beside_picture(run: list[Line]) -> bool:
    """Three short lines of one length, in mid-sentence, were kept short by something."""
    if len(run) < 3:
        return False
    first, middle, last = run
    return (
        max(abs(first.right - middle.right), abs(last.right - middle.right)) < 4 * first.size
        and (runs_on(middle.text) or runs_on(last.text))
        and all(similar(first.size, line.size) and line.width > 6 * first.size for line in run)
        and not (ends_sentence(first.text) or ends_sentence(middle.text))
    )
