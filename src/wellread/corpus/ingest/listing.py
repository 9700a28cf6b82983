"""Every file in a source, with the reader that will open it or the reason that none will."""

import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from wellread.corpus.ingest.walk import UNOPENED, Entry, is_settled, state_of, walk
from wellread.disk import Memo, file_hash
from wellread.readers.formats import reader_for
from wellread.readers.record import Unreadable

MAX_FILE_BYTES = 8 * 10**9

SYSTEM_NAMES = {"__macosx", "__pycache__", "desktop.ini", "thumbs.db", "icon\r", "$recycle.bin"}
BROKEN_LINK = "a broken link"


class Listed(NamedTuple):
    path: str  # relative to the source, with forward slashes
    sha256: str | None = None
    reader: str | None = None
    reason: str = ""
    unwanted: bool = False


class Hashes(Memo):
    """SHA-256 of files, remembered for as long as their size and times stay the same."""

    def __call__(self, path: Path) -> str:
        state = state_of(path.stat())
        if not is_settled(state[0]):
            return file_hash(path)
        return str(self.recall(f"{path} {state}", lambda: file_hash(path)))


def list_files(
    root: Path,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    hashed: Callable[[Path], str] = file_hash,
) -> list[Listed]:
    """List a folder, or one file, in the order of its paths."""
    included, excluded = matcher(include), matcher(exclude)

    def describe(file: Entry, path: str, problem: str) -> Listed:
        if exclude and excluded(path):
            return Listed(path, reason="matches `exclude`", unwanted=True)
        if include and not path.endswith("/") and not included(path):
            return Listed(path, reason="does not match `include`", unwanted=True)
        if file is not root and _hidden(path):
            return Listed(path, reason="a hidden, temporary or system file", unwanted=True)
        return Listed(path, reason=problem) if problem else _readable(Path(file), path, hashed)

    return sorted((describe(*item) for item in walk(root)), key=lambda listed: listed.path)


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


def _readable(file: Path, path: str, hashed: Callable[[Path], str]) -> Listed:
    try:
        if not file.is_file():
            raise Unreadable(BROKEN_LINK if file.is_symlink() else "not a regular file")
        reader, size = reader_for(file), file.stat().st_size
        if size > MAX_FILE_BYTES:
            raise Unreadable(f"larger than the limit of {MAX_FILE_BYTES // 10**9} GB; split it")
        if size == 0:
            return Listed(path, hashed(file), reason="the file is empty")
        return Listed(path, hashed(file), reader)
    except Unreadable as error:
        return Listed(path, reason=str(error))
    except OSError as error:
        return Listed(path, reason=f"the file {UNOPENED}: {error.strerror}")
