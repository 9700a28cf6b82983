"""Put a page's lines in reading order.

The order of drawing usually is the author's, and knows things that geometry cannot, such as that a
table is read by rows. So it stands wherever geometry has no objection. Where it has one, the region
is cut along its white space, columns before rows, and each part is judged again.
"""

from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from wellread.readers.pdf.layout import Box, Line, bounds, runs_on

_MAX_STACKS = 2000  # a page with more is a map or a plot, and comparing them all is quadratic
_ACROSS, _DOWN = 0, 1


def stacks(lines: list[Line], reach: float) -> list[list[Line]]:
    """Runs of lines in which each lies under the last, by at most `reach` times its size."""
    found = [lines[:1]] if lines else []
    for above, line in pairwise(lines):
        step = line.base - above.base
        close = step > 0.5 * line.size and (step < reach * line.size or step < reach * above.size)
        if close and _share_column(above, line):
            found[-1].append(line)
        else:
            found.append([line])
    return found


def _share_column(one: Line, other: Line) -> bool:
    """They overlap, or one is so short that it ends within the other's indent."""
    overlap = one.left < other.right and other.left < one.right
    return overlap or abs(one.left - other.left) < 4 * one.size


def reading_order(lines: list[Line], pitch: float) -> list[Line]:
    runs = stacks(lines, pitch + 0.3)
    if not 1 < len(runs) <= _MAX_STACKS:
        return lines
    boxes = [_room_taken(run) for run in runs]
    objections = _objections(runs, boxes, pitch)
    return [line for index in _arranged(boxes, objections) for line in runs[index]]


def _room_taken(run: list[Line]) -> Box:
    """A paragraph's last word still lies over the next one's indented first line."""
    box = bounds(run)
    return box._replace(right=max(box.right, box.left + 4 * run[0].size))


def _objections(runs: list[list[Line]], boxes: list[Box], pitch: float) -> NDArray[np.bool_]:
    """[i, j]: j is drawn later than i, and their places on the page say that this is wrong."""
    left, top, right, bottom = np.array(boxes).T
    size = np.array([run[-1].size for run in runs])[:, None]
    stacked = np.minimum.outer(right, right) - np.maximum.outer(left, left) > 0
    level = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top) > 0
    higher = stacked & (bottom < top[:, None] + size / 2)
    leftward = level & (right < left[:, None] + size)
    # A sentence goes on directly below, but something else was drawn in between.
    below = stacked & (np.abs(top - bottom[:, None]) < (pitch - 0.6) * size)
    wide = (right - left)[:, None] > 6 * size
    interrupted = below & wide & np.array([runs_on(run[0].text) for run in runs])
    later = (turns := np.arange(len(runs))) - turns[:, None]
    objections: NDArray[np.bool_] = (higher | leftward) & (later > 0) | interrupted & (later > 1)
    return objections


def _arranged(boxes: list[Box], objections: NDArray[np.bool_]) -> Iterator[int]:
    pending = [list(range(len(boxes)))]
    while pending:
        region = sorted(pending.pop())
        if len(region) == 1 or not objections.take(region, 0).take(region, 1).any():
            yield from region
        elif len(parts := _cut(region, boxes)) > 1:
            pending.extend(reversed(parts))
        else:
            yield from sorted(region, key=lambda index: (boxes[index].top, boxes[index].left))


def _cut(region: list[int], boxes: list[Box]) -> list[list[int]]:
    if len(columns := _split(region, boxes, _ACROSS)) > 1:
        return columns
    if len(bands := _split(region, boxes, _DOWN)) > 1:
        return _rejoin_columns(bands, boxes)
    return _lift_obstacle(region, boxes)


def _split(region: list[int], boxes: list[Box], axis: int) -> list[list[int]]:
    """The parts between the white strips that run right through a region."""
    parts: list[list[int]] = []
    end = -np.inf
    for index in sorted(region, key=lambda index: boxes[index][axis]):
        if boxes[index][axis] >= end - 0.5:
            parts.append([])
        parts[-1].append(index)
        end = max(end, boxes[index][axis + 2])
    return parts


def _rejoin_columns(bands: list[list[int]], boxes: list[Box]) -> list[list[int]]:
    """Gaps that happen to line up across columns do not end them; only what spans a gutter does.

    The narrowest gaps close first, so a heading goes with the text under it, not the table above.
    """
    gaps = [
        min(boxes[index].top for index in below) - max(boxes[index].bottom for index in above)
        for above, below in pairwise(bands)
    ]
    cuts = list(range(len(bands) + 1))
    for cut in sorted(cuts[1:-1], key=lambda cut: gaps[cut - 1]):
        at = cuts.index(cut)
        above, below = _flat(bands[cuts[at - 1] : cut]), _flat(bands[cut : cuts[at + 1]])
        columned = gaps[cut - 1] < 12 or _has_columns(above, boxes)
        if columned and _has_columns(above + below, boxes):
            cuts.remove(cut)
    return [_flat(bands[start:end]) for start, end in pairwise(cuts)]


def _flat(bands: list[list[int]]) -> list[int]:
    return list(chain.from_iterable(bands))


def _has_columns(region: list[int], boxes: list[Box]) -> bool:
    return len(_split(region, boxes, _ACROSS)) > 1


def _lift_obstacle(region: list[int], boxes: list[Box]) -> list[list[int]]:
    """No strip runs through: a pull quote or label may lie across the gutter. Read it last."""
    for obstacle in sorted(region, key=lambda i: boxes[i].bottom - boxes[i].top)[:20]:
        rest = [index for index in region if index != obstacle]
        if len(columns := _split(rest, boxes, _ACROSS)) > 1:
            return [*columns, [obstacle]]
    return [region]
