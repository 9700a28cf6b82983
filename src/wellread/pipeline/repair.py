"""Clearing up after a kill, a full disk or a power cut, where DVC does not do it itself."""

import os
import re
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from wellread.disk import Memo, file_hash, read_json, remove
from wellread.errors import UserError
from wellread.pipeline import layout

DVC_LOCK = Path("dvc.lock")
DVC_CACHE = Path(".dvc/cache")
DVC_BUSY = Path(".dvc/tmp/rwlock")  # which DVC process reads and writes which output

SCRATCH = layout.CACHE / "scratch"
VERIFIED = layout.CACHE / "verified.json"
UNFINISHED = [
    f"{folder}/{name}"
    for folder in ("data", "data/*", "data/ledger/*", "models", "metrics")
    for name in ("*.partial", ".*.tmp")  # a stage's, and DVC's
]
OBJECT_NAME = re.compile(r"[0-9a-f]{30}(?:\.dir)?")


def clear_up() -> None:
    """Call it only while no other stage runs."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    for path in [*SCRATCH.iterdir(), *(p for each in UNFINISHED for p in Path().glob(each))]:
        with suppress(OSError):  # a killed stage's programs may not have let go yet
            remove(path)
    _drop_unfinished_runs()
    _drop_damaged_objects()


def is_sound(stored: os.PathLike[str]) -> bool:
    """Whether a file in DVC's cache has the MD5 that it is named after."""
    path = Path(stored)
    return file_hash(path, "md5") == path.parent.name + path.stem


def _drop_damaged_objects() -> None:
    """DVC never checks a read-only object, and records what it copies from one as correct.

    It does rerun a stage whose output is missing from the cache.
    """
    verified = Memo(VERIFIED)
    for entry in (entry for f in _entries(DVC_CACHE / "files/md5") for entry in _entries(f.path)):
        if OBJECT_NAME.fullmatch(entry.name):
            stat = entry.stat()
            key = f"{entry.path} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"
            if not verified.recall(key, partial(is_sound, entry)):
                Path(entry).chmod(0o600)  # Windows deletes no read-only file
                Path(entry).unlink()
                _tell(f"{entry.path} was damaged, and is deleted. DVC remakes it when needed.")
    verified.save()


def _drop_unfinished_runs() -> None:
    """DVC takes the newest file in a folder of its run cache, and crashes if there is none."""
    for run in (run for group in _entries(DVC_CACHE / "runs") for run in _entries(group.path)):
        if all(entry.name.endswith(".tmp") for entry in _entries(run.path)):
            remove(Path(run))


def _entries(folder: Path | str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return []


def mend_locks(root: Path) -> bool:
    """DVC rewrites two files in place, and refuses to start if either was cut short."""
    from dvc.lock import LockError, make_lock

    with suppress(LockError, OSError), make_lock(str(root / DVC_BUSY.with_name("lock"))):
        return any([_mend_busy(root / DVC_BUSY), _mend_lock(root)])
    return False  # DVC is running here, and may be writing them now


def _mend_busy(path: Path) -> bool:
    if not path.exists() or busy_writers(path) is not None:
        return False
    path.unlink()
    _tell(f"An interrupted run left {DVC_BUSY} half-written. Going on without it.")
    return True


def busy_writers(path: Path = DVC_BUSY) -> set[int] | None:
    """The ids of the DVC processes that are running a stage, or None if there is no telling."""
    try:
        return {writer["pid"] for writer in read_json(path).get("write", {}).values()}
    except (OSError, ValueError):
        return None


def _mend_lock(root: Path) -> bool:
    """The last commit's lock will do: whatever was made since comes back from the run cache."""
    from wellread.pipeline.git import git

    if not (lock := root / DVC_LOCK).exists() or not _is_cut_short(lock):
        return False
    lock.unlink()
    with suppress(UserError):
        git("restore", "--source=HEAD", "--", str(DVC_LOCK), folder=root)
    _tell(f"An interrupted run left {DVC_LOCK} half-written. Rebuilding it from DVC's cache.")
    return True


def _is_cut_short(lock: Path) -> bool:
    from dvc.exceptions import DvcException
    from dvc.schema import COMPILED_LOCKFILE_SCHEMA
    from dvc.utils import strictyaml

    if b"\n=======" in (content := lock.read_bytes()):  # a merge is the user's to finish
        return False
    try:
        strictyaml.load(str(lock), COMPILED_LOCKFILE_SCHEMA)
    except DvcException:
        return True
    return not content.endswith(b"\n")  # `hash: m` passes the schema, and fails later


def _tell(news: str) -> None:
    print(f"wellread: {news}", file=sys.stderr)
