"""Writing files so that nothing half-written is taken as finished."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

CHUNK_BYTES = 1 << 16


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a free path, for a file or a folder, that becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f"{path.name}.partial")
    remove(scratch)  # a killed run's
    try:
        yield scratch
        if scratch.is_dir():
            remove(path)  # a rename replaces only files
        scratch.replace(path)
    except BaseException:
        remove(scratch)
        raise


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """UTF-8 with the same line endings, and so the same hash, on every platform."""
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode())


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=2) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def file_hash(path: Path, algorithm: str = "sha256") -> str:
    digest = hashlib.new(algorithm, usedforsecurity=False)
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(CHUNK_BYTES):
            digest.update(chunk)
    return digest.hexdigest()


def short_hash(*parts: object) -> str:
    """16 hex digits that stand for any values that JSON can hold."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def add_checksum(path: Path) -> None:
    """End a file with a line that `is_intact` checks."""
    with path.open("r+b") as file:
        file.write(_checksum(file, path.stat().st_size))


def is_intact(path: Path) -> bool:
    """Whether a file is there, and is as `add_checksum` left it."""
    try:
        with path.open("rb") as file:
            size = path.stat().st_size - len(_checksum(file, 0))
            return _checksum(file, size) == file.read()
    except OSError:
        return False


def _checksum(file: BinaryIO, size: int) -> bytes:
    crc = 0
    for start in range(0, size, CHUNK_BYTES):
        crc = zlib.crc32(file.read(min(CHUNK_BYTES, size - start)), crc)
    return b"#%08x\n" % crc


def keep(path: Path, value: object) -> None:
    """Store a value that could be worked out again."""
    with replacing(path) as scratch:
        scratch.write_bytes(json.dumps(value).encode() + b"\n")
        add_checksum(scratch)


def kept(path: Path) -> Any:
    """What `keep` stored, or None if it is gone or damaged."""
    return json.loads(path.read_bytes().partition(b"\n")[0]) if is_intact(path) else None


class Memo:
    """Results kept in a file from one run to the next. Those that a run skips are dropped."""

    def __init__(self, store: Path) -> None:
        self._store = store
        self._known: dict[str, Any] = kept(store) or {}
        self._used: dict[str, Any] = {}

    def recall(self, key: str, compute: Callable[[], Any]) -> Any:
        if key not in self._used:
            self._used[key] = self._known[key] if key in self._known else compute()
        return self._used[key]

    def save(self) -> None:
        if self._used != self._known:
            keep(self._store, self._used)
