"""Find the pages whose compressed content is corrupt, which pdfium reads as a jumble."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wellread.readers import limits

_NUMBER = re.compile(rb"(?<!\d)(\d{1,10})\s+\d+\s+obj\b")
# Encrypted streams do not start like zlib's, so they go unchecked.
_ZLIB_STREAM = re.compile(rb"/FlateDecode[^%]*?stream\r?\n(?=x[\x01\x5e\x9c\xda]|H\x89)")
_NOT_CONTENT = re.compile(rb"/(?:Subtype|Length1|Type|N)\b")  # pictures, fonts, indexes, colours
_HEAD_BYTES = 512


def corrupt_pages(path: Path) -> set[int]:
    """Counted from 1. pdfium ignores the checksum that ends each stream."""
    if not (corrupt := set(_corrupt_streams(path))):
        return set()
    import pypdf

    try:
        pages = enumerate(pypdf.PdfReader(path).pages, 1)
        return {number for number, page in pages if not corrupt.isdisjoint(_streams_of(page))}
    except Exception:  # on broken input pypdf raises nearly every built-in error
        return set()


def _streams_of(page: Any) -> list[int]:
    """A page's contents are a link to one stream, or a list of such links."""
    if "/Contents" not in page:
        return []
    links = (
        page["/Contents"] if isinstance(page["/Contents"], list) else [page.raw_get("/Contents")]
    )
    return [link.idnum for link in links]


def _corrupt_streams(path: Path) -> Iterator[int]:
    """Their object numbers."""
    for body in _objects(path):
        stream = _ZLIB_STREAM.search(body, 0, _HEAD_BYTES)
        if not stream or _NOT_CONTENT.search(body, 0, stream.end()):
            continue
        number = _NUMBER.search(body, 0, stream.start())
        if number and not _is_intact(body[stream.end() :]):
            yield int(number[1])


def _objects(path: Path) -> Iterator[bytes]:
    rest = b""
    with path.open("rb") as file:
        while piece := file.read(max(limits.MB, len(rest))):
            *whole, rest = (rest + piece).split(b"endobj")
            yield from whole


def _is_intact(stream: bytes) -> bool:
    inflater = zlib.decompressobj()
    try:
        inflater.decompress(stream, 16 * limits.MB)
    except zlib.error:
        return False
    return inflater.eof or bool(inflater.unconsumed_tail)  # too long to be worth checking
