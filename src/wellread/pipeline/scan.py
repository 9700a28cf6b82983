"""The scan: a snapshot of all that each stage depends on and DVC cannot see for itself.

A stage depends on its snapshot and reads its params from it, never from params.yaml. DVC hashes
params after a stage has run, so an edit made meanwhile would be recorded with the old result.
"""

import json
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from wellread.corpus.ingest.listing import BROKEN_LINK, Hashes, Listed, folder_of, list_files
from wellread.corpus.ingest.losses import lost_files, refuse_unplugged
from wellread.corpus.ingest.params import Period, Source
from wellread.corpus.ingest.walk import UNOPENED
from wellread.disk import remove
from wellread.errors import UserError
from wellread.evaluation.exam.inputs import check_exam, exam_files_hash
from wellread.pipeline import layout
from wellread.pipeline.fingerprint import IMPORTS, PACKAGE, Fingerprints
from wellread.pipeline.git import commit_of
from wellread.pipeline.last_scan import Record, last_written, write_scan
from wellread.pipeline.params import Params, load_params

Listing = dict[str, list[Listed]]
Hasher = Callable[[Path], str]

HASHES = layout.CACHE / "hashes.json"


def scan() -> list[str]:
    """Write the snapshots, and return warnings of files that have dropped out of a source."""
    record, hashes, fingerprints = Record(), Hashes(HASHES), Fingerprints(IMPORTS)
    record.watch(layout.PARAMS, Path("stages"), PACKAGE)
    params = load_params()
    _download(params, hashes)
    record.watch(*_places(params))
    listing = _listing(params, hashes)
    check_exam(params.exam, {file.sha256 for file in chain(*listing.values()) if file.reader})
    # Kept apart from the snapshots, so that moving a folder reruns nothing.
    roots = {name: str(folder_of(_root(name, source))) for name, source in params.sources.items()}
    warnings = list(_losses(params, listing, roots))
    snapshots = _with_code(params, listing, record.watching(hashes), fingerprints)
    written = {layout.SCAN / f"{name}.json": _text(each) for name, each in snapshots.items()}
    write_scan(written := written | {layout.ROOTS: _text(roots)})
    hashes.save()
    fingerprints.save()
    _remove_what_is_gone(params, listing)
    record.repeatable &= all(map(_is_lasting, chain(*listing.values())))
    record.save(written, filter(None, (snapshots["base"]["base"], snapshots["base"]["tokenizer"])))
    return warnings


def preview(params: Params) -> dict[str, Any]:
    """The snapshots that a scan would write now. Nothing is written or downloaded."""
    hashes = Hashes(HASHES)
    return _with_code(params, _listing(params, hashes), hashes, Fingerprints(IMPORTS))


def _with_code(
    params: Params, listing: Listing, hashes: Hasher, fingerprints: Fingerprints
) -> dict[str, Any]:
    snapshots = {}
    for name, inputs in _snapshots(params, listing, hashes):
        stage = name.partition("-")[0]
        code = fingerprints.of(Path("stages", f"{stage}.py"), views=stage == "report")
        snapshots[name] = to_jsonable_python({"code": code, **inputs}, by_alias=True)
    return snapshots


def _snapshots(params: Params, listing: Listing, hashes: Hasher) -> Iterator[tuple[str, Any]]:
    sources = list(params.sources)
    weights = {name: source.weight for name, source in params.sources.items()}
    terms = params.scrub.terms_file
    scrub = {"scrub": params.scrub, "terms": terms and hashes(terms)}
    for name, source in params.sources.items():
        period = Period(since=source.since, until=source.until)
        yield f"ingest-{name}", {"ingest": params.ingest, "period": period, "files": listing[name]}
        yield f"clean-{name}", {"clean": params.clean.for_source(name)}
    yield "scrub", scrub
    yield "holdout", {"holdout": params.holdout, "sources": sources, "clean": params.clean, **scrub}
    yield (
        "dedup",
        {
            "dedup": params.dedup,
            "sources": sources,
            "left_out": [name for name in sources if not weights[name]],
            "version": params.holdout.version,
        },
    )
    yield (
        "base",
        {
            "base": _pinned(params.init_from.round),
            "model": params.model if params.init_from.round else None,
            "tokenizer": _pinned(params.tokenizer.round),
        },
    )
    yield "tokenizer", {"tokenizer": params.tokenizer}
    yield "encode", {}
    yield (
        "train",
        {
            "model": params.model,
            "train": params.train,
            "weights": {name: weight for name, weight in weights.items() if weight not in (0, 1)},
        },
    )
    yield "eval", {"sample": params.sample}
    exam_files = exam_files_hash(params.exam, hashes)
    yield "exam", {"exam": params.exam, "exam_files": exam_files, "seeds": params.seeds}
    yield "summary", {"seeds": params.seeds}
    # Every built-in rule is counted in the samples, so switching one changes nothing here.
    own = {name: rule for name, rule in params.clean.active().items() if rule.pattern}
    yield "trace", {"seeds": params.seeds, "own_rules": own}
    templates = sorted(f for f in PACKAGE.glob("views/report*") if f.suffix in (".html", ".css"))
    yield "report", {"templates": list(map(hashes, templates)), **scrub}


