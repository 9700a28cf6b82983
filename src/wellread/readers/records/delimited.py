"""CSV and its kin, as spreadsheets save them: any usual separator, and titles above the header."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from wellread.readers import limits
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.records.rows import NO_TEXT_COLUMN, Row, columns, records
from wellread.readers.unpack import read_lines

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 20
_RETRIED_LINES = 1_000

csv.field_size_limit(limits.MAX_UNPACKED)


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    yield from records(rows(read_lines(path), params.text_column), params)


def rows(lines: Iterator[str], text_column: str | None) -> Iterator[Row | None]:
    """Each row below the header, or None where it has more cells than there are columns."""
    opening = list(islice(lines, _HEADER_WITHIN_LINES))
    place, separator, header = _header(opening, text_column)
    if len(header) == 1:  # typed by hand, so any commas are part of the text
        separator = "\x1f"
    for cells in _cells(chain(opening[place + 1 :], lines), separator):
        if "".join(cells).strip() and cells != header:
            padded = chain(cells, [""] * len(header))
            yield None if any(cells[len(header) :]) else dict(zip(header, padded, strict=False))


def _header(opening: list[str], text_column: str | None) -> tuple[int, str, list[str]]:
    """The first line to name a text column, and its separator. A lone word may be a title."""
    splits = (
        (place, separator, next(_cells(iter([line]), separator)))
        for place, line in enumerate(opening)
        for separator in _SEPARATORS
    )
    if not (named := [split for split in splits if columns(tuple(split[2]), text_column)]):
        raise Unreadable(NO_TEXT_COLUMN)
    close = (split for split in named if split[0] <= named[0][0] + 2)
    return next((split for split in close if sum(map(bool, split[2])) > 1), named[0])


def _cells(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    """A quote that opens no proper field is text, and must not swallow the rows below it."""
    taken: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                taken.clear()
                yield cells
            return
        except csv.Error:
            # Going back over a very long stretch again and again would take quadratic time.
            unquoted = 1 if len(taken) < _RETRIED_LINES else len(taken) - 1
            yield from (line.rstrip("\n").split(separator) for line in taken[:unquoted])
            again.extendleft(reversed(taken[unquoted:]))
            taken.clear()
