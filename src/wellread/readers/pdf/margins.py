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
            if line.width > 15 * line.size and runs_on(below.text)
        ]
        lefts = [line.left for line in lines] or [0]
        self._last_start, self._far_side = max(lefts), page_width - min(lefts)

    def room(self, stack: list[Line], at: int) -> float:
        """What is left at the end of a line, to judge first by the lines about it."""
        line = stack[at]
        largest = 1.3 * line.size  # a title says nothing about the text under it
        near = [one for one in stack[max(0, at - 2) : at + 4] if one.size < largest]
        margin = max([one.right for one in near])
        if len(stack) < 4:
            margin = max(margin, self._usual(stack[0], near, self._wrapped))
        elif not any(runs_on(one.text) for one in near):
            alike = [one for one in self._wrapped if similar(one.size, line.size)]
            margin = max(margin, self._usual(line, near, alike))
        if margin - line.right > 6 * line.size:
            for run in filter(
                _is_beside_picture, (stack[max(0, at - 2) : at + 1], stack[at : at + 3])
            ):
                margin = min(margin, max(one.right for one in run))
        return margin - line.right

    def _usual(self, line: Line, near: list[Line], wrapped: list[Line]) -> float:
        """Of the lines that start near there. Verse has none, so its left margin is mirrored."""
        if kin := [one.right for one in wrapped if abs(one.left - line.left) < 3 * one.size]:
            return median_high(kin)
        verse = not self._wrapped and not any(runs_on(one.text) for one in near)
        return self._far_side if verse and self._last_start < line.right else 0


def _is_beside_picture(run: list[Line]) -> bool:
    """Three short lines of one length, in mid-sentence, were kept short by something."""
    size = run[0].size
    return (
        len(run) == 3
        and all(abs(line.right - run[1].right) < 4 * size for line in run)
        and all(similar(size, line.size) and line.width > 6 * size for line in run)
        and (runs_on(run[1].text) or runs_on(run[2].text))
        and not any(ends_sentence(line.text) for line in run[:2])
    )
