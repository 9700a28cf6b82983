"""Find running heads, page numbers and print slugs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wellread.readers.pdf.layout import CAPTION, CELL, Line, Page, Style, ends_sentence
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
_NUMBER = re.compile(r"(\d{1,6})")
_NAME_AND_PAGE = re.compile(r"\S+ \d{1,3}")  # as essays are headed
_SPECKS = frozenset("—–-_.,'·")  # what OCR makes of dirt
_DEEPEST_ROW = 5
_HEAD_ROOM = 0.13  # as a share of the height: the margin that a running head usually keeps to
_MARGIN = 0.25  # furniture lies in this share of the height at either end


class _Edge(NamedTuple):
    """A row of text near the top or bottom of a page."""

    lines: list[Line]
    top: bool
    inset: float  # from the edge of the paper, as a share of its height
    clear: bool  # is there more than a line's spacing between it and the next row inwards?
    rightward: bool  # does it lie in the right half of the page?

    @property
    def place(self) -> tuple[bool, int]:
        return self.top, round(self.inset * 200)


class _Evidence(NamedTuple):
    """What the pages show when they are compared."""

    repeated: set[Line]  # in their wording
    fixed: set[Line]  # to the letter, but for the page's number
    usual: set[tuple[bool, int]]  # the places in which such lines stand
    scant: bool  # are there too few pages to show any of this?


def find_furniture(pages: list[Page], style: Style) -> list[set[Line]]:
    """For each page, the lines that belong to the page and not to the text."""
    sides = [_sides(page, style) for page in pages]
    evidence = _compare([top + bottom for top, bottom in sides])
    return [
        {line for side in page for row in _peel(side, style, evidence) for line in row}
        | {line for side in page for line in _behind_logo(side, style, evidence.repeated)}
        for page in sides
    ]


def _compare(pages: list[list[_Edge]]) -> _Evidence:
    repeated = _repeated(pages)
    places = Counter(edge.place for edges in pages for edge in edges if _recurs(edge, repeated))
    usual = {place for place, count in places.items() if count >= max(2, len(pages) / 3)}
    return _Evidence(repeated, _fixed(pages), usual, len(pages) < 3)


def _sides(page: Page, style: Style) -> tuple[list[_Edge], list[_Edge]]:
    top, bottom = _MARGIN * page.height, (1 - _MARGIN) * page.height
    rows = into_rows(
        [line for line in page.lines if not top < line.base < bottom and line.text not in _SPECKS]
    )
    return (
        list(_edges(rows, page, style, top=True)),
        list(_edges(rows[::-1], page, style, top=False)),
    )


def _edges(rows: list[list[Line]], page: Page, style: Style, top: bool) -> Iterator[_Edge]:
    height = page.height
    for depth, row in enumerate(rows[:_DEEPEST_ROW]):
        inset = row[0].base / height if top else 1 - row[0].base / height
        if inset > _MARGIN - 0.04:
            return
        step = abs(rows[depth + 1][0].base - row[0].base) if depth + 1 < len(rows) else height
        size = min(style.size, max(line.size for line in row))
        clear = step > size * min(style.pitch + 0.5, style.pitch * 1.25 + 0.1)
        yield _Edge(row, top, inset, clear, row[0].left > page.width / 2)


def _wording(line: Line) -> str:
    return max(("".join(filter(str.isalpha, cell)) for cell in line.text.split(CELL)), key=len)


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


def _fixed(pages: list[list[_Edge]]) -> set[Line]:
    """Lines that stay the same from page to page, or whose number counts the pages."""
    seen: defaultdict[object, list[Line]] = defaultdict(list)
    for page, edges in enumerate(pages):
        for edge in (edge for edge in edges if edge.inset < _HEAD_ROOM):
            for line in edge.lines:
                seen[edge.place, line.text, round(line.left)].append(line)
                parts = _NUMBER.split(line.text)  # words and numbers by turns
                wording = "".join(parts[::2])
                for offset in {int(number) - page for number in parts[1::2]}:
                    seen[edge.place, wording, offset].append(line)
    enough = 2 if len(pages) == 2 else max(3, len(pages) / 4)
    return {line for lines in seen.values() if len(lines) >= enough for line in lines}


def _recurs(edge: _Edge, repeated: set[Line]) -> bool:
    return any(line in repeated or _PAGE_NUMBER.fullmatch(line.text) for line in edge.lines)


def _peel(side: list[_Edge], style: Style, evidence: _Evidence) -> Iterator[list[Line]]:
    """Take bands of rows from the paper's edge inwards, and stop at the first that is text."""
    band: list[_Edge] = []
    for edge in side:
        band.append(edge)
        outermost = len(band) == 1 and (_is_head(edge, style, evidence) or _is_numbered(edge, side))
        if not (edge.clear or outermost):
            continue
        if not outermost and not _is_furniture(band, style, evidence):
            return
        yield from (row.lines for row in band)
        band = []


