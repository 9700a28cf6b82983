"""The order in which people read the shapes on a slide."""

from itertools import pairwise
from typing import NamedTuple

# Frames are drawn looser than their text, so each is trimmed by this share on every side.
_TRIM = 0.1
_TRIM_OF_OVERLAPPING = 0.35

Gaps = dict[int, float]  # boxes in order along one axis, each with the clear space before it


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def extent(self, across: bool, trim: float) -> tuple[float, float]:
        start, size = (self.left, self.width) if across else (self.top, self.height)
        return start + size * trim, start + size * (1 - trim)


def reading_order(boxes: list[Box]) -> list[int]:
    """Indices of the boxes: cut along the widest gaps, then read each piece in the same way."""
    order: list[int] = []
    pending = [dict(enumerate(boxes))]
    while pending:
        group = pending.pop()
        gaps = max(_gaps(group, False, _TRIM), _gaps(group, True, _TRIM), key=_widest)
        if pieces := _cut(gaps) or _cut(_gaps(group, False, _TRIM_OF_OVERLAPPING)):
            pending += ({index: boxes[index] for index in piece} for piece in reversed(pieces))
        else:
            order += sorted(group, key=lambda index: boxes[index][:2])
    return order


def _gaps(group: dict[int, Box], across: bool, trim: float) -> Gaps:
    gaps: Gaps = {}
    reach = 0.0
    for (start, end), index in sorted((box.extent(across, trim), i) for i, box in group.items()):
        gaps[index], reach = (start - reach, max(reach, end)) if gaps else (0, end)
    return gaps


def _widest(gaps: Gaps) -> float:
    return max(gaps.values(), default=0)


def _cut(gaps: Gaps) -> list[list[int]]:
    indices, least = list(gaps), _widest(gaps) / 2
    starts = [place for place, index in enumerate(indices) if gaps[index] > least]
    return [indices[a:b] for a, b in pairwise([0, *starts, len(indices)])] if starts else []
