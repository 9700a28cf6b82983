"""The order in which people read the shapes on a slide."""

from itertools import pairwise
from typing import NamedTuple

# Frames are drawn looser than their text, so neighbours often overlap a little.
_MARGIN = 0.1


class Box(NamedTuple):
    top: float
    left: float
    height: float
    width: float

    def extent(self, across: bool) -> tuple[float, float]:
        start, size = (self.left, self.width) if across else (self.top, self.height)
        return start + size * _MARGIN, start + size * (1 - _MARGIN)


def reading_order(boxes: list[Box]) -> list[int]:
    """Indices of the boxes: cut along the widest gaps, then read each piece in the same way."""
    order: list[int] = []
    pending = [list(range(len(boxes)))]
    while pending:
        group = pending.pop()
        if pieces := _cut(group, boxes):
            pending += reversed(pieces)
        else:
            order += sorted(group, key=lambda index: boxes[index][:2])
    return order


def _cut(group: list[int], boxes: list[Box]) -> list[list[int]]:
    rows, columns = _gaps(group, boxes, across=False), _gaps(group, boxes, across=True)
    gaps = max(rows, columns, key=lambda gaps: max(gaps.values(), default=0))
    widest = max(gaps.values(), default=0)
    if widest <= 0:
        return []
    indices = list(gaps)
    starts = [place for place, index in enumerate(indices) if gaps[index] > widest / 2]
    return [indices[start:end] for start, end in pairwise([0, *starts, len(indices)])]


def _gaps(group: list[int], boxes: list[Box], across: bool) -> dict[int, float]:
    """The boxes in order along one axis, each with the clear space before it."""
    gaps: dict[int, float] = {}
    reach = 0.0
    for (start, end), index in sorted((boxes[index].extent(across), index) for index in group):
        gaps[index], reach = (start - reach, max(reach, end)) if gaps else (0, end)
    return gaps
