"""The workspace as it was in any round, read without checking it out.

Git gives dvc.lock, and dvc.lock names the files in DVC's cache. DVC's own `DVCFileSystem` does
the same, but takes over a tenth of a second for each revision and writes an index as it goes.
"""

import json
import shlex
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from wellread.disk import read_json
from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.git import commit_of, files_at, tagged_commits
from wellread.pipeline.repair import DVC_CACHE, is_sound
from wellread.pipeline.repair import DVC_LOCK as DVC_LOCK

WORKSPACE = "workspace"  # DVC's name too, as in `dvc metrics diff first workspace`

# Asked of Git all at once, as starting it costs more than the files do.
USUAL = (DVC_LOCK, layout.CORPUS_METRICS, layout.TRAIN_METRICS, layout.EVAL_METRICS)

# Reads dvc.lock twenty times as fast as ruamel.yaml, and leaves every value a string.
LOCK_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Missing(UserError):
    """A revision never had the file, or DVC's cache no longer does."""


class Output(NamedTuple):
    """A stage's output, as dvc.lock records it. A folder's `md5` ends in ".dir"."""

    stage: str
    path: Path
    md5: str
    size: int


@dataclass(frozen=True)
class Revision:
    """A commit or, with none, the files in the workspace now."""

    name: str = WORKSPACE
    commit: str | None = None

    def tracked(self, path: Path) -> bytes | None:
        """A file that Git keeps, or None if this revision lacks it."""
        if self.commit:
            return (self._usual if path in USUAL else files_at(self.commit, path))[path]
        return path.read_bytes() if path.is_file() else None

    def read(self, path: Path) -> bytes:
        """Any file, whether Git or DVC keeps it."""
        content = self.tracked(path)
        return self.file(path).read_bytes() if content is None else content

    def json(self, path: Path) -> Any:
        try:
            return json.loads(self.read(path))
        except ValueError:
            raise UserError(f"{path} of '{self.name}' is damaged: it is not JSON.") from None

    def file(self, path: Path) -> Path:
        """Where one file that DVC keeps is on this disk. It must only be read."""
        return self.files(path)[path]

    def files(self, path: Path) -> dict[Path, Path]:
        """Each of DVC's files at or under a path, in order, and where it is on this disk."""
        found = self.cached(path) if self.commit else _on_disk(path)
        if not found:
            raise Missing(f"'{self.name}' has no {path}. {self._how_to_make()}")
        return dict(sorted(found.items()))

    def copy(self, path: Path, to: Path) -> Path:
        """Copy one of DVC's files or folders, for code that finds its files by name."""
        for name, stored in self.files(path).items():
            target = to / name.relative_to(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(stored, target)
        return to

    @cached_property
    def stages(self) -> dict[str, Any]:
        """dvc.lock's entries by stage. Those of a removed source or seed stay in it."""
        try:
            return dict(yaml.load(self.tracked(DVC_LOCK) or "stages: {}", LOCK_LOADER)["stages"])
        except (yaml.YAMLError, KeyError, TypeError, ValueError):
            raise UserError(
                f"{DVC_LOCK} of '{self.name}' is damaged, perhaps by a merge. "
                "Delete it and run `dvc repro`, which reuses what it has made before."
            ) from None

    @cached_property
    def outputs(self) -> list[Output]:
        return [
            Output(stage, Path(out["path"]), out["md5"], int(out.get("size") or 0))
            for stage, entry in self.stages.items()
            for out in entry.get("outs", ())
        ]

    def output(self, path: Path) -> Output | None:
        """The output that is this path, or holds it."""
        return next((out for out in self.outputs if _is_within(path, out.path)), None)

    def hashes(self, path: Path) -> dict[Path, str]:
        """The MD5 that dvc.lock gives each file at or under a path."""
        hashes: dict[Path, str] = {}
        for out in self.outputs:
            if _is_within(path, out.path) or _is_within(out.path, path):
                hashes |= self._listing(out)
        return {name: md5 for name, md5 in hashes.items() if _is_within(name, path)}

    @cached_property
    def _usual(self) -> dict[Path, bytes | None]:
        return files_at(str(self.commit), *USUAL)

    def cached(self, path: Path) -> dict[Path, Path]:
        return {name: self.stored(md5, path) for name, md5 in self.hashes(path).items()}

    def _listing(self, out: Output) -> dict[Path, str]:
        if not out.md5.endswith(".dir"):
            return {out.path: out.md5}
        listing = read_json(self.stored(out.md5, out.path))
        return {out.path / entry["relpath"]: entry["md5"] for entry in listing}

    def stored(self, md5: str, path: Path) -> Path:
        name = Path("files", "md5", md5[:2], md5[2:])
        found = DVC_CACHE / name if (DVC_CACHE / name).is_file() else cache_folder() / name
        if not found.is_file():
            fault = "is not in DVC's cache: `dvc gc` removed it, or it was never fetched"
        elif not is_sound(found):
            fault = f"is damaged in DVC's cache. Delete {found}"
        else:
            return found
        raise Missing(
            f"{path} of round '{self.name}' {fault}.\n"
            f"Run `dvc fetch --all-tags` if it was pushed. {self._how_to_make()}"
        )

    def _how_to_make(self) -> str:
        if not self.commit:
            return "Run `dvc repro` first."
        return (
            f"To rebuild it, run `git checkout {shlex.quote(self.name)}`, `dvc repro`, "
            "`git restore dvc.lock metrics`, `git checkout -` and `dvc checkout`."
        )


def revision(name: str) -> Revision:
    """A tag, a branch, a commit or "workspace"."""
    return Revision() if name == WORKSPACE else Revision(name, commit_of(name))


def rounds() -> list[Revision]:
    """The tags that have a score, oldest first."""
    tags = (Revision(name, commit) for name, commit in tagged_commits())
    return [tag for tag in tags if tag.tracked(DVC_LOCK) and tag.tracked(layout.EVAL_METRICS)]


def _on_disk(path: Path) -> dict[Path, Path]:
    return {file: file for file in (path, *path.rglob("*")) if file.is_file()}


def _is_within(path: Path, folder: Path) -> bool:
    """`Path.is_relative_to`, at a tenth of the cost."""
    return path.parts[: len(folder.parts)] == folder.parts


def cache_folder() -> Path:
    """Where `dvc cache dir` has moved the cache to, if it has."""
    from dvc.config import Config

    return Path(Config.from_cwd()["cache"].get("dir", DVC_CACHE))
