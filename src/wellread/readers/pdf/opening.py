"""Open a PDF, mend it if need be, or say why it cannot be read."""

import io
import logging
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from wellread.readers.record import NEEDS_PASSWORD, Unreadable

MAX_PAGES = 10_000

RESTRICTED = "it is locked by a certificate or DRM; get an unlocked copy from its publisher"
DAMAGED = "it is damaged beyond repair, or is not a PDF; download or export it again"

Source = Path | bytes

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its warnings quote the file


def openable(path: Path) -> tuple[Source, int]:
    """The file, or a mended copy in memory, in a form that pdfium opens; and its page count."""
    source: Source = path
    try:
        pages = _count_pages(source)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_SECURITY:
            raise Unreadable(RESTRICTED) from None
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise Unreadable(NEEDS_PASSWORD) from None
        source, pages = _mended(path)
    if pages > MAX_PAGES:
        raise Unreadable(f"it has {pages:,} pages, past the limit of {MAX_PAGES:,}; split it up")
    return source, pages


def _count_pages(source: Source) -> int:
    with pdfium.PdfDocument(source) as pdf:
        return len(pdf)


def _mended(path: Path) -> tuple[bytes, int]:
    """Have pypdf find the pages that survive and write them out afresh."""
    import pypdf

    # A download cut short has lost its ending. Given an empty one, pypdf searches for the rest.
    data = (
        path.read_bytes() + b"\nendstream\nendobj\ntrailer\n<</Size 9999>>\nstartxref\n0\n%%EOF\n"
    )
    copy, writer = io.BytesIO(), pypdf.PdfWriter()
    try:
        for page in pypdf.PdfReader(io.BytesIO(data)).pages:
            writer.add_page(page)
        writer.write(copy)
        return copy.getvalue(), _count_pages(copy.getvalue())
    except pypdf.errors.FileNotDecryptedError:
        raise Unreadable(NEEDS_PASSWORD) from None
    except Exception:  # on broken input pypdf raises nearly every built-in error
        raise Unreadable(DAMAGED) from None
