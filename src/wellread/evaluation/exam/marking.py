"""Attempts marked and put to the vote. Reading what the exam stage wrote needs no torch."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from wellread.disk import write_text
from wellread.evaluation.exam.questions import Question, tidy

Problem = Literal["unspellable", "past_context", "no_stop"]


class Attempt(BaseModel):
    text: str  # without the prompt and the stop
    answer: str | None  # None where the pattern finds none
    accepted: bool  # by the checker, if there is one
    correct: bool
    problem: Problem | None


class Marked(BaseModel):
    """One question, as one seed's model answered it."""

    seed: int
    prompt: str
    expected: list[str]
    seen: bool  # the training text has the prompt
    answer: str | None  # the winner of the vote
    correct: bool
    attempts: list[Attempt]


def pick_answer(text: str, pattern: str | None) -> str | None:
    """The last match, since working comes before its result."""
    found = re.findall(pattern, text) if pattern else [text]
    return (tidy(found[-1]) or None) if found else None


def vote(attempts: Iterable[Attempt]) -> str | None:
    """The commonest answer. Of several, it is the one that came first."""
    votes = Counter(attempt.answer for attempt in attempts if attempt.answer)
    return max(votes, key=votes.__getitem__, default=None)


def mark(seed: int, question: Question, seen: bool, attempts: list[Attempt]) -> Marked:
    answer = vote(attempt for attempt in attempts if attempt.accepted)
    return Marked(
        seed=seed,
        prompt=question.prompt,
        expected=list(question.answers),
        seen=seen,
        answer=answer,
        correct=answer in question.answers,
        attempts=attempts,
    )


def write_attempts(path: Path, marked: Sequence[Marked]) -> None:
    """With none it is still one line break, since DVC warns of an empty file."""
    write_text(path, "\n".join(each.model_dump_json() for each in marked) + "\n")


def read_attempts(path: Path) -> list[Marked]:
    """By seed, then in the order of the exam file. With no exam there are none."""
    lines = path.read_bytes().strip().splitlines() if path.is_file() else []
    return list(map(Marked.model_validate_json, lines))
