"""A run as dvc.lock records it: which stage made what, from what, and under which snapshot."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

from wellread.corpus.holdout.pieces import document_of
from wellread.corpus.ingest.filelist import NAME, Origin, first_origins
from wellread.corpus.tables import Row, read_rows
from wellread.disk import read_json
from wellread.pipeline import layout
from wellread.pipeline.git import git
from wellread.pipeline.revisions import DVC_LOCK, Missing, Output, Revision

MOST_COMMITS = 50  # searched for the run that made a stale output


class Run(Revision):
    """Even for the workspace it reads DVC's cache, since a file on disk may have changed since."""

    @classmethod
    def of(cls, revision: Revision) -> Self:
        return cls(revision.name, revision.commit)

    def files(self, path: Path) -> dict[Path, Path]:
        with suppress(Missing):
            if found := self.cached(path):
                return dict(sorted(found.items()))
        return super().files(path)

    def rows(self, path: Path, row_type: type[Row]) -> Iterator[Row]:
        for table in self.files(path).values():
            yield from read_rows(table, row_type)

    def hashes(self, path: Path) -> dict[Path, str]:
        if self.output(path):
            return super().hashes(path)
        return {n: md5 for out in self.producers(path) for n, md5 in self.hashes(out.path).items()}

    def md5(self, path: Path) -> str:
        """What DVC would record for a path: a folder's hash is that of its listing."""
        if (out := self.output(path)) and out.path == path:
            return out.md5
        if path in (hashes := self.hashes(path)):
            return hashes[path]
        rows = sorted((name.relative_to(path).as_posix(), md5) for name, md5 in hashes.items())
        listing = json.dumps([{"md5": md5, "relpath": name} for name, md5 in rows])
        return f"{hashlib.md5(listing.encode(), usedforsecurity=False).hexdigest()}.dir"

    def scanned(self, name: str) -> dict[str, Any]:
        """A snapshot as the last scan wrote it, or nothing if it never left another machine."""
        with suppress(Missing):
            return dict(read_json(self.file(layout.SCAN / f"{name}.json")))
        return {}

    def snapshot(self, stage: str) -> tuple[str, dict[str, Any]]:
        """The name and content of the snapshot that a stage really ran under."""
        for path, md5 in self.deps(stage).items():
            if path.parent == layout.SCAN:
                with suppress(Missing):
                    return path.stem, read_json(self.stored(md5, path))
        return "", {}

    @cached_property
    def sources(self) -> list[str]:
        return list(self.scanned("dedup").get("sources") or self._listed(layout.CORPUS_METRICS))

    @cached_property
    def seeds(self) -> list[str]:
        scored = (name.removeprefix("seed-") for name in self._listed(layout.EVAL_METRICS, "seeds"))
        return list(map(str, self.scanned("summary").get("seeds") or scored))

    def origin(self, source: str, id: str) -> Origin | None:
        """The file that a document, or a locked piece of it, is credited to."""
        return self._first_origins(source).get(document_of(id))

    @cached_property
    def _first_origins(self) -> Callable[[str], dict[str, Origin]]:
        return cache(lambda source: first_origins(origins(self, source)))

    def deps(self, stage: str) -> dict[Path, str]:
        return {Path(dep["path"]): dep["md5"] for dep in self.stages[stage].get("deps", ())}

    def producers(self, path: Path) -> list[Output]:
        """The outputs that hold a path or lie in it, but not those of a removed source or seed."""
        if out := self.output(path):
            return [out]
        inside = (out for out in self.outputs if out.path.parts[: len(path.parts)] == path.parts)
        return [out for out in inside if self._is_live(out.stage)]

    def upstream(self, stage: str) -> list[str]:
        """Every stage that leads to this one, in the order of running, and then itself."""
        order: dict[str, None] = {}

        def visit(name: str) -> None:
            if name not in order:
                for dep in self.deps(name):
                    for out in self.producers(dep):
                        visit(out.stage)
                order[name] = None

        visit(stage)
        return list(order)

    def remade_inputs(self, stage: str) -> Iterator[tuple[str, Path]]:
        """Each stage on the way to this one with an input that has changed since it ran."""
        for name in self.upstream(stage):
            for path, md5 in self.deps(name).items():
                with suppress(Missing):
                    if self.md5(path) != md5:
                        yield name, path

    def broken_links(self, stage: str) -> Iterator[tuple[str, Path]]:
        """Those that are not snapshots: a new one alone leaves the stage's records true."""
        return (link for link in self.remade_inputs(stage) if link[1].parent != layout.SCAN)

    def is_whole(self, stage: str) -> bool:
        return stage in self.stages and not any(self.broken_links(stage))

    def as_made(self, out: Output) -> "Run | None":
        """The run whose records describe an output: this one, unless it went on without it."""
        if self.is_whole(out.stage):
            return self
        log = "log", f"--max-count={MOST_COMMITS}", "--format=%H", self.commit or "HEAD"
        earlier = (Run(commit[:8], commit) for commit in git(*log, "--", str(DVC_LOCK)).split())
        return next(
            (run for run in earlier if out in run.outputs and run.is_whole(out.stage)), None
        )

    def bases(self) -> list["Run"]:
        """The rounds that this one's models were fine-tuned from, the nearest first."""
        from wellread.pipeline.base import lineage  # slow to import, and `trace` does without

        with suppress(Missing):
            return list(map(Run.of, lineage(self)[1:]))
        return []

    def _is_live(self, stage: str) -> bool:
        return stage.partition("@")[2] in ("", *self.sources, *self.seeds)

    def _listed(self, metrics: Path, key: str = "sources") -> list[str]:
        return list(self.json(metrics)[key]) if self.tracked(metrics) else []


def origins(revision: Revision, source: str) -> tuple[Origin, ...]:
    """A source's list of files. It is never pushed, so a colleague's clone has none."""
    with suppress(Missing):
        file = revision.file(layout.FILES / source / NAME).absolute()
        return _read_once(file, file.stat().st_mtime_ns)
    return ()


@lru_cache(maxsize=16)
def _read_once(file: Path, modified: int) -> tuple[Origin, ...]:
    """Most rounds share their file lists."""
    return tuple(read_rows(file, Origin))
