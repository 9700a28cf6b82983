"""Plain text files."""

import re
from collections.abc import Iterator
from pathlib import Path

from wellread.document import SEPARATOR, Block
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.text import wikitext
from wellread.readers.text.unwrap import paragraphs
from wellread.readers.unpack import read_text

# Further blank lines go with the next block, so that no block is empty and nothing is lost.
_VERBATIM_BREAK = re.compile(rf"(?<=[^\n]){SEPARATOR}(?=\n*+[^\n])")


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    text = read_text(path)
    if text.startswith("{\\rtf"):  # TextEdit saves this unless told not to
        raise Unreadable("it is rich text, not plain text; rename it to end in .rtf")
    if params.text.verbatim:
        parts = filter(None, _VERBATIM_BREAK.split(text))
        yield Record([Block(part, location=f"paragraph {n}") for n, part in enumerate(parts, 1)])
    elif wikitext.is_wikitext(text):
        yield from wikitext.articles(text.split("\n"))
    else:
        yield Record(paragraphs(text))
