"""Whether an output is still what was recorded, and still what a run would make."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from wellread.disk import file_hash
from wellread.pipeline.revisions import Missing, Revision
from wellread.provenance.runs import Run
from wellread.provenance.settings import differences, edited_since_run

IGNORED = {".DS_Store", "Thumbs.db"}  # as in .dvcignore
MOST_NAMED = 4


def alterations(run: Run, path: Path) -> list[str]:
    """How the files differ from their recorded hashes. Raises `Missing` if there are none."""
    if content := run.commit and run.tracked(path):
        found = {path: hashlib.md5(content, usedforsecurity=False).hexdigest()}
    else:
        files = Revision(run.name, run.commit).files(path)
        found = {n: file_hash(file, "md5") for n, file in files.items() if n.name not in IGNORED}
    try:
        recorded = run.hashes(path)
    except Missing:  # the cache had the folder's listing
        return []
    return [
        f"{name.as_posix()} {_fault(name in found, name in recorded)}"
        for name in sorted(found.keys() | recorded.keys())
        if found.get(name) != recorded.get(name)
    ]


def _fault(exists: bool, recorded: bool) -> str:
    if not recorded:
        return "was not made by the stage"
    return "does not match its recorded hash" if exists else "is missing"


def changes(run: Run, stage: str) -> Iterator[str]:
    """What has changed since the stage ran, for it or for any stage before it."""
    for name, path in run.broken_links(stage):
        yield f"{name} has not run since {path.as_posix()} was remade"
    snapshots = {name: run.snapshot(name) for name in run.upstream(stage)}
    latest = None if run.commit else _preview()
    for name, (key, then) in snapshots.items():
        now = run.scanned(key) if latest is None else latest.get(key, {})
        if then and json.dumps(then) != json.dumps(now):
            yield f"{name}: {_difference(then, now)}"
    if run.commit and (edited := _edited(run, [s for _, s in snapshots.values()])):
        yield f"{_some(edited)} changed after the run, before it was committed"


def _preview() -> dict[str, Any]:
    from wellread.pipeline.params import load_params
    from wellread.pipeline.scan import preview

    return preview(load_params())


def _difference(then: Mapping[str, Any], now: Mapping[str, Any]) -> str:
    if not now:
        return "it is no longer in params.yaml"
    keys = ("code" if key.startswith("code.hash") else key for key, *_ in differences(then, now))
    named = [key.replace("code.libraries.", "the version of ") for key in keys]
    return f"{_some(named) or 'the order of its settings'} changed"


def _edited(run: Run, snapshots: list[dict[str, Any]]) -> list[str]:
    """The settings that were edited after the run, of those that these snapshots depend on."""
    sections = {"sources", *(key for snapshot in snapshots for key in snapshot)}
    sections |= {"init_from"} if "base" in sections else set()
    return [name for name in edited_since_run(run) if name.partition(".")[0] in sections]


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else ""
    return ", ".join(names[:MOST_NAMED]) + more
