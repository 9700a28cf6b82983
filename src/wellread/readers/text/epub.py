"""EPUB books: the pages that the spine lists, in its order."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from wellread.document import Block
from wellread.readers import limits
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.text import html
from wellread.readers.unpack import Archive, open_archive

_PARSER = etree.XMLParser(resolve_entities=False, recover=True)


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    with open_archive(path, limits.MAX_MARKUP) as book:
        pages = _spine(book)
        if not _encrypted(book).isdisjoint(pages):
            raise Unreadable("it is locked by its seller (DRM); use a copy that is not")
        present = set(book.names).intersection(pages)
        blocks: list[Block] = [
            block._replace(location=f"section {number}")
            for number, page in enumerate(pages, 1)
            if page in present
            for block in html.blocks(html.load(book.read(page)))
        ]
    missing = len(pages) - len(present)
    yield Record(blocks, note=f"{missing} of {len(pages)} sections were missing" if missing else "")


def _spine(book: Archive) -> list[str]:
    roots = _elements(book, "META-INF/container.xml", "rootfile")
    package = roots[0].get("full-path", "") if roots else ""
    items = {
        item.get("id"): posixpath.join(posixpath.dirname(package), unquote(item.get("href", "")))
        for item in _elements(book, package, "item")
        if "nav" not in item.get("properties", "").split()
        and "image" not in item.get("media-type", "")
    }
    listed = (entry.get("idref") for entry in _elements(book, package, "itemref"))
    if pages := dict.fromkeys(posixpath.normpath(items[name]) for name in listed if name in items):
        return list(pages)
    raise Unreadable("it lists no pages, so it is damaged or no EPUB; save or download it again")


def _encrypted(book: Archive) -> set[str]:
    """Often only the fonts, which does not matter."""
    references = _elements(book, "META-INF/encryption.xml", "CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}


def _elements(book: Archive, name: str, tag: str) -> list[etree._Element]:
    data = book.read(name).strip() if name in book.names else b""
    root = etree.fromstring(data, _PARSER) if data else None
    return [] if root is None else list(root.iter(f"{{*}}{tag}"))
