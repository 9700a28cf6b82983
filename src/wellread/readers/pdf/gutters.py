"""Find the white channels between columns: those with running prose on both sides.

A gap between the cells of a table looks the same, but the text beside it does not run on.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, pairwise, starmap

from wellread.readers.pdf.layout import Box, Line, in_turn, runs_on

_NARROWEST_COLUMN = 6  # ems
_MOST_GUTTERS = 16  # a page with more is a chart, and each costs a pass over its lines

_Pair = tuple[Line, Line]


class Gutters:
    """Those of one page. They are found only when first asked for."""

    def __init__(self, rows: list[list[Line]]) -> None:
        self._rows = rows

    def part(self, left: Line, right: Line) -> bool:
        """Do these two pieces of a row belong to different columns?"""
        reach = 6 * right.size  # a column may begin or end with a few short or indented lines
        return any(
            channel.top - reach <= right.base <= channel.bottom + reach
            and left.right < channel.right
            and right.left > channel.left
            for channel in self._channels
        )

    @cached_property
    def _channels(self) -> list[Box]:
        if not any(starmap(_is_jump, chain.from_iterable(map(pairwise, self._rows)))):
            return []  # the columns were drawn one by one, so nothing could join them
        starts = Counter(round(piece.left) for row in self._rows for piece in row)
        phrases = (filter(_is_wide, _phrases(row, starts)) for row in self._rows)
        wide = [row for row in map(list, phrases) if row]
        by_margin: defaultdict[int, list[_Pair]] = defaultdict(list)
        for left, right in dict.fromkeys(_side_by_side(wide)):
            by_margin[round(right.left / 4)].append((left, right))
        columned = (p for p in by_margin.values() if _are_columns(p) or _is_stub(p, wide))
        channels = (_channel(pairs, wide) for pairs in islice(columned, _MOST_GUTTERS))
        return [channel for channel in channels if channel]


def _phrases(row: list[Line], starts: Counter[int]) -> list[Line]:
    """Loose justification leaves single words. Gather them, up to where other lines start too."""
    phrases = row[:1]
    for last, piece in pairwise(row):
        loose = " " not in last.text or " " not in piece.text
        if loose and piece.left - last.right < 3 * piece.size and starts[round(piece.left)] < 3:
            phrases[-1] = replace(phrases[-1], right=piece.right)
        else:
            phrases.append(piece)
    return phrases


def _is_jump(left: Line, right: Line) -> bool:
    return in_turn(left, right) and _is_wide(left) and _is_wide(right)


def _is_wide(piece: Line) -> bool:
    return piece.right - piece.left > _NARROWEST_COLUMN * piece.size


def _side_by_side(rows: list[list[Line]]) -> Iterator[_Pair]:
    """Neighbours in a row, or in two rows half a line apart, since columns may be out of step."""
    for above, row in pairwise([[], *rows]):
        if above and row[0].base - above[0].base < 1.05 * row[0].size:
            row = sorted(above + row, key=lambda piece: piece.left)
        yield from ((left, right) for left, right in pairwise(row) if left.right < right.left)


def _are_columns(pairs: list[_Pair]) -> bool:
    running = [sum(runs_on(line.text) for line in side) for side in zip(*pairs, strict=True)]
    return len(pairs) >= 3 and min(running) >= 0.2 * len(pairs) and sum(running) >= 0.7 * len(pairs)


def _is_stub(pairs: list[_Pair], rows: list[list[Line]]) -> bool:
    """A last column of a line or two, beside a full one that runs on below it."""
    left, right = pairs[-1]
    if len(pairs) > 2 or not runs_on(pairs[0][1].text):
        return False
    below = [row[-1] for row in rows if row[0].base > left.base + 2][:8]
    full = [line for line in below if 0 < right.left - line.right < 6 * line.size]
    return len(full) >= 4 and all(line.right < right.left for line in below)


def _channel(pairs: list[_Pair], rows: list[list[Line]]) -> Box | None:
    """Wide spaces in one column can line up by chance, but then most rows cross them."""
    top, bottom = pairs[0][1].base, pairs[-1][1].base
    within = [row for row in rows if top - 2 <= row[0].base <= bottom + 2]
    pieces = [piece for row in within for piece in row]
    left = max(piece.right for piece, _ in pairs)
    right = min((piece.left for piece in pieces if piece.left > left), default=left)
    crossing = sum(piece.left < left < right < piece.right for piece in pieces)
    clear = left < right and crossing < min(len(within) / 2, 2 * len(pairs))
    return Box(left, top, right, bottom) if clear else None