def _is_head(edge: _Edge, style: Style, evidence: _Evidence) -> bool:
    """Even without space to set it apart: over double spacing, a running head has none."""
    if any(line.size > 1.15 * style.size for line in edge.lines):
        return False
    in_corner = edge.inset < 0.1 and edge.rightward
    if evidence.scant and in_corner and _NAME_AND_PAGE.fullmatch(edge.lines[0].text):
        return True
    if edge.inset < 0.075:
        return _recurs(edge, evidence.repeated)
    return evidence.fixed.issuperset(edge.lines)


def _behind_logo(side: list[_Edge], style: Style, repeated: set[Line]) -> Iterator[Line]:
    """A first page's running head may share its band with a masthead, which stops the peeling."""
    for edge in side:
        if edge.inset < 0.075:
            yield from (line for line in edge.lines if line in repeated and line.size < style.size)


def _is_furniture(band: list[_Edge], style: Style, evidence: _Evidence) -> bool:
    lines = [line for edge in band for line in edge.lines]
    size, inset = max(line.size for line in lines) / style.size, band[-1].inset
    if all(_PAGE_NUMBER.fullmatch(line.text) for line in lines):
        return len(band) == 1 and (size < 1.3 or inset < 0.08)
    if size > 1.15:  # a title, though slides often repeat one
        return evidence.repeated.issuperset(lines) and inset < 0.06
    if all(_recurs(edge, evidence.repeated) for edge in band):
        return inset < _HEAD_ROOM or size < 0.95 or any(_has_number(edge) for edge in band)
    if len(band) == 1 and band[0].place in evidence.usual:  # a running head that names its section
        return size < 0.95 or not ends_sentence(lines[-1].text) or _has_number(band[0])
    if size >= 0.97:  # on a page of references or tables, the text is as small as the imprint
        return evidence.scant and inset < 0.08 and _IMPRINT.search(lines[0].text) is not None
    return (inset < 0.04 and size < 0.8) or _is_small_print(band, lines, evidence)


def _is_small_print(band: list[_Edge], lines: list[Line], evidence: _Evidence) -> bool:
    """An imprint; or, with no other page to go by, whatever is not prose or a note."""
    inset, text = band[-1].inset, " ".join(line.text for line in lines)
    if inset > 0.11 or (not band[0].top and _NOTE_MARK.match(band[-1].lines[0].text)):
        return False
    prose = text[0].islower() or CAPTION.match(text) or (ends_sentence(text) and len(text) > 50)
    return bool(_IMPRINT.search(text)) or (
        evidence.scant and len(band) == 1 and inset < 0.09 and not prose
    )


def _has_number(edge: _Edge) -> bool:
    """Does a page number stand apart at either end of the row?"""
    cells = [cell for line in edge.lines for cell in line.text.split(CELL)]
    return any(_PAGE_NUMBER.fullmatch(cell) for cell in (cells[0], cells[-1]))


def _is_numbered(edge: _Edge, side: list[_Edge]) -> bool:
    """A page number marks its row even on a lone page, unless a table's rows are all numbered."""
    alone = not any(_has_number(other) for other in side if other is not edge)
    return edge.inset < 0.1 and alone and _has_number(edge)
