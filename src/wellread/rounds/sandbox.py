"""A second copy of the workspace, in which to run experiments and leave the first alone.

It shares DVC's cache, and so the run cache. `dvc exp run --temp` would do that too, but its copy
has no tags for `init_from`, breaks relative source paths and loses an interrupted training run.
"""

import os
import secrets
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dvc.utils.fs import remove  # also Git's read-only files, which Windows protects

from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.dvc import dvc, stale_stages
from wellread.pipeline.fingerprint import IMPORTS
from wellread.pipeline.git import git, identity
from wellread.pipeline.params import Params
from wellread.pipeline.revisions import cache_folder
from wellread.pipeline.scan import HASHES
from wellread.pipeline.workspace import round_trip
from wellread.rounds.recording import own_files

SANDBOXES = layout.CACHE / "sandbox"

Edit = Callable[[Any], None]


class Sandbox:
    def __init__(self, params: Params) -> None:
        """Copy the workspace as it is now, and take over an interrupted sandbox's checkpoints."""
        self._params, self._text = params, layout.PARAMS.read_bytes()
        terms = params.scrub.terms_file
        private = [file for file in (terms, *params.exam.files) if file and not file.is_absolute()]
        # A new name each time, in case a killed command has left DVC running in the last one.
        # It is deep enough for a copy of the terms to be found by the same relative path.
        home = SANDBOXES / secrets.token_hex(4)
        self._top = home.joinpath(*("in" for p in private for part in p.parts if part == ".."))
        self.root = self._top / git("rev-parse", "--show-prefix")
        origin = git("rev-parse", "--show-toplevel")
        git("clone", "--quiet", "--shared", *identity(), "--", origin, str(self._top))
        for file in filter(Path.is_file, (*map(Path, own_files()), HASHES, IMPORTS, *private)):
            (self.root / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, self.root / file)
        for earlier in set(SANDBOXES.iterdir()) - {home}:
            self._take_over(earlier)
        dvc("cache", "dir", "--local", str(cache_folder().resolve()), folder=self.root)
        dvc("checkout", "--force", "--allow-missing", folder=self.root)

    def stale_stages(self) -> list[str]:
        self._write(self._relocate)
        return stale_stages(self.root)

    def experiment(self, name: str, edit: Edit) -> None:
        """Run with edited params, and add the result to the workspace's experiments."""
        self._write(edit, self._relocate)
        try:
            dvc("repro", folder=self.root, quiet=False)
        except UserError:
            return  # too little text was left, say: DVC has shown why, and the next may still work
        self._write(edit)  # so that `dvc exp show` and `dvc exp apply` see only the edit
        git("add", "--force", "--", *own_files(self.root), folder=self.root)
        dvc("exp", "save", "--force", "--name", name, folder=self.root)
        ref = git("for-each-ref", "--format=%(refname)", f"refs/exps/*/*/{name}", folder=self.root)
        git("fetch", "--quiet", "--no-tags", str(self._top.resolve()), f"+{ref}:{ref}")

    def discard(self) -> None:
        remove(SANDBOXES)

    def _take_over(self, earlier: Path) -> None:
        for checkpoints in list(earlier.rglob(layout.RESUME.as_posix())):
            shutil.copytree(checkpoints, self.root / layout.RESUME, dirs_exist_ok=True)
        remove(earlier)

    def _write(self, *edits: Edit) -> None:
        raw = round_trip().load(self._text)
        for edit in edits:
            edit(raw)
        round_trip().dump(raw, self.root / layout.PARAMS)

    def _relocate(self, raw: Any) -> None:
        """Point at the same files from here. A source's place is in no stage's snapshot."""
        for name, source in self._params.sources.items():
            given = Path(os.path.expandvars(source.path or layout.DOWNLOADS / name)).expanduser()
            if not (source.package or given.is_absolute()):
                place = os.path.relpath(given.resolve(), self.root.resolve())
                set_source(raw, name, path=place, urls=[])


def set_source(raw: Any, name: str, **settings: object) -> None:
    """A source may be written as its path alone, or share its settings through a YAML alias."""
    source = raw["sources"][name]
    raw["sources"][name] = {**({"path": source} if isinstance(source, str) else source), **settings}