def _text(value: dict[str, Any]) -> str:
    """A line for each key: indenting all the way takes ten times as long over a list of files."""
    lines = (f"  {json.dumps(key)}: {json.dumps(inner)}" for key, inner in value.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _places(params: Params) -> Iterator[Path]:
    yield layout.PINS
    for name, source in params.sources.items():
        _root(name, source)  # a wrong path is refused before it is walked
        yield layout.DOWNLOADS / name if source.urls else source.expanded(name)


def _is_lasting(file: Listed) -> bool:
    """Access may be granted, or LibreOffice installed, with no change to the file."""
    return not (UNOPENED in file.reason or "LibreOffice" in file.reason)


def _losses(params: Params, listing: Listing, roots: dict[str, str]) -> Iterator[str]:
    last = {path: json.loads(text) for path, text in last_written().items()}
    for name, now in listing.items():
        if links := [file.path for file in now if file.reason == BROKEN_LINK]:
            yield f"{name}: skipped as a broken link: {_first_of(links)}. Is a drive unplugged?"
        if last.get(layout.ROOTS, {}).get(name) != roots[name]:
            continue
        before = [Listed(*row) for row in last[layout.SCAN / f"ingest-{name}.json"]["files"]]
        if lost := lost_files(before, now, params.sources[name].exclude):
            refuse_unplugged(name, Path(roots[name]), lost, now)
            yield f"{name}: read last time, and gone now: {_first_of(lost)}."


def _first_of(paths: list[str]) -> str:
    return paths[0] + (f" and {len(paths) - 1:,} more" if paths[1:] else "")


def _download(params: Params, hashes: Hashes) -> None:
    for name, source in params.sources.items():
        if source.urls:
            from wellread.corpus.ingest.downloads import download

            download(list(map(str, source.urls)), layout.DOWNLOADS / name, layout.PINS, hashes)


def _listing(params: Params, hashes: Hashes) -> Listing:
    return {name: _list(name, source, hashes) for name, source in params.sources.items()}


def _root(name: str, source: Source) -> Path:
    if source.urls:
        return (layout.DOWNLOADS / name).resolve()
    root = source.locate(name)
    written = [Path.cwd() / folder for folder in ("data", "models", "metrics", layout.CACHE)]
    if root == Path.cwd() or any(root.is_relative_to(folder) for folder in written):
        raise UserError(
            f"sources.{name}.path: wellread writes to {root}, and a source is only ever read. "
            "Move the documents to a folder of their own."
        )
    return root


def _list(name: str, source: Source, hashes: Hashes) -> list[Listed]:
    root = _root(name, source)
    files = list_files(root, source.include, source.exclude, hashes)
    if not any(listed.reader for listed in files):
        first = min(files, key=lambda listed: listed.unwanted, default=None)
        why = f"Of {len(files):,} files, the first: {first.reason}" if first else "It is empty"
        raise UserError(
            f"sources.{name}: {root} has no file to read. {why}. "
            "Check `path`, `include` and `exclude`, or plug in its drive."
        )
    return files


def _pinned(round: str | None) -> dict[str, str] | None:
    return {"round": round, "commit": commit_of(round)} if round else None


def _remove_what_is_gone(params: Params, listing: Listing) -> None:
    """DVC leaves the outputs of a removed source or seed. Earlier rounds stay in its cache."""
    seeds = {layout.of_seed(Path(), seed).name for seed in params.seeds}
    files = {listed.sha256 for listed in chain(*listing.values())}
    gone = [
        *(p for f in layout.PER_SOURCE for p in f.glob("*") if p.name not in params.sources),
        *(p for f in layout.PER_SEED for p in f.glob("seed-*") if p.name not in seeds),
        *(p for p in layout.EXTRACTED.glob("*") if p.name.partition("-")[0] not in files),
    ]
    for path in gone:
        remove(path)
