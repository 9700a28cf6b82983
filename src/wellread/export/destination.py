"""An export appears whole or not at all, and never takes the place of anything."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from wellread.errors import UserError


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name a new file, such as {path / 'model.gguf'}.")
    if os.path.lexists(path):
        raise UserError(f"{path} already exists. Delete it, or choose another name.")
    with _staged(path.parent) as scratch:
        yield scratch / path.name


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    if os.path.lexists(path) and (not path.is_dir() or any(path.iterdir())):
        raise UserError(f"{path} is not an empty folder. Delete it, or choose another name.")
    with _staged(path) as scratch:
        yield scratch


@contextmanager
def _staged(folder: Path) -> Iterator[Path]:
    """Unlike `disk.replacing`, it takes no scratch name that one of the user's files may have."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="unfinished-export-", dir=folder) as scratch:
        yield Path(scratch)
        for file in list(Path(scratch).iterdir()):
            file.rename(folder / file.name)
