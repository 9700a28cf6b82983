"""What one file gave, on disk: its records or the reason that it has none, and then a checksum."""

import pickle
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from wellread.document import Block
from wellread.readers.record import Record, Unreadable


def write_records(path: Path, records: Iterable[Record]) -> None:
    """It is no result until its checksum is added. Blocks go in as columns, which is quicker."""
    try:
        with path.open("wb") as file:
            for blocks, *details in records:
                pickle.dump((list(zip(*blocks, strict=True))[:3], *details), file)
            pickle.dump(None, file)
    except Unreadable as error:
        write_reason(path, str(error))


def write_reason(path: Path, reason: str) -> None:
    path.write_bytes(pickle.dumps(reason))


def read_records(path: Path) -> Iterator[Record]:
    """With their blocks numbered. Raises `Unreadable`, before giving any, for a reason."""
    with path.open("rb") as file:
        for row in iter(partial(pickle.load, file), None):
            if isinstance(row, str):
                raise Unreadable(row)
            columns, *details = row
            yield Record(list(map(Block, *columns, count())) if columns else [], *details)
