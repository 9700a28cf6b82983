"""Which rounds' models have read a file, in any of its versions and under any of its names."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Literal

from wellread.corpus.holdout.pieces import SPLITS, document_of
from wellread.corpus.ledger import Entry
from wellread.pipeline import layout
from wellread.pipeline.revisions import Missing, Output
from wellread.provenance.runs import Run, origins
from wellread.tokens.encoding import Span

Answer = Literal["read", "read_a_copy", "inherited", "held_out", "not_read", "absent", "unknown"]

READ: tuple[Answer, ...] = ("read", "read_a_copy")


@dataclass(frozen=True)
class Reading:
    round: str
    answer: Answer
    base: str | None = None  # the round that the answer comes from, if the model was fine-tuned


def readings(runs: Sequence[Run], source: str, path: str, sha256: str | None) -> list[Reading]:
    """A workspace that has not been trained yet is left out."""
    trained = {run: run.as_made(model) for run in runs if (model := _first_model(run))}
    bases = {made: made.bases() for made in trained.values() if made}
    known = list(dict.fromkeys(chain(runs, bases, *bases.values())))
    ids = _versions(known, source, path, sha256)
    copies = {copy for run in known for copy in _copies(run, ids)}
    answer = cache(lambda run: _answer(run, ids, copies))

    def reading(run: Run, made: Run | None) -> Reading:
        if not made or answer(made) in READ:
            return Reading(run.name, answer(made) if made else "unknown")
        if base := next((base for base in bases[made] if answer(base) in READ), None):
            return Reading(run.name, "inherited", base.name)
        if base := next((base for base in bases[made] if answer(base) == "unknown"), None):
            return Reading(run.name, "unknown", base.name)
        if answer(made) != "absent":
            return Reading(run.name, answer(made))
        listed = any(o.id in ids for name in run.sources for o in origins(run, name))
        return Reading(run.name, "not_read" if listed else "absent")

    return [reading(run, made) for run, made in trained.items()]


def _first_model(run: Run) -> Output | None:
    return run.output(layout.of_seed(layout.MODELS, run.seeds[0])) if run.seeds else None


def _versions(runs: Sequence[Run], source: str, path: str, sha256: str | None) -> set[str]:
    """The documents of every file that has had this one's path or content, and so on from those."""
    rows = {
        ((name, origin.path), origin.sha256, origin.id)
        for run in runs
        for name in run.sources
        for origin in origins(run, name)
        if origin.id
    }
    marks: set[object] = {(source, path), sha256}
    while more := {m for row in rows if not marks.isdisjoint(row[:2]) for m in row[:2]} - marks:
        marks |= more
    return {id for name, _, id in rows if name in marks}


def _copies(run: Run, ids: set[str]) -> set[str]:
    """Documents that dedup took for the same text, whichever of the two it kept."""
    pairs = ({id, holder} for id, holder, whole in _overlaps(run) if whole)
    return {id for pair in pairs if pair & ids for id in pair}


def _overlaps(run: Run) -> Iterator[tuple[str, str, bool]]:
    """A document that lost text, the one that kept it, and whether that was all of it."""
    with suppress(Missing):
        for entry in run.rows(layout.DEDUP_LEDGER, Entry):
            if entry.other_id:
                yield entry.id, document_of(entry.other_id), entry.block is None


def _answer(run: Run, ids: set[str], copies: set[str]) -> Answer:
    try:
        trained, *locked = (_encoded(run, split) for split in ("train", *SPLITS))
    except Missing:
        return "unknown"
    if trained & ids:
        return "read"
    if not all(origins(run, source) for source in run.sources):
        return "unknown"
    if trained & (copies | {holder for id, holder, _ in _overlaps(run) if id in ids}):
        return "read_a_copy"
    return "held_out" if any(split & ids for split in locked) else "absent"


def _encoded(run: Run, split: str) -> set[str]:
    spans = run.rows(layout.ENCODE_LEDGER / f"{split}.parquet", Span)
    return {document_of(span.id) for span in spans}
