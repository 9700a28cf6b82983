"""Two rounds' marks in one exam, compared question by question."""

from typing import NamedTuple

import numpy as np

from wellread.errors import UserError
from wellread.evaluation.summary import rounded
from wellread.pipeline import layout
from wellread.rounds.changes import Setting, changed_settings
from wellread.rounds.exams import ExamScore, Marks, estimate_gain
from wellread.rounds.losses import from_different_runs
from wellread.rounds.round import Round, Summary
from wellread.rounds.verdicts import Estimate


class ExamComparison(NamedTuple):
    estimate: Estimate
    before: Summary
    after: Summary
    gained: int  # questions that more of the seeds now get right
    lost: int
    settings: list[Setting]
    unrun: list[str]  # the rounds whose params.yaml was edited after their run


def compare_exams(a: Round, b: Round) -> ExamComparison:
    """The locked tests may differ, and so may the attempts, the pattern and the checker."""
    if _exam_of(a).hash != _exam_of(b).hash:
        raise UserError(
            f"'{a.name}' and '{b.name}' sat different exams, so their marks cannot be compared. "
            "Give both the same questions and answers: that trains nothing again."
        )
    before, after = read_marks(a), read_marks(b)
    old, new = (np.mean(list(marks.values()), axis=0) for marks in (before, after))
    return ExamComparison(
        estimate_gain(before, after),
        a.summary(),
        b.summary(),
        int((new > old).sum()),
        int((new < old).sum()),
        changed_settings(a, b),
        [round.name for round in (a, b) if round.edited_since_run()],
    )


def read_marks(round: Round) -> Marks:
    round.require_finished()
    stored = round.revision.json(layout.MARKS)
    marks = {seed: np.array(list(row), float) for seed, row in stored["marks"].items()}
    if rounded(stored["metrics"]).get("exam") != round.scores["exam"]:
        raise from_different_runs(layout.MARKS, round)
    return marks


def _exam_of(round: Round) -> ExamScore:
    if not round.exam:
        raise UserError(f"'{round.name}' sat no exam. Set exam.file, and run `dvc repro`.")
    return round.exam
