"""What ingest made of each file. It is the only output that holds file names."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.tables import read_rows, write_rows

NAME = "files.parquet"


class Origin(NamedTuple):
    """Where a document came from or, with no `id`, a file or record that gave none."""

    path: str  # relative to the source
    sha256: str | None  # None for a file that was never opened
    record: str = ""
    id: str | None = None
    size: int = 0
    reason: str = ""  # why there is no document; otherwise a remark on it
    unwanted: bool = False  # left out by a pattern, or as a hidden file: not worth a warning


def write_origins(folder: Path, origins: Iterable[Origin]) -> None:
    write_rows(folder / NAME, Origin, origins)


def read_origins(folder: Path) -> Iterator[Origin]:
    return read_rows(folder / NAME, Origin)


def first_origins(origins: Iterable[Origin]) -> dict[str, Origin]:
    """The file that each document is credited to: later ones with its text are duplicates."""
    first: dict[str, Origin] = {}
    for origin in origins:
        if origin.id:
            first.setdefault(origin.id, origin)
    return first
