"""What became of each file."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from wellread.corpus.accounts import Account, Ledgers, accounts
from wellread.corpus.holdout.pieces import SPLITS, document_of
from wellread.corpus.ingest.filelist import Origin, first_origins, read_origins
from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.provenance.runs import Run, origins

Status = Literal["kept", "held_out", "duplicate", "skipped"]

# A file of many records has the first of these that any of its records has.
PRECEDENCE: tuple[Status, ...] = ("kept", "held_out", "duplicate", "skipped")


class Fate(NamedTuple):
    status: Status
    reason: str = ""
    twin: tuple[str, str] | None = None  # the source and id of the document that stands for it
    unwanted: bool = False


class FileAudit(NamedTuple):
    source: str
    path: str
    sha256: str | None
    status: Status
    reason: str | None
    duplicate_of: str | None
    duplicate_of_source: str | None
    unwanted: bool  # left out by a pattern, or as a hidden file


def file_names(source: str) -> dict[str, str]:
    """The path, relative to the source, of each of its documents."""
    first = first_origins(read_origins(layout.FILES / source))
    return {id: origin.path for id, origin in first.items()}


def audit_files(run: Run, only: str | None = None) -> Iterator[FileAudit]:
    """Of every source, or of `only` one. After a run that stopped early, as far as it came."""
    if not run.sources:
        raise UserError("No source has been read yet. Run `dvc repro` first.")
    unfinished = "" if run.is_whole("dedup") else "so far: the run has not reached dedup"
    for source in [only] if only else run.sources:
        for (path, sha256), fates in sorted(_fates(run, source).items()):
            status, reason, twin, unwanted = _overall(fates)
            reason = reason or unfinished
            # The locked text outlives its files, so a twin may have no name any more.
            other = run.origin(*twin) if twin else None
            found = other and other.path, twin[0] if twin else None
            yield FileAudit(source, path, sha256, status, reason or None, *found, unwanted)


def accounts_of(run: Run, source: str) -> dict[str, Account]:
    """A source's ledgers added up, leaving out any that tell of an earlier state of it."""
    stages = f"ingest@{source}", f"clean@{source}", f"scrub@{source}", "dedup"
    with tempfile.TemporaryDirectory() as scratch:
        for stage, folder in zip(stages, layout.LEDGERS, strict=True):
            if folder == layout.FILES or run.is_whole(stage):
                run.copy(folder / source, scratch / folder / source)
        return accounts(Ledgers(*(scratch / folder for folder in layout.LEDGERS)), source)


def require_run(*outputs: Path) -> None:
    for output in outputs:
        if not output.exists():
            raise UserError(f"{output} has not been made yet. Run `dvc repro` first.")


def _fates(run: Run, source: str) -> dict[tuple[str, str | None], list[Fate]]:
    listed, account = origins(run, source), accounts_of(run, source)
    first, fates = first_origins(listed), defaultdict(list)
    for origin in listed:
        if not origin.id:
            fate = Fate("skipped", origin.reason, unwanted=origin.unwanted)
        elif first[origin.id] is not origin:
            fate = Fate("duplicate", "the same text as another file", (source, origin.id))
        else:
            fate = _fate(origin, account[origin.id])
        fates[origin.path, origin.sha256].append(fate)
    return fates


def _fate(origin: Origin, account: Account) -> Fate:
    if account.size_after("clean") == 0:
        rule = max(account.entries["clean"], key=lambda entry: entry.removed).reason
        return Fate("skipped", f"nothing was left after the cleaning rule '{rule}'")
    entries = account.entries["dedup"]
    locked = " and ".join(sorted({e.reason for e in entries if e.reason in SPLITS}))
    partly = locked and f"part of it is locked as {locked} text"
    if account.size_after("dedup"):
        return Fate("kept", "; ".join(filter(None, (origin.reason, partly))))
    cause = max(entries, key=lambda entry: entry.removed)
    sealed = sum(entry.removed for entry in entries if entry.reason in SPLITS)
    # Of two editions, the one that lends a chapter to the test is still mostly a duplicate.
    if locked and (cause.reason != "duplicate" or cause.removed < sealed):
        return Fate("held_out", f"locked as {locked} text")
    if not (cause.other_source and cause.other_id):
        return Fate("skipped", "its source has weight 0")
    where = "the locked text" if cause.reason == "overlaps-locked" else "another document"
    reason = f"{cause.overlap or 1:.0%} of {'the rest' if locked else 'it'} is in {where}"
    twin = cause.other_source, document_of(cause.other_id)
    return Fate("duplicate", "; ".join(filter(None, (partly, reason))), twin)


def _overall(fates: list[Fate]) -> Fate:
    if len(fates) == 1:
        return fates[0]
    leading = min(fates, key=lambda fate: PRECEDENCE.index(fate.status))
    tally = Counter(
        f"skipped ({fate.reason})" if fate.status == "skipped" else fate.status.replace("_", " ")
        for fate in fates
    )
    counts = ", ".join(f"{number:,} {what}" for what, number in tally.most_common(8))
    return leading._replace(reason=f"records: {counts}")
