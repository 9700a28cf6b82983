"""A file's records as one plain text file."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from wellread.disk import replacing
from wellread.document import SEPARATOR
from wellread.readers.record import Record, Unreadable


def write_text_of(records: Iterable[Record], out: Path) -> list[str]:
    """Write every block but page furniture, and return the readers' notes."""
    notes: list[str] = []

    def texts_of(record: Record) -> list[str]:
        notes.extend([record.note] if record.note else [])
        return [block.text for block in record.blocks if block.kind != "furniture"]

    texts = chain.from_iterable(map(texts_of, records))
    if (first := next(texts, None)) is None:
        raise Unreadable(notes[0] if notes else "it holds no text")
    with replacing(out) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(chain([first], (SEPARATOR + text for text in texts), ["\n"]))
    return notes
