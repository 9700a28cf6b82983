"""Join the pieces that share a baseline into lines, but never across the gutter between columns."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from wellread.readers.pdf.gutters import Gutters
from wellread.readers.pdf.layout import BULLET, CELL, NUMBERING, Line, in_turn

_WIDEST_SPACE = 0.7  # distances here are in ems
_NARROWEST_CELL_GAP = 1.5
_LEFT = attrgetter("left")
_SECTION_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,2})*\.?")


def into_rows(pieces: list[Line]) -> list[list[Line]]:
    """Group by baseline, from the top down and from left to right."""
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=attrgetter("base")):
        if rows and piece.base - rows[-1][0].base < piece.size and _level(rows[-1], piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=_LEFT) if len(row) > 1 else row for row in rows]


def _level(row: list[Line], piece: Line) -> bool:
    """Near enough for a superscript. A line of the next column may lie just at that limit."""
    if piece.base - row[-1].base < 0.05 * piece.size:
        return True
    small, large = sorted((row[0].size, piece.size))
    return piece.base - row[0].base < min(0.45 * large, 0.8 * small)


def into_lines(pieces: list[Line]) -> list[Line]:
    """Whole lines, in drawn order."""
    rows = [_close_up(row) if len(row) > 1 else row for row in into_rows(_attach_drop_caps(pieces))]
    gutters = Gutters(rows)
    stops = Counter([round(piece.left) for row in rows for piece in row[1:]])
    climbs = sum(later.base < piece.base - 4 * piece.size for piece, later in pairwise(pieces))
    shuffled = climbs > 0.3 * len(pieces)
    lines = [line for row in rows for line in _bridge(row, gutters, stops, shuffled)]
    return _without_false_cells(sorted(lines, key=attrgetter("drawn")))


def _without_false_cells(lines: list[Line]) -> list[Line]:
    """A narrow column justifies a line of two or three words with gaps as wide as a table's."""
    for at, line in enumerate(lines):
        if CELL in line.text and any(_is_flush(line, o) for o in lines[max(at - 1, 0) : at + 2]):
            lines[at] = replace(line, text=line.text.replace(CELL, " "))
    return lines


def _is_flush(line: Line, prose: Line) -> bool:
    return (
        CELL not in prose.text
        and abs(line.right - prose.right) < 0.1 * line.size
        and abs(line.left - prose.left) < 2 * line.size
        and line.width < 25 * line.size
        and abs(line.base - prose.base) < 1.6 * line.size
    )


def _attach_drop_caps(pieces: list[Line]) -> list[Line]:
    """Give a large initial to the first of the lines beside it, and give them all its margin."""
    capitals = [p for p in pieces if len(p.text) <= 2 and p.text[-1].isupper() and p.size > 16]
    for capital in capitals[:8]:
        beside = [piece for piece in pieces if _is_beside(capital, piece)]
        if len(beside) >= 2:
            first = min(beside, key=attrgetter("base"))
            moved = {piece: replace(piece, left=capital.left) for piece in beside}
            moved[first] = replace(moved[first], text=capital.text + first.text)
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
        if gap < -1 and len(piece.text) <= 2 and piece.right < last.right:
            closed[-1] = _inserted(last, piece)
        elif -1 < gap < _WIDEST_SPACE:
            closed[-1] = _joined(last, piece, " " if gap > 0.12 else "")
        else:
            closed.append(piece)
    return closed


def _inserted(line: Line, mark: Line) -> Line:
    """A mark from another font may be drawn later, into the space that was left for it."""
    guess = len(line.text) * (mark.left - line.left) / line.width
    spaces = [at for at, char in enumerate(line.text) if char == " "]
    at = min(spaces, key=lambda at: abs(at - guess), default=round(guess))
    return replace(line, text=line.text[:at] + mark.text + line.text[at:])


def _is_overprinted(line: Line, copy: Line) -> bool:
    """Shadows and poor man's bold draw the same text twice, a hair apart."""
    if abs(copy.left - line.left) < 0.25 * line.size and line.text.startswith(copy.text):
        return True
    return (
        copy.right < line.right + 0.25 * line.size
        and copy.text.strip("’'") != ""
        and copy.text in line.text
    )


def _joined(left: Line, right: Line, between: str) -> Line:
    main = left if left.width >= right.width else right
    agreed = left.font == right.font or min(len(left.text), len(right.text)) < 3
    text, font = left.text + between + right.text, main.font if agreed else ""
    drawn = min(left.drawn, right.drawn), max(left.until, right.until)
    return Line(text, left.left, max(left.right, right.right), main.base, main.size, font, *drawn)


def _are_apart(row: list[Line]) -> bool:
    """Most rows are settled here: a line from each column, with the columns drawn one by one."""
    for left, right in pairwise(row):
        gap = right.left - left.right
        if gap < left.size or gap < right.size or len(left.text) <= 8 or in_turn(left, right):
            return False
    return True


def _bridge(row: list[Line], gutters: Gutters, stops: Counter[int], shuffled: bool) -> list[Line]:
    """Join across wide gaps: loose justification, a list's marker, the cells of a table."""
    if len(row) == 1 or (not shuffled and _are_apart(row)):
        return row
    lines = row[:1]
    gaps = [(right.left - left.right) / max(left.size, right.size) for left, right in pairwise(row)]
    for at, gap in enumerate(gaps):
        before, piece = row[at], row[at + 1]
        stretched = gap < 6 and _is_stretched(piece, gaps, at)
        # A gutter can be as wide as the spaces beside it, so go by width only for want of an order.
        follows = in_turn(before, piece) or (shuffled and stretched)
        spaced = gap < 1 and piece.text[0].islower() and stops[round(piece.left)] < 3
        if before is lines[-1] and -1 < gap < 4 and _marks(before, piece, piece is row[-1]):
            lines[-1] = _joined(before, piece, " ")
        elif gap < -1 or not (follows or spaced) or gutters.part(before, piece):
            lines.append(piece)
        else:
            aligned = stops[round(piece.left)] > 3
            cell = _begins_cell(before, piece, gap, stops) and (aligned or not stretched)
            lines[-1] = _joined(lines[-1], piece, CELL if cell else " ")
    return lines


def _is_stretched(piece: Line, gaps: list[float], at: int) -> bool:
    """Justification widens all the spaces of a line alike."""
    if " " in piece.text or not (piece.text.islower() or piece.text.istitle()):
        return False
    return sum(abs(gap - gaps[at]) < 0.05 for gap in gaps[max(at - 1, 0) : at + 2]) > 1


def _begins_cell(before: Line, piece: Line, gap: float, stops: Counter[int]) -> bool:
    """`stops` counts where pieces start. A gap in mid-sentence is a cell's only if it lines up."""
    if gap < _NARROWEST_CELL_GAP:
        return before.text[-1] in "0123456789%)" and piece.text[0].isdigit()
    one_word = " " not in piece.text and not piece.text[0].isdigit()
    lower = piece.text[0].islower() or (one_word and before.text[0].islower())
    mid_sentence = lower or piece.text[0] in ",.;"
    return not mid_sentence or stops[round(piece.left)] > 1 + one_word or gap > 12


def _marks(marker: Line, item: Line, ends_row: bool) -> bool:
    """A bare number is a list's or a section's, unless short cells follow it."""
    if len(marker.text) > 8:
        return False
    if BULLET.fullmatch(marker.text) or NUMBERING.fullmatch(marker.text):
        return True
    heads_text = ends_row or item.width > 12 * item.size
    return heads_text and bool(_SECTION_NUMBER.fullmatch(marker.text))
