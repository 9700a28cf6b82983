"""Find running heads, page numbers, print slugs and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wellread.readers.pdf.layout import CELL, Line, Page, Style, ends_sentence
from wellread.readers.pdf.rows import into_rows

_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = re.compile(
    rf"[-–—\[(|\s]*(?:(?i:page|seite|página|pagina|p\.)\s*)?"
    rf"(?:(?:[A-Z]-?|\d{{1,2}}-)?\d{{1,6}}|{_ROMAN})(?:\s*(?:/|of|von|de|sur)\s*\d{{1,5}})?[-–—\])|\s]*"
)
_IMPRINT = re.compile(
    r"https?://|www\.|©|\||(?i:\bdoi\b|\bvol(?:ume|\.)|\bis[sb]n\b|\bpage \d|copyright)"
    r"|\d/\d\d?/\d\d|\(\d{4}\),? \d+:"
)
_NOTE_MARK = re.compile(r"\d{1,3}\s?[^\W\d]|[*†‡]")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_SPECKS = frozenset("—–-_.,'·")  # what OCR makes of dirt
_DEEPEST_ROW = 5
_MARGIN = 0.25  # furniture lies in this share of the height at either end


class _Edge(NamedTuple):
    """A row of text near the top or bottom of a page."""

    lines: list[Line]
    top: bool
    inset: float  # from the edge of the paper, as a share of its height
    clear: bool  # is there more than a line's spacing between it and the next row inwards?

    @property
    def place(self) -> tuple[bool, int]:
        return self.top, round(self.inset * 200)


def find_furniture(pages: list[Page], style: Style) -> list[set[Line]]:
    """For each page, the lines that belong to the page and not to the text."""
    sides = [_sides(page, style) for page in pages]
    repeated = _repeated([[edge for side in page for edge in side] for page in sides])
    places = Counter(
        edge.place for page in sides for side in page for edge in side if _recurs(edge, repeated)
    )
    usual = {place for place, count in places.items() if count >= max(2, len(pages) / 3)}
    return [
        {line for side in page for row in _peel(side, style, repeated, usual) for line in row}
        | {line for side in page for line in _behind_logo(side, style, repeated)}
        for page in sides
    ]


def _sides(page: Page, style: Style) -> tuple[list[_Edge], list[_Edge]]:
    top, bottom = _MARGIN * page.height, (1 - _MARGIN) * page.height
    rows = into_rows(
        [line for line in page.lines if not top < line.base < bottom and line.text not in _SPECKS]
    )
    return (
        list(_edges(rows, page.height, style, top=True)),
        list(_edges(rows[::-1], page.height, style, top=False)),
    )


def _edges(rows: list[list[Line]], height: float, style: Style, top: bool) -> Iterator[_Edge]:
    for depth, row in enumerate(rows[:_DEEPEST_ROW]):
        inset = row[0].base / height if top else 1 - row[0].base / height
        if inset > _MARGIN - 0.04:
            return
        step = abs(rows[depth + 1][0].base - row[0].base) if depth + 1 < len(rows) else height
        size = min(style.size, max(line.size for line in row))
        yield _Edge(row, top, inset, step > size * min(style.pitch + 0.5, style.pitch * 1.25 + 0.1))


def _wording(line: Line) -> str:
    return max((_NOT_LETTERS.sub("", cell) for cell in line.text.split(CELL)), key=len)


def _repeated(pages: list[list[_Edge]]) -> set[Line]:
    """Lines whose words stand at the same height on another page close by."""
    seen: defaultdict[tuple[bool, str], list[tuple[int, float, Line]]] = defaultdict(list)
    for number, edges in enumerate(pages):
        for edge in edges:
            for line in edge.lines:
                seen[edge.top, _wording(line)].append((number, edge.inset, line))
    return {
        line
        for (_, wording), found in seen.items()
        if len(wording) >= 3
        for (page, inset, one), (next_page, next_inset, other) in pairwise(found)
        if 0 < next_page - page <= 4 and abs(inset - next_inset) < 0.012
        for line in (one, other)
    }


def _recurs(edge: _Edge, repeated: set[Line]) -> bool:
    return any(line in repeated or _PAGE_NUMBER.fullmatch(line.text) for line in edge.lines)


def _peel(
    side: list[_Edge], style: Style, repeated: set[Line], usual: set[tuple[bool, int]]
) -> Iterator[list[Line]]:
    """Take bands of rows from the paper's edge inwards, and stop at the first that is text."""
    band: list[_Edge] = []
    for edge in side:
        band.append(edge)
        small = all(line.size <= 1.15 * style.size for line in edge.lines)
        recurs = small and _recurs(edge, repeated)
        outermost = len(band) == 1 and ((edge.inset < 0.075 and recurs) or _is_numbered(edge, side))
        if not (edge.clear or outermost):
            continue
        if not outermost and not _is_furniture(band, style, repeated, usual):
            return
        yield from (row.lines for row in band)
        band = []


