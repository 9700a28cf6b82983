"""Jupyter notebooks: the Markdown cells, without the code or its output."""

from collections.abc import Iterator
from pathlib import Path

from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.records import jsonl
from wellread.readers.text import markdown
from wellread.readers.unpack import read_text


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    match jsonl.parse(read_text(path)):
        case {"cells": list(cells)}:
            blocks = (
                block._replace(location=f"cell {number}")
                for number, cell in enumerate(cells, 1)
                for block in markdown.blocks(_prose(cell))
            )
            yield Record(list(blocks))
        case _:
            raise Unreadable("it is no notebook, or a very old one; save it again from Jupyter")


def _prose(cell: object) -> str:
    match cell:
        case {"cell_type": "markdown", "source": str() | list() as source}:
            return "".join(map(str, source))
    return ""
