"""Read a PDF: pages to pieces, lines, paragraphs, passages and blocks."""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from wellread.document import Block, Kind
from wellread.readers.params import ReadParams
from wellread.readers.pdf.checksums import corrupt_pages
from wellread.readers.pdf.flow import Part, Passage, Place, join_parts
from wellread.readers.pdf.furniture import find_furniture
from wellread.readers.pdf.kinds import page_kinds
from wellread.readers.pdf.layout import CELL, Box, Line, Page, Style, body_style, bounds, is_code
from wellread.readers.pdf.legibility import is_garbled
from wellread.readers.pdf.margins import Margins
from wellread.readers.pdf.mending import Vocabulary, mend_characters, mend_marker, unwrap
from wellread.readers.pdf.numbering import line_numbers
from wellread.readers.pdf.opening import DAMAGED, Source, openable
from wellread.readers.pdf.order import reading_order
from wellread.readers.pdf.pages import read_pages
from wellread.readers.pdf.paragraphs import into_paragraphs
from wellread.readers.pdf.rows import into_lines
from wellread.readers.pdf.tables import ROW, Cells, split_tables
from wellread.readers.record import Record, Unreadable

# pdfium keeps what it has parsed until a file is closed, so a long one is read in batches.
_BATCH_PAGES = 64

SCAN = "it is a scan or blank, with no text layer; add one with OCR (such as ocrmypdf)"
NO_TEXT = "had no text (if they are scans, add text with OCR, such as ocrmypdf)"
GIBBERISH = "its text layer is gibberish; export it again, or run `ocrmypdf --force-ocr` on it"


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    source, pages = openable(path)
    corrupt = corrupt_pages(path)
    # A few programs write every checksum wrongly, and their files read well.
    left_out = corrupt if len(corrupt) <= pages / 2 else set()
    damaged = source is not path or corrupt != left_out
    passages, garbled = read_passages(source, pages, params, left_out)
    content = [passage for passage in passages if passage.kind != "furniture"]
    if not content:
        raise Unreadable(GIBBERISH if garbled else DAMAGED if damaged or corrupt else SCAN)
    if is_garbled(" ".join(passage.text for passage in content[:: len(content) // 200 + 1])):
        raise Unreadable(GIBBERISH)
    with_text = len({place.page for passage in content for place in passage.places})
    faults = {
        NO_TEXT: pages - with_text - garbled - len(left_out),
        "had a text layer of gibberish": garbled,
        "were corrupt and left out (download or export it again)": len(left_out),
    }
    notes = [f"{count} of {pages} pages {fault}" for fault, count in faults.items() if count]
    notes += ["it is damaged, so some text may be missing or jumbled"] if damaged else []
    yield Record([Block(p.text, p.kind, _location(p)) for p in passages], note="; ".join(notes))


def read_passages(
    source: Source, count: int, params: ReadParams, left_out: Container[int] = ()
) -> tuple[list[Passage], int]:
    """The file's passages in reading order, and how many pages were left out as gibberish."""
    garbled: list[int] = []

    def parts() -> Iterator[Part]:
        for numbers in _batches(count):
            found = _pages(source, numbers, params.pdf.columns)
            pages = [page for page in found if page.number not in left_out]
            garbled.extend(page.number for page in pages if page.garbled)
            yield from _batch_parts(pages, params.pdf.columns)

    passages = join_parts(parts())
    vocabulary = Vocabulary(passage.text for passage in passages)
    for passage in passages:
        passage.text = _finished(passage, vocabulary)
    return passages, len(garbled)


def _batches(count: int) -> list[range]:
    """Of even size, so that none has too few pages to show what repeats."""
    batches = count // _BATCH_PAGES + 1
    return [range(*ends) for ends in pairwise(1 + count * n // batches for n in range(batches + 1))]


def _pages(source: Source, numbers: range, columns: bool) -> Iterator[Page]:
    if columns:
        return read_pages(source, numbers)
    from wellread.readers.pdf.across import read_across  # pdfplumber is slow to import

    return read_across(source, numbers)


def _batch_parts(pages: list[Page], columns: bool) -> Iterator[Part]:
    counters = line_numbers(pages)
    pages = [
        page._replace(lines=into_lines(_without(page.lines, set(numbers))))
        for page, numbers in zip(pages, counters, strict=True)
    ]
    style = body_style(pages)
    for page, furniture, numbers in zip(pages, find_furniture(pages, style), counters, strict=True):
        for line in sorted(furniture, key=lambda line: (line.base, line.drawn)):
            yield Part(_passage(line.text, "furniture", page, bounds([line])))
        if numbers:
            text = " ".join(number.text for number in numbers)
            yield Part(_passage(text, "furniture", page, bounds(numbers)))
        lines = _without(page.lines, furniture)
        yield from _text_parts(page, reading_order(lines, style.pitch) if columns else lines, style)
        for text, box in page.askew:
            yield Part(_passage(text, _askew_kind(page, box), page, box))


def _without(lines: list[Line], unwanted: set[Line]) -> list[Line]:
    return [line for line in lines if line not in unwanted] if unwanted else lines


def _text_parts(page: Page, lines: list[Line], style: Style) -> Iterator[Part]:
    # The wide gaps in code are not a table's.
    lines = [
        replace(line, text=line.text.replace(CELL, "  ")) if is_code(line, style) else line
        for line in lines
    ]
    margins = Margins(lines, page.width)
    for run in split_tables(lines, style.pitch):
        if isinstance(run, Cells):
            yield Part(_passage(run.text, "table", page, bounds(run.lines)))
            continue
        paragraphs = list(into_paragraphs(run, margins, style))
        for paragraph, kind in zip(paragraphs, page_kinds(paragraphs, style), strict=True):
            text = _text(paragraph.lines, kind)
            yield Part(_passage(text, kind, page, bounds(paragraph.lines)), paragraph, style.size)


def _text(lines: list[Line], kind: Kind) -> str:
    """Code keeps its indents. A monospaced character is 0.6 ems wide."""
    if kind != "code":
        return "\n".join([line.text for line in lines])
    margin = min(line.left for line in lines)
    indents = (min(round((line.left - margin) / line.size / 0.6), 40) for line in lines)
    return "\n".join(" " * indent + line.text for indent, line in zip(indents, lines, strict=True))


def _askew_kind(page: Page, box: Box) -> Kind:
    """Up the margin runs a stamp, and a watermark lies large and slanted. The rest are labels."""
    in_margin = box.right < 0.09 * page.width or box.left > 0.91 * page.width
    large = min(box.right - box.left, box.bottom - box.top) > 0.2 * page.width
    return "furniture" if in_margin or large else "caption"


def _passage(text: str, kind: Kind, page: Page, box: Box) -> Passage:
    return Passage(mend_characters(text), kind, [Place(page.number, box, page.view)])


def _finished(passage: Passage, vocabulary: Vocabulary) -> str:
    if passage.kind == "table":
        rows = (row.split(CELL) for row in passage.text.split(ROW))
        return "\n".join(CELL.join(unwrap(cell, vocabulary) for cell in row) for row in rows)
    if passage.kind == "code":
        return passage.text
    return mend_marker(unwrap(passage.text, vocabulary), passage.kind)


def _location(passage: Passage) -> str:
    first, last = passage.places[0].page, passage.places[-1].page
    return f"page {first}" if first == last else f"pages {first}-{last}"