def _behind_logo(side: list[_Edge], style: Style, repeated: set[Line]) -> Iterator[Line]:
    """A first page's running head may share its band with a masthead, which stops the peeling."""
    for edge in side:
        if edge.inset < 0.075:
            yield from (line for line in edge.lines if line in repeated and line.size < style.size)


def _is_furniture(
    band: list[_Edge], style: Style, repeated: set[Line], usual: set[tuple[bool, int]]
) -> bool:
    lines = [line for edge in band for line in edge.lines]
    size, inset = max(line.size for line in lines) / style.size, band[-1].inset
    if all(_PAGE_NUMBER.fullmatch(line.text) for line in lines):
        return len(band) == 1 and (size < 1.3 or inset < 0.08)
    if size > 1.15:  # a title, though slides often repeat one
        return all(line in repeated for line in lines) and inset < 0.06
    if all(_recurs(edge, repeated) for edge in band):
        return inset < 0.13 or size < 0.95 or any(_has_number(edge) for edge in band)
    if len(band) == 1 and band[0].place in usual:  # a running head that names its section
        return size < 0.95 or not ends_sentence(lines[-1].text) or _has_number(band[0])
    footnote = not band[0].top and _NOTE_MARK.match(band[-1].lines[0].text)
    imprint = any(_IMPRINT.search(line.text) for line in lines) and not footnote
    return size < 0.97 and ((inset < 0.04 and size < 0.8) or (inset < 0.11 and imprint))


def _has_number(edge: _Edge) -> bool:
    """Does a page number stand apart at either end of the row?"""
    cells = [cell for line in edge.lines for cell in line.text.split(CELL)]
    return any(_PAGE_NUMBER.fullmatch(cell) for cell in (cells[0], cells[-1]))


def _is_numbered(edge: _Edge, side: list[_Edge]) -> bool:
    """A page number marks its row even on a lone page, unless a table's rows are all numbered."""
    alone = not any(_has_number(other) for other in side if other is not edge)
    return edge.inset < 0.1 and alone and _has_number(edge)


def line_numbers(pieces: list[Line]) -> set[Line]:
    """The numbers that count a manuscript's or a transcript's lines in the margin."""
    numbers = [piece for piece in pieces if len(piece.text) < 6 and piece.text.isdecimal()]
    prose = [piece for piece in pieces if piece.width > 12 * piece.size]
    if len(numbers) < 8 or len(prose) < 5:
        return set()
    margin = sorted(piece.left for piece in prose)[len(prose) // 5]
    outside = sorted((n for n in numbers if n.right < margin), key=lambda number: number.base)
    counting = sum(int(b.text) - int(a.text) == 1 for a, b in pairwise(outside))
    # A numbered list or table starts afresh at each number; numbered lines run on.
    numbered = {round(number.base) for number in outside}
    running = sum(round(piece.base) in numbered and piece.text[0].islower() for piece in prose)
    return set(outside) if counting >= max(7, 0.8 * len(outside)) and running >= 4 else set()
