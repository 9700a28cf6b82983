"""An exam in numbers alone, which may be shared where its text may not."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, get_args

from wellread.disk import read_json, write_json
from wellread.evaluation.exam.marking import Marked, Problem, vote
from wellread.evaluation.exam.questions import Question, exam_hash


def write_marks(path: Path, marked: Sequence[Marked]) -> None:
    """The metrics, and each seed's 1 or 0 for every question. With no exam, nothing."""
    marks = {seed: "".join(map(str, row)) for seed, row in _by_seed(marked).items()}
    write_json(path, {"metrics": {"exam": _metrics(marked)} if marked else {}, "marks": marks})


def exam_metrics(path: Path) -> dict[str, Any]:
    """What the exam adds to metrics/eval.json."""
    return dict(read_json(path)["metrics"]) if path.is_file() else {}


def _by_seed(marked: Sequence[Marked]) -> dict[str, list[int]]:
    """In the order of the prompts, so that rounds pair up even if the file was shuffled."""
    rows = defaultdict(list)
    for each in sorted(marked, key=lambda each: each.prompt):
        rows[f"seed-{each.seed}"].append(int(each.correct))
    return rows


def _metrics(marked: Sequence[Marked]) -> dict[str, Any]:
    seeds = {seed: fmean(row) for seed, row in _by_seed(marked).items()}
    questions = [each for each in marked if each.seed == marked[0].seed]
    attempts = [attempt for each in marked for attempt in each.attempts]
    unseen = [each.correct for each in marked if not each.seen]
    return {
        "accuracy": fmean(seeds.values()),
        "accuracy_sd": stdev(seeds.values()) if len(seeds) > 1 else None,
        "questions": len(questions),
        "attempts": len(marked[0].attempts),
        "hash": exam_hash([Question(each.prompt, tuple(each.expected)) for each in questions]),
        "seen": sum(each.seen for each in questions),
        "accuracy_unseen": fmean(unseen) if unseen else None,
        "answered": fmean(each.answer is not None for each in marked),
        "one_attempt": fmean(attempt.correct for attempt in attempts),
        "vote_unchecked": fmean(vote(each.attempts) in each.expected for each in marked),
        "any_attempt": fmean(any(a.correct for a in each.attempts) for each in marked),
        "problems": {
            kind: fmean(a.problem == kind for a in attempts) for kind in get_args(Problem)
        },
        "seeds": seeds,
    }
