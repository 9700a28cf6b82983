"""Every file in a source, with the reader that will open it or the reason that none will."""

import os
import re
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from wellread.disk import Memo, file_hash
from wellread.readers.formats import reader_for
from wellread.readers.record import Unreadable

MAX_FILE_BYTES = 8 * 10**9

# FAT stores times to two seconds, so a newer file could change again and look the same.
SETTLED_SECONDS = 2

SYSTEM_NAMES = {"__macosx", "desktop.ini", "thumbs.db", "icon\r", "$recycle.bin"}
# macOS leaves this hidden file in place of one that it has moved off the disk.
ICLOUD_STUB = re.compile(r"\.(.+)\.icloud")


class Listed(NamedTuple):
    path: str  # relative to the source, with forward slashes
    sha256: str | None = None
    reader: str | None = None
    reason: str = ""
    unwanted: bool = False


class Hashes(Memo):
    """SHA-256 of files, remembered for as long as their size and times stay the same."""

    def __call__(self, path: Path) -> str:
        stat = path.stat()
        if time.time() - stat.st_mtime <= SETTLED_SECONDS:
            return file_hash(path)
        key = f"{path} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_ino}"
        return str(self.recall(key, lambda: file_hash(path)))


def list_files(
    root: Path,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    hashed: Callable[[Path], str] = file_hash,
) -> list[Listed]:
    """List a folder, or one file, in the order of its paths."""
    included, excluded = matcher(include or ["*"]), matcher(exclude)

    def describe(file: Path, path: str, problem: str) -> Listed:
        if excluded(path):
            return Listed(path, reason="matches `exclude`", unwanted=True)
        if not path.endswith("/") and not included(path):
            return Listed(path, reason="does not match `include`", unwanted=True)
        if file != root and _hidden(path):
            return Listed(path, reason="a hidden, temporary or system file", unwanted=True)
        return Listed(path, reason=problem) if problem else _readable(file, path, hashed)

    found = _walk(root) if root.is_dir() else [(root, root.name, "")]
    return sorted((describe(*item) for item in found), key=lambda listed: listed.path)


def folder_of(root: Path) -> Path:
    """What a source's listed paths are relative to."""
    return root if root.is_dir() else root.parent


def matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Patterns as in .gitignore, but blind to case, to accents' form and to the kind of slash."""

    def fold(text: str) -> str:
        return unicodedata.normalize("NFC", text).lower()

    lines = [fold(p).replace("\\", "/").removeprefix("./") for p in patterns]
    spec = GitIgnoreSpec.from_lines(f"\\{line}" if line[:1] == "#" else line for line in lines)
    # A folder may really be called "notes [2019]", which as a pattern means something else.
    literal = tuple(f"{line.removesuffix('/**').rstrip('/')}/" for line in lines if "[" in line)
    return lambda path: spec.match_file(fold(path)) or f"{fold(path)}/".startswith(literal)


def _hidden(path: str) -> bool:
    parts = path.lower().split("/")
    return any(part.startswith((".", "~$")) or part in SYSTEM_NAMES for part in parts)


def _walk(root: Path) -> Iterator[tuple[Path, str, str]]:
    """Each file, its relative path and any problem. A folder not entered ends in a slash."""
    seen = {root.resolve()}
    pending = [(root, "")]
    while pending:
        folder, prefix = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            if not prefix:
                raise
            yield folder, prefix, f"the folder cannot be opened: {error.strerror}"
            continue
        for entry in entries:
            path, relative = folder / entry.name, prefix + entry.name
            if stub := ICLOUD_STUB.fullmatch(entry.name):
                yield path, prefix + stub[1], "it is only in iCloud; download it in Finder"
            elif not os.path.isdir(path):  # noqa: PTH112 (it never raises)
                yield path, relative, ""
            elif problem := _reason_to_stay_out(path, root, seen):
                yield path, f"{relative}/", problem
            else:
                pending.append((path, f"{relative}/"))


def _reason_to_stay_out(folder: Path, root: Path, seen: set[Path]) -> str:
    real, top = folder.resolve(), root.resolve()
    inside = folder.is_symlink() and real.is_relative_to(top)
    if real in seen or inside or top.is_relative_to(real):
        return "a link to a folder that is read under its own name, or that holds the source"
    if folder.name == ".git":
        return "Git's own files"
    if os.path.exists(folder / "stages" / "scan.py"):  # noqa: PTH110 (it never raises)
        return "a wellread workspace"
    seen.add(real)
    return ""


def _readable(file: Path, path: str, hashed: Callable[[Path], str]) -> Listed:
    try:
        if not file.is_file():
            raise Unreadable("a broken link" if file.is_symlink() else "not a regular file")
        reader, size = reader_for(file), file.stat().st_size
        if size > MAX_FILE_BYTES:
            raise Unreadable(f"larger than the limit of {MAX_FILE_BYTES // 10**9} GB; split it")
        if size == 0:
            return Listed(path, hashed(file), reason="the file is empty")
        return Listed(path, hashed(file), reader)
    except Unreadable as error:
        return Listed(path, reason=str(error))
    except OSError as error:
        return Listed(path, reason=f"the file cannot be opened: {error.strerror}")
