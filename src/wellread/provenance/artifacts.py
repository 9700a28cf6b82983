"""What produced an output: its stage, params and code, and the files inside it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.revisions import Missing, Output
from wellread.provenance.holdings import Holding, holdings, in_tokens
from wellread.provenance.runs import Run
from wellread.provenance.staleness import alterations, changes

Status = Literal["current", "stale", "modified", "missing", "unchecked"]

LATER_SOURCES = "The sources below are those of a later run: the one that made it is not in Git."

# A source, a path and a hash. The last two are None where the file is not known.
FileKey = tuple[str, str | None, str | None]


@dataclass(frozen=True)
class FileShare:
    path: str | None
    sha256: str | None
    bytes: int
    share: float
    uses: list[str]


@dataclass(frozen=True)
class SourceShare:
    files: int
    bytes: int
    share: float
    contents: list[FileShare]


@dataclass(frozen=True)
class Step:
    stage: str
    command: str
    params: dict[str, Any]
    code: dict[str, Any]  # a hash of wellread's part, and the versions of its libraries


@dataclass(frozen=True)
class ArtifactAudit(Step):
    artifact: str
    round: str
    md5: str
    status: Status
    problems: list[str]
    sources: dict[str, SourceShare]
    base_rounds: list[str]
    upstream: list[Step]
    tokens: tuple[int, int] | None = None
    made_from: str | None = None  # for an export or a copy, the output behind it


def audit_artifact(run: Run, path: Path, tokens: tuple[int, int] | None = None) -> ArtifactAudit:
    out = recorded(run, path)
    status, problems = _condition(run, out, path)
    maker = run.as_made(out)
    made = maker or run
    held = in_tokens(made, path, *tokens) if tokens else holdings(made, path)
    *upstream, step = (_step(made, stage) for stage in made.upstream(out.stage))
    trained = any(each.use.startswith("training of") for each in held)
    return ArtifactAudit(
        **vars(step),
        artifact=path.as_posix(),
        round=run.name,
        md5=run.md5(path),
        status=status,
        problems=problems if maker else [*problems, LATER_SOURCES],
        sources=shares(held),
        base_rounds=[base.name for base in made.bases()] if trained else [],
        upstream=[each for each in upstream if each.stage != "scan"],
        tokens=tokens,
    )


def recorded(run: Run, path: Path) -> Output:
    out = run.output(path)
    if out and (out.path == path or run.hashes(path)):
        return out
    if not run.outputs:
        raise UserError(f"'{run.name}' has no outputs yet. Run `dvc repro` first.")
    near = run.hashes(out.path) if out else [each.path for each in run.producers(path)]
    names = ", ".join(name.as_posix() for name in list(near)[:4])
    raise UserError(f"{path} is not an output of '{run.name}'. Try {names or layout.CORPUS}.")


def shares(held: Iterable[Holding]) -> dict[str, SourceShare]:
    """Files by size. One that a model read again in fine-tuning counts once."""
    sizes, uses = _by_file(held)
    total, contents = sizes.total() or 1, defaultdict(list)
    for key, size in sizes.most_common():
        contents[key[0]].append(FileShare(*key[1:], size, size / total, uses[key]))
    totals = Counter({name: sum(file.bytes for file in files) for name, files in contents.items()})
    return {
        name: SourceShare(
            sum(bool(file.path) for file in contents[name]), size, size / total, contents[name]
        )
        for name, size in totals.most_common()
        if size
    }


def _by_file(held: Iterable[Holding]) -> tuple[Counter[FileKey], dict[FileKey, list[str]]]:
    paths: dict[tuple[str, str | None], str | None] = {}  # a renamed file keeps its newest name
    by_run: dict[Run, Counter[FileKey]] = defaultdict(Counter)
    uses: dict[FileKey, list[str]] = defaultdict(list)
    for run, source, id, size, use in held:
        path, sha256 = origin[:2] if (origin := run.origin(source, id)) else (None, None)
        key = source, paths.setdefault((source, sha256), path), sha256
        by_run[run][key] += size
        if use not in uses[key]:
            uses[key].append(use)
    largest: Counter[FileKey] = Counter()
    for sizes in by_run.values():
        largest |= sizes
    return largest, uses


def _condition(run: Run, out: Output, path: Path) -> tuple[Status, list[str]]:
    try:
        altered = alterations(run, path)
    except Missing as error:
        return "missing", [str(error)]
    found: list[str] = []
    try:
        found.extend(changes(run, out.stage))
    except (UserError, OSError) as error:
        if not altered and not found:
            return "unchecked", [f"Whether it is stale could not be checked: {error}"]
    return "modified" if altered else "stale" if found else "current", altered + found


def _step(run: Run, stage: str) -> Step:
    _, snapshot = run.snapshot(stage)
    params = {key: value for key, value in snapshot.items() if key not in ("code", "files")}
    return Step(stage, run.stages[stage]["cmd"], params, snapshot.get("code", {}))
