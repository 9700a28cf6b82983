"""Find tables among lines that are in reading order, and put their wrapped cells back in rows."""

from collections.abc import Iterator
from typing import NamedTuple

from wellread.readers.pdf.layout import CELL, Line

ROW = "\f"  # between the rows of a table's text, in which a line break is a cell's own

_TALLEST_CELL = 12  # lines; anything longer is a column of text


class Cells(NamedTuple):
    """A row, or a whole table."""

    lines: list[Line]
    text: str


def split_tables(lines: list[Line], pitch: float) -> Iterator[Cells | list[Line]]:
    """Tables, and the runs of other lines between them. One row alone is not a table."""
    prose: list[Line] = []
    for rows in _adjacent(_rows(lines, pitch), pitch):
        if len(rows) == 1:
            prose += rows[0].lines
        else:
            members = [line for row in rows for line in row.lines]
            yield prose
            yield Cells(members, ROW.join(row.text for row in rows))
            prose = []
    yield prose


def _rows(lines: list[Line], pitch: float) -> list[Cells]:
    rows: list[Cells] = []
    for line in lines:
        last = rows[-1] if rows else None
        if last and line.base < last.lines[-1].base + 1 and (taken := _cells_before(rows, line)):
            earlier, rows[-taken:] = rows[-taken:], []
            text = "\n".join(row.text for row in earlier) + CELL + line.text
            rows.append(Cells([*(one for row in earlier for one in row.lines), line], text))
        elif last and CELL in last.text and _wraps(last, line, pitch):
            rows[-1] = Cells([*last.lines, line], last.text + "\n" + line.text)
        else:
            rows.append(Cells([line], line.text))
    return rows


def _cells_before(rows: list[Cells], line: Line) -> int:
    """If `line` goes back up to begin a cell, how many of the last entries make up its row."""
    if line.left < rows[-1].lines[-1].right:
        return 0
    for count, row in enumerate(rows[: -_TALLEST_CELL - 1 : -1], 1):
        if abs(row.lines[0].base - line.base) < 0.3 * line.size:
            return 0 if count > 1 and _are_columns(row.lines[0], line) else count
        if CELL in row.text:
            break
    return 0


def _are_columns(left: Line, right: Line) -> bool:
    """The few lines of text that fit under a large table look like one more row of it."""
    return right.width > 18 * right.size and abs(left.width - right.width) < 3 * right.size


def _wraps(row: Cells, line: Line, pitch: float) -> bool:
    """Is `line` the next line of the row's last cell?"""
    first, above = row.lines[0], row.lines[-1]
    return (
        CELL not in line.text
        and 0 < line.base - above.base < (pitch + 0.3) * line.size
        and first.left + 2 * line.size < line.left < above.right
        and row.text.rpartition(CELL)[2].count("\n") < _TALLEST_CELL
    )


def _adjacent(rows: list[Cells], pitch: float) -> list[list[Cells]]:
    """Runs of rows with cells, each close under the last. Every other line is a run alone."""
    runs: list[list[Cells]] = []
    for row in rows:
        if runs and CELL in row.text and _lies_under(runs[-1][-1], row.lines[0], pitch):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


def _lies_under(row: Cells, line: Line, pitch: float) -> bool:
    bottom = max(one.base for one in row.lines)
    return CELL in row.text and 0 < line.base - bottom < (pitch + 2) * line.size
