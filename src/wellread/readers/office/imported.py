"""Other files inside a Word document, which Word merges into the text when it opens it.

Report generators, learning platforms and web editors write whole documents this way (altChunk).
"""

import tempfile
from pathlib import Path

from wellread.document import Block
from wellread.readers.office import libreoffice, word
from wellread.readers.params import ReadParams
from wellread.readers.record import Record
from wellread.readers.text import html, webarchive
from wellread.readers.text.unwrap import paragraphs
from wellread.readers.unpack import decode


def read(data: bytes) -> Record:
    """Its first bytes tell the format, since many writers name every such part .dat."""
    if not data.startswith((b"PK\x03\x04", b"{\\rtf")):
        return Record(_text_blocks(data))
    reader = word.read if data.startswith(b"PK") else libreoffice.read_document
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "part")).write_bytes(data)
        (record,) = reader(path, ReadParams())
    return record


def _text_blocks(data: bytes) -> list[Block]:
    if webarchive.is_archive(data):
        return webarchive.blocks(data)
    return html.blocks(html.load(data)) if html.is_page(data) else paragraphs(decode(data))
