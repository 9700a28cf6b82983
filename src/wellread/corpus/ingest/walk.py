"""The files under a folder, found quickly. An idle scan needs this and no other part of ingest."""

import os
import re
import time
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

Entry = Path | os.DirEntry[str]

UNOPENED = "cannot be opened"
# macOS leaves this hidden file in place of one that it has moved off the disk.
ICLOUD_STUB = re.compile(r"\.(.+)\.icloud")


def walk(root: Path) -> Iterator[tuple[Entry, str, str]]:
    """Each file, its relative path and any problem. A folder not entered ends in a slash."""
    if not root.is_dir():
        yield root, root.name, ""
        return
    seen, pending = {root.resolve()}, [(root, "")]
    while pending:
        folder, prefix = pending.pop()
        try:
            entries = sorted(os.scandir(folder), key=attrgetter("name"))
        except OSError as error:
            if not prefix:
                raise
            yield folder, prefix, f"the folder {UNOPENED}: {error.strerror}"
            continue
        for entry in entries:
            name = entry.name
            if name[0] == "." and (stub := ICLOUD_STUB.fullmatch(name)):
                yield entry, prefix + stub[1], "it is only in iCloud; download it in Finder"
            elif entry.is_file(follow_symlinks=False) or not os.path.isdir(entry):  # noqa: PTH112
                yield entry, prefix + name, ""
            elif problem := _reason_to_stay_out(Path(entry), root, seen):
                yield entry, f"{prefix}{name}/", problem
            else:
                pending.append((Path(entry), f"{prefix}{name}/"))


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


def state_of(stat: os.stat_result) -> tuple[int, int, int, int]:
    """What changes when a settled file does. The first is the time that `is_settled` takes."""
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino


def is_settled(modified_ns: int) -> bool:
    """A file written within this tick of the disk's clock could change again and look the same."""
    tick = 0.05 if modified_ns % 10**9 else 2  # FAT and HFS+ store whole seconds, or even two
    return abs(time.time() - modified_ns / 1e9) > tick
