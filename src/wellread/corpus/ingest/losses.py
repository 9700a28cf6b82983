"""Files that the last scan read and this one cannot find: deleted, or on a drive that is gone?"""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from wellread.corpus.ingest.listing import Listed, matcher
from wellread.corpus.ingest.walk import UNOPENED
from wellread.errors import UserError


def lost_files(
    before: Sequence[Listed], now: Sequence[Listed], exclude: Sequence[str]
) -> list[str]:
    """Their paths. A file that was edited, moved or left out on purpose is not lost."""
    hashes, excluded = {file.sha256 for file in now}, matcher(exclude)
    known = {file.path for file in now if file.sha256 or file.unwanted}
    gone = (file.path for file in before if file.reader and file.sha256 not in hashes)
    return [path for path in gone if path not in known and not excluded(path)]


def refuse_unplugged(source: str, folder: Path, lost: Sequence[str], now: Sequence[Listed]) -> None:
    """Stop for any loss that looks like a drive's doing, and not the user's."""
    unopened = {folder / file.path: file.reason for file in now if UNOPENED in file.reason}
    for place, count in Counter(_what_is_left(folder / path) for path in lost).items():
        if fault := unopened.get(place) or _fault(place, count):
            raise UserError(
                f"sources.{source}: {place} gave {count:,} file{'s' * (count > 1)} last time, and "
                f"now {fault}. Plug in its drive or, to go on without, delete or `exclude` it."
            )


def _what_is_left(path: Path) -> Path:
    return next(filter(os.path.lexists, (path, *path.parents)), path)


def _fault(place: Path, lost: int) -> str:
    if not place.exists():
        return "it is a link that leads nowhere"
    # One file is often all that a folder had, and seldom all that a drive has.
    if (lost > 1 or place.is_symlink()) and place.is_dir() and not any(place.iterdir()):
        return "it is empty"
    return ""
