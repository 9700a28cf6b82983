"""Read straight across the page, as `ingest.pdf.columns: false` asks."""

import io
import logging
from collections.abc import Iterator
from typing import Any

import pdfplumber
import pypdfium2 as pdfium
from pdfplumber.pdf import PDF
from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

from wellread.readers.pdf.layout import Line, Page
from wellread.readers.pdf.opening import DAMAGED, Source
from wellread.readers.pdf.pages import read_pages
from wellread.readers.record import Unreadable

_LETTER = 612, 792


def open_upright(source: Source, numbers: range) -> PDF:
    """Hand pdfplumber a clean copy of some pages, since it refuses files that pdfium forgives."""
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # its warnings quote the file
    stream = io.BytesIO()
    with pdfium.PdfDocument(source) as pdf, pdfium.PdfDocument.new() as copy:
        for page in read_pages(source, numbers):
            try:
                copy.import_pages(pdf, [page.number - 1])
            except pdfium.PdfiumError:
                copy.new_page(*_LETTER)
            if page.lines:
                copy[page.number - numbers[0]].set_rotation(90 * page.view.turns)
        copy.save(stream)
    return pdfplumber.open(stream)


def read_across(source: Source, numbers: range) -> Iterator[Page]:
    """Pages whose lines run from margin to margin, whatever columns they cross."""
    try:
        with open_upright(source, numbers) as pdf:
            for number, page in zip(numbers, pdf.pages, strict=True):
                rows = page.extract_text_lines(x_tolerance_ratio=0.15)
                lines = [
                    _line(row, drawn, *page.bbox[:2])
                    for drawn, row in enumerate(rows)
                    if row["text"]
                ]
                yield Page(number, float(page.width), float(page.height), lines)
                page.close()
    except (MalformedPDFException, PdfminerException):
        raise Unreadable(DAMAGED) from None


def _line(row: dict[str, Any], drawn: int, x: float, y: float) -> Line:
    middle = row["chars"][len(row["chars"]) // 2]
    size = max(round(middle["size"], 1), 1)
    fonts = {char["fontname"] for char in row["chars"]}
    font = fonts.pop() if len(fonts) == 1 else ""
    base = middle["bottom"] - size / 5 - y
    return Line(row["text"], row["x0"] - x, row["x1"] - x, base, size, font, drawn, drawn)
