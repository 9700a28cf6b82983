"""Every round in order, each judged against the one that it grew out of."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wellread.errors import UserError
from wellread.pipeline.git import tag_notes
from wellread.pipeline.revisions import Revision
from wellread.rounds.ancestry import predecessors
from wellread.rounds.changes import Setting, SourceChange, changed_settings, changed_sources
from wellread.rounds.exams import estimate_gain
from wellread.rounds.losses import pair, read_losses
from wellread.rounds.marks import read_marks
from wellread.rounds.round import Round, Summary
from wellread.rounds.verdicts import Estimate, estimate


class Row(NamedTuple):
    summary: Summary
    note: str
    previous: str | None = None
    settings: Sequence[Setting] = ()
    sources: Sequence[SourceChange] = ()
    same_tokenizer: bool | None = None
    same_test: bool | None = None
    estimate: Estimate | None = None
    problem: str | None = None  # why a round with the same test or exam has no estimate
    same_exam: bool | None = None
    exam_estimate: Estimate | None = None


def history(revisions: Sequence[Revision]) -> list[Row]:
    """Needs only Git, apart from the verdicts: they need each round's losses in DVC's cache."""
    rounds, notes, losses = list(map(Round, revisions)), tag_notes(), lru_cache(2)(read_losses)
    rows = [Row(round.summary(), notes.get(round.name, "")) for round in rounds]

    def judged(row: Row, a: Round, b: Round, earlier: Row) -> Row:
        row = row._replace(
            previous=a.name,
            settings=changed_settings(a, b),
            sources=changed_sources(a, b),
            same_tokenizer=earlier.summary.tokenizer_hash == row.summary.tokenizer_hash,
            same_test=a.same_test(b),
            same_exam=a.same_exam(b),
        )
        try:
            if row.same_test:
                row = row._replace(estimate=estimate(pair(losses(a), losses(b))))
            if row.same_exam:
                row = row._replace(exam_estimate=estimate_gain(read_marks(a), read_marks(b)))
        except UserError as error:
            return row._replace(problem=str(error))
        return row

    return [
        row if at is None else judged(row, rounds[at], round, rows[at])
        for row, round, at in zip(rows, rounds, predecessors(revisions), strict=True)
    ]
