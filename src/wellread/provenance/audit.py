"""Audit whatever a path names: an output, an export, a source file, or a copy of one of these."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from wellread.corpus.ingest.listing import folder_of
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.disk import file_hash
from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.params import load_params
from wellread.pipeline.revisions import Missing, rounds
from wellread.provenance.artifacts import ArtifactAudit, audit_artifact
from wellread.provenance.dossier import Dossier, dossier
from wellread.provenance.exports import Export, export_at
from wellread.provenance.runs import Run, origins

MOST_CHOICES = 3
OTHER_WEIGHTS = (
    "Its weights are not those of the model that its card names: they were quantised, trained "
    "further or damaged. What follows is true of that model."
)


def audit(
    run: Run, target: Path, tokens: tuple[int, int] | None = None
) -> tuple[Run, ArtifactAudit | Dossier]:
    """The audit, and the run that it tells of: another one, if `run` does not know the path."""
    inside = _in_workspace(target)
    if not run.outputs or run.producers(inside) or tokens:
        return run, audit_artifact(run, inside, tokens)
    every = [*map(Run.of, rounds()), Run()]
    newest_first = list(dict.fromkeys([run, *reversed(every)]))
    if found := _source_file(newest_first, target):
        file = dossier(*found, every, Scrubber(load_params().scrub))
        edited = bool(file.sha256) and target.is_file() and file_hash(target) != file.sha256
        return found[0], replace(file, edited_since=edited)
    if not target.exists():
        hint = _nearest(run, inside) or "`wellread audit --files` lists the files."
        raise UserError(f"{target} is neither an output nor a file that a round has listed. {hint}")
    return _copy_of_output(newest_first, target)


def _in_workspace(target: Path) -> Path:
    """Links are not followed inside it, since DVC may link an output to its cache."""
    for path in (Path(os.path.normpath(target.absolute())), target.resolve()):
        if path.is_relative_to(Path.cwd()):
            return path.relative_to(Path.cwd())
    return target


def _source_file(runs: Sequence[Run], target: Path) -> tuple[Run, str, str] | None:
    """By its place in a source if it has one, and else by its content."""
    names, sha256 = set(map(_folded, _names(target))), target.is_file() and file_hash(target)
    for run in runs:
        listed = {(s, o.path): o.sha256 for s in run.sources for o in origins(run, s)}
        named = [key for key in listed if _folded("/".join(key)) in names]
        bare = [key for key in listed if not target.exists() and _ends_in(key[1], target)]
        if not named and len(bare) > 1:
            choices = " or ".join(map("/".join, bare[:MOST_CHOICES]))
            raise UserError(f"{len(bare):,} files are called {target}. Name one, as {choices}.")
        if found := named or bare or [key for key in listed if listed[key] == sha256]:
            return run, *found[0]
    return None


def _ends_in(path: str, target: Path) -> bool:
    return _folded(f"/{path}").endswith(_folded(f"/{target.as_posix()}"))


def _nearest(run: Run, target: Path) -> str | None:
    names = [out.path.as_posix() for out in run.outputs]
    names += {f"{source}/{o.path}" for source in run.sources for o in origins(run, source)}
    found = get_close_matches(target.as_posix(), names, n=1, cutoff=0.7)
    return f"Did you mean {found[0]}?" if found else None


def _names(target: Path) -> Iterator[str]:
    """The ways in which a path could be written as SOURCE/PATH."""
    yield target.as_posix()
    path = target.parent.resolve() / target.name
    for name, source in load_params().sources.items():
        with suppress(UserError):  # its drive may be unplugged
            if source.path and path.is_relative_to(root := folder_of(source.locate(name))):
                yield f"{name}/{path.relative_to(root).as_posix()}"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # macOS stores accents apart from their letters


def _copy_of_output(runs: Sequence[Run], target: Path) -> tuple[Run, ArtifactAudit]:
    export = export_at(target)
    maker, output = _original(runs, target, export)
    found = replace(
        audit_artifact(maker, output), artifact=str(target), made_from=output.as_posix()
    )
    if export and found.status != "missing" and not export.holds(maker.file(output)):
        return maker, replace(found, status="modified", problems=[OTHER_WEIGHTS, *found.problems])
    return maker, found


def _original(runs: Sequence[Run], target: Path, export: Export | None) -> tuple[Run, Path]:
    """The output that an export says it was made from, or that a file is a copy of."""
    md5 = export.md5 if export else target.is_file() and file_hash(target, "md5")
    for run in runs:
        for out in (out for out in run.outputs if out.path != layout.BASE):  # itself a copy
            with suppress(Missing):
                if name := next((n for n, h in run.hashes(out.path).items() if h == md5), None):
                    return run, name
    if export:
        raise UserError(
            f"{target} was exported from a model that neither the workspace nor any round has. "
            "Its data card says what that model read."
        )
    if target.is_dir():
        raise UserError(
            f"{target} is a folder, and not an output or an export. "
            "Name a file in it, or see what became of them all with `wellread audit --files`."
        )
    raise UserError(
        f"No round has listed or made {target}. If it is new in a source, run `dvc repro` first."
    )
