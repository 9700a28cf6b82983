"""Join the pieces that share a baseline into lines, but never across the gutter between columns."""

import re
from collections import defaultdict
from itertools import pairwise
from operator import attrgetter

from wellread.readers.pdf.layout import BULLET, CELL, NUMBERING, Box, Line, runs_on

_NARROWEST_COLUMN = 6  # distances here are in ems
_WIDEST_SPACE = 0.7
_LEFT = attrgetter("left")
_NARROWEST_CELL_GAP = 1.5
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.?")


def into_rows(pieces: list[Line]) -> list[list[Line]]:
    """Group by baseline, from the top down and from left to right."""
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=attrgetter("base")):
        if rows and piece.base - rows[-1][0].base < piece.size and _level(rows[-1][0], piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=_LEFT) if len(row) > 1 else row for row in rows]


def _level(upper: Line, lower: Line) -> bool:
    reach = min(0.45 * max(upper.size, lower.size), 0.8 * min(upper.size, lower.size))
    return lower.base - upper.base < reach


def into_lines(pieces: list[Line]) -> list[Line]:
    """Whole lines, in drawn order."""
    rows = [_close_up(row) for row in into_rows(_attach_drop_caps(pieces))]
    gutters = _gutters(rows)
    lines = [line for row in rows for line in _bridge(row, gutters)]
    return sorted(lines, key=attrgetter("drawn"))


def _attach_drop_caps(pieces: list[Line]) -> list[Line]:
    """Give a large initial to the first of the lines beside it, and give them all its margin."""
    capitals = [p for p in pieces if len(p.text) <= 2 and p.text[-1].isupper() and p.size > 16]
    for capital in capitals[:8]:
        beside = [piece for piece in pieces if _is_beside(capital, piece)]
        if len(beside) >= 2:
            first = min(beside, key=attrgetter("base"))
            moved = {piece: piece._replace(left=capital.left) for piece in beside}
            moved[first] = moved[first]._replace(text=capital.text + first.text)
            pieces = [moved.get(piece, piece) for piece in pieces if piece is not capital]
    return pieces


def _is_beside(capital: Line, piece: Line) -> bool:
    return (
        capital.size > 1.9 * piece.size
        and abs(piece.left - capital.right) < piece.size
        and -0.4 * piece.size < capital.base - piece.base < 0.75 * capital.size
    )


def _close_up(row: list[Line]) -> list[Line]:
    """Join pieces that touch, in whatever order they were drawn, and drop overprinted copies."""
    closed = row[:1]
    for piece in row[1:]:
        last = closed[-1]
        gap = (piece.left - last.right) / min(last.size, piece.size)
        if gap < -0.2 and _is_overprinted(last, piece):
            continue
        if -1 < gap < _WIDEST_SPACE:
            closed[-1] = _joined(last, piece, " " if gap > 0.12 else "")
        else:
            closed.append(piece)
    return closed


def _is_overprinted(line: Line, copy: Line) -> bool:
    """Shadows and poor man's bold draw the same text twice, a hair apart."""
    return copy.right < line.right + 0.25 * line.size and copy.text in line.text


def _joined(left: Line, right: Line, between: str) -> Line:
    main = left if left.width >= right.width else right
    agreed = left.font == right.font or min(len(left.text), len(right.text)) < 3
    text, font = left.text + between + right.text, main.font if agreed else ""
    drawn = min(left.drawn, right.drawn), max(left.until, right.until)
    return Line(text, left.left, max(left.right, right.right), main.base, main.size, font, *drawn)


def _gutters(rows: list[list[Line]]) -> list[Box]:
    """Channels of white space with running prose on both sides, as a table's gaps have not."""
    by_margin: defaultdict[int, list[tuple[Line, Line]]] = defaultdict(list)
    for row in rows:
        for left, right in pairwise(row):
            least = _NARROWEST_COLUMN * left.size
            if left.width > least and right.width > least:
                by_margin[round(right.left / 4)].append((left, right))
    channels = [_channel(pairs) for pairs in by_margin.values() if _are_columns(pairs)]
    return [channel for channel in channels if _is_open(channel, rows)]


def _are_columns(pairs: list[tuple[Line, Line]]) -> bool:
    running = [sum(runs_on(line.text) for line in side) for side in zip(*pairs, strict=True)]
    return len(pairs) >= 3 and min(running) >= 0.2 * len(pairs) and sum(running) >= len(pairs) * 0.7


def _channel(pairs: list[tuple[Line, Line]]) -> Box:
    first, last = pairs[0][1], pairs[-1][1]
    left, right = max(left.right for left, _ in pairs), min(right.left for _, right in pairs)
    return Box(left, first.base, right, last.base)


def _is_open(channel: Box, rows: list[list[Line]]) -> bool:
    """Wide spaces in one column can line up by chance, but then most rows cross them."""
    within = [row for row in rows if channel.top - 2 <= row[0].base <= channel.bottom + 2]
    middle = (channel.left + channel.right) / 2
    crossing = sum(piece.left < middle < piece.right for row in within for piece in row)
    return crossing < len(within) / 2


def _bridge(row: list[Line], gutters: list[Box]) -> list[Line]:
    """Join across wide gaps: loose justification, a list's marker, the cells of a table."""
    lines = row[:1]
    for before, piece in pairwise(row):
        gap = (piece.left - before.right) / max(before.size, piece.size)
        marker = (
            len(before.text) < 9 and before is lines[-1] and gap < 4 and _is_marker(before.text)
        )
        in_turn = piece.drawn <= before.until + 1 and before.drawn <= piece.until + 1
        if gap < -1 or not (marker or in_turn) or any(_parts(g, before, piece) for g in gutters):
            lines.append(piece)
        else:
            figures = before.text[-1] in "0123456789%)" and piece.text[0].isdigit()
            cell = not marker and (gap > _NARROWEST_CELL_GAP or figures)
            lines[-1] = _joined(lines[-1], piece, CELL if cell else " ")
    return lines


def _is_marker(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in (BULLET, NUMBERING, _SECTION_NUMBER))


def _parts(gutter: Box, left: Line, right: Line) -> bool:
    reach = 6 * right.size  # a column may begin or end with a few short or indented lines
    near = gutter.top - reach <= right.base <= gutter.bottom + reach
    return near and left.right < gutter.right and right.left > gutter.left
