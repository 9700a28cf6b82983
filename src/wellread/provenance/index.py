"""The corpus's index: a part for every few shards, built when first needed and then kept."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from wellread.disk import file_hash, read_json, remove, short_hash, write_json
from wellread.provenance.suffixes import MAPPED, Suffixes

SHARDS_PER_PART = 4
STAMP = "stamp.json"
OTHER_FILES = 200  # that a process may have open beside the index

PACKAGE = Path(__file__).parents[1]
# All that decides what a part holds. Its name depends on these, so an old one is never misread.
CODE = (
    "provenance/indexing.py",
    "provenance/words.py",
    "provenance/citations.py",
    "corpus/clean/citations.py",
    "corpus/clean/bibliography.py",
)


def open_index(shards: Sequence[Path], cache: Path) -> list[Suffixes]:
    code = [file_hash(PACKAGE / name) for name in CODE]
    groups = [shards[n : n + SHARDS_PER_PART] for n in range(0, len(shards), SHARDS_PER_PART)]
    parts = {cache / short_hash(code, *map(file_hash, group)): group for group in groups}
    if set(cache.glob("*")) != parts.keys() or not all(map(_is_intact, parts)):
        _update(parts, cache)
    _allow_open_files(OTHER_FILES + len(MAPPED) * len(parts))
    return [Suffixes(folder) for folder in parts]


def _allow_open_files(count: int) -> None:
    """A memory map keeps its file open, and macOS allows 256 unless it is asked for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, most))


def _update(parts: dict[Path, Sequence[Path]], cache: Path) -> None:
    from filelock import FileLock

    from wellread.provenance.indexing import build
    from wellread.workers import parallel_map

    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache.with_suffix(".lock")):
        missing = {folder: shards for folder, shards in parts.items() if not _is_intact(folder)}
        for old in set(cache.glob("*")) - (parts.keys() - missing.keys()):
            with suppress(PermissionError):  # Windows keeps a file that another process has mapped
                remove(old)
        for folder in parallel_map(build, list(missing.items())):
            write_json(folder / STAMP, _stamp(folder))


def _is_intact(folder: Path) -> bool:
    """By sizes and times, since a checksum would read the whole index for every search."""
    try:
        return bool(read_json(folder / STAMP) == _stamp(folder))
    except (OSError, ValueError):
        return False


def _stamp(folder: Path) -> dict[str, list[int]]:
    files = {file.name: file.stat() for file in folder.iterdir() if file.name != STAMP}
    return {name: [stat.st_size, stat.st_mtime_ns] for name, stat in files.items()}
