"""The measurements, as the Markdown tables of README.md."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import starmap
from statistics import fmean

import sums
from choosers import model_lines
from desk import Desk

from wellread.api import Model, accuracy_interval

CHANGES = [
    ("answers", "steps"),
    ("brief", "vote-8"),
    ("brief", "checked-1"),
    ("checked-1", "checked-2"),
    ("checked-2", "checked-4"),
    ("checked-4", "checked-8"),
    ("brief", "checked-8"),
    ("vote-8", "checked-8"),
    ("brief", "own-attempts"),
    ("brief", "more-steps"),
    ("more-steps", "own-attempts"),
]
TINY_CONTEXT = 6  # characters: half of a problem

Run = Callable[..., str]  # runs a command in the workspace, and gives its output


def of_rounds(wellread: Run, git: Run) -> str:
    def row(name: str, interval: Sequence[float]) -> list[str]:
        exam = json.loads(git("show", f"{name}:metrics/eval.json"))["exam"]
        seeds = ", ".join(f"{100 * share:.0f}" for share in exam["seeds"].values())
        unchecked = f"{100 * exam['vote_unchecked']:.1f}" if name.startswith("checked") else ""
        return [name, _share(exam["accuracy"], interval), seeds, unchecked]

    rounds = json.loads(wellread("rounds", "--json"))
    rows = (row(each["name"], each["exam"]["interval"]) for each in rounds)
    return _markdown(["Round", "Right, %", "By seed", "Without the checker"], rows)


def of_changes(wellread: Run) -> str:
    def row(before: str, after: str) -> list[str]:
        found = json.loads(wellread("compare", before, after, "--exam", "--json"))
        gain = _share(found["difference"], found["interval"], "+")
        return [before, after, gain, found["verdict"].replace("_", " ")]

    return _markdown(["From", "To", "Change, points", "Verdict"], starmap(row, CHANGES))


def of_loop(models: Sequence[Model], exam: Sequence[sums.Problem]) -> str:
    def row(context: int) -> list[str]:
        sat = [_sit(model, exam, context) for model in models]
        right = [_right(desks, exam) for desks in sat]
        lost = fmean(bool(desk.goal_lost_at) for desks in sat for desk in desks)
        score = _share(fmean(right), accuracy_interval(right, len(exam)))
        return [str(context), score, f"{100 * lost:.0f}"]

    rows = map(row, (models[0].context, TINY_CONTEXT))
    return _markdown(["Characters in view", "Right, %", "Lost the goal, %"], rows)


def _sit(model: Model, problems: Sequence[sums.Problem], context: int) -> list[Desk]:
    """The tool loop for many tasks at once, since a batch is far quicker."""
    desks = [Desk(sums.prompt(problem), context) for problem in problems]
    while busy := [desk for desk in desks if not desk.over]:
        for desk, line in zip(busy, model_lines(model, [d.view for d in busy]), strict=True):
            desk.take(line)
    return desks


def _right(desks: Sequence[Desk], problems: Sequence[sums.Problem]) -> float:
    return fmean(desk.answer == str(sum(p)) for desk, p in zip(desks, problems, strict=True))


def _share(value: float, interval: Sequence[float] | None, sign: str = "") -> str:
    shown, *ends = (f"{100 * each:{sign}.1f}" for each in (value, *(interval or ())))
    return f"{shown} ({' to '.join(ends) or 'one seed'})"


def _markdown(headings: list[str], rows: Iterable[list[str]]) -> str:
    table = [headings, ["---"] * len(headings), *rows]
    return "".join(f"\n| {' | '.join(cells)} |" for cells in table)
