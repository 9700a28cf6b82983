"""Web pages saved as one file (MHTML), as browsers, Word and Confluence write them."""

import email
import re
from collections.abc import Iterator
from pathlib import Path

from wellread.document import Block
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.text import html
from wellread.readers.unpack import read_bytes

_HEADERS = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?i:MIME-Version):")


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    yield Record(blocks(read_bytes(path)))


def is_archive(data: bytes) -> bool:
    return bool(_HEADERS.match(data[:2048].lstrip()))


def blocks(data: bytes) -> list[Block]:
    """The first page. Those after it are its frames."""
    for part in email.message_from_bytes(data.lstrip()).walk():
        page = part.get_payload(decode=True) if part.get_content_type() == "text/html" else None
        if isinstance(page, bytes):
            return html.blocks(html.load(page, part.get_content_charset()))
    raise Unreadable("it holds no web page; open it and save it as .html")
