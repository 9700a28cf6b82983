"""What the last scan looked at and what it wrote. While the first holds, the second is repeated.

Checking the params costs more than the rest of an idle scan, so this imports none of that code.
"""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from wellread.corpus.ingest.walk import is_settled, state_of, walk
from wellread.disk import keep, kept, short_hash, write_text
from wellread.pipeline import layout
from wellread.pipeline.git import commit_of

LAST_SCAN = layout.CACHE / "last-scan.json"

HOME = ("HOME", "USERPROFILE")
VARIABLE = re.compile(r"[$%]\{?(\w+)")


class Record:
    """Name each input before reading it, so that a change made meanwhile shows next time."""

    def __init__(self) -> None:
        self.repeatable = True
        self._surroundings = _surroundings()
        self._stamps: dict[str, str] = {}

    def watch(self, *paths: Path) -> None:
        for path in paths:
            states = list(_states(path))
            self.repeatable &= all(is_settled(state[0]) for _, state in states)
            self._stamps.setdefault(str(path), short_hash(states))

    def watching(self, read: Callable[[Path], str]) -> Callable[[Path], str]:
        def watch_and_read(path: Path) -> str:
            self.watch(path)
            return read(path)

        return watch_and_read

    def save(self, written: Mapping[Path, str], rounds: Iterable[Mapping[str, str]]) -> None:
        last = {
            "surroundings": self._surroundings if self.repeatable else None,
            "stamps": self._stamps,
            "commits": {pinned["round"]: pinned["commit"] for pinned in rounds},
            "written": {str(path): text for path, text in written.items()},
        }
        keep(LAST_SCAN, last)


def last_written() -> dict[Path, str]:
    return _written(kept(LAST_SCAN) or {})


def repeat_last_scan() -> bool:
    """Write its files again, unless something that it depended on may have changed."""
    if not (last := kept(LAST_SCAN)) or not _still_holds(last):
        return False
    write_scan(_written(last))
    return True


def write_scan(written: Mapping[Path, str]) -> None:
    for path, text in written.items():
        write_text(path, text)


def _written(last: dict[str, Any]) -> dict[Path, str]:
    return {Path(path): text for path, text in last.get("written", {}).items()}


def _still_holds(last: dict[str, Any]) -> bool:
    return (
        last["surroundings"] == _surroundings()
        and all(short_hash(list(_states(Path(p)))) == was for p, was in last["stamps"].items())
        and all(commit_of(round) == was for round, was in last["commits"].items())
    )


def _states(root: Path) -> Iterator[tuple[str, tuple[int, ...]]]:
    for entry, path, problem in walk(root):
        if "__pycache__/" in path:  # running the code writes these
            continue
        try:
            yield path + problem, (0,) if problem else state_of(entry.stat())
        except OSError:
            yield path, (0,)


def _surroundings() -> str:
    """What decides where a path leads, and the libraries: installing one changes its folder."""
    params = layout.PARAMS.read_text("utf-8", "replace") if layout.PARAMS.is_file() else ""
    variables = [os.environ.get(name) for name in (*HOME, *VARIABLE.findall(params))]
    folders = [path for path in map(Path, sys.path[1:]) if path.exists()]
    libraries = [(str(folder), folder.stat().st_mtime_ns) for folder in folders]
    return short_hash(str(Path.cwd()), sys.version, variables, libraries)
