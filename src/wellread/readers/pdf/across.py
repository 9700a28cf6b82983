"""Read straight across the page, as `ingest.pdf.columns: false` asks."""

import io
import logging
from collections.abc import Iterator
from typing import Any

import pdfplumber
from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

from wellread.readers.pdf.layout import Line, Page
from wellread.readers.pdf.opening import DAMAGED, Source
from wellread.readers.record import Unreadable


def open_plumber(source: Source, numbers: range) -> pdfplumber.PDF:
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # its warnings quote the file
    stream = io.BytesIO(source) if isinstance(source, bytes) else source
    return pdfplumber.open(stream, pages=list(numbers))


def read_across(source: Source, numbers: range) -> Iterator[Page]:
    """Pages whose lines run from margin to margin, whatever columns they cross."""
    try:
        with open_plumber(source, numbers) as pdf:
            for page in pdf.pages:
                rows = page.extract_text_lines(x_tolerance_ratio=0.15)
                lines = [_line(row, drawn) for drawn, row in enumerate(rows)]
                yield Page(page.page_number, float(page.width), float(page.height), lines)
                page.close()
    except (MalformedPDFException, PdfminerException):
        raise Unreadable(DAMAGED) from None


def _line(row: dict[str, Any], drawn: int) -> Line:
    middle = row["chars"][len(row["chars"]) // 2]
    size = max(round(middle["size"], 1), 1)
    fonts = {char["fontname"] for char in row["chars"]}
    font = fonts.pop() if len(fonts) == 1 else ""
    return Line(row["text"], row["x0"], row["x1"], middle["bottom"] - size / 5, size, font, drawn)
