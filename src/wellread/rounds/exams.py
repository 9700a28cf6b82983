"""Exam scores with intervals. As in verdicts.py, the luck of the seeds and the luck of the
questions each give a margin, and the two are added in quadrature.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from wellread.rounds.verdicts import Estimate, Numbers, Verdict, critical_t, seed_margin

Marks = Mapping[str, Numbers]  # for each seed, 1 or 0 for each question

Z = 1.96


class ExamScore(NamedTuple):
    accuracy: float
    accuracy_sd: float | None
    interval: tuple[float, float] | None
    questions: int
    attempts: int
    seen: int
    hash: str


def exam_score(metrics: Mapping[str, Any]) -> ExamScore:
    """From `exam` in metrics/eval.json."""
    interval = accuracy_interval(list(metrics["seeds"].values()), metrics["questions"])
    fields = {**metrics, "interval": interval}
    return ExamScore._make(fields[name] for name in ExamScore._fields)


def accuracy_interval(seeds: Sequence[float], questions: int) -> tuple[float, float] | None:
    """A 95% interval from each seed's share of right answers. One seed has none.

    The questions' part is Wilson's, which still has a width when every answer is right.
    """
    if len(seeds) < 2:
        return None
    share, extra = float(np.mean(seeds)), Z**2 / questions
    centre = (share + extra / 2) / (1 + extra)
    half = math.sqrt(extra * share * (1 - share) + extra**2 / 4) / (1 + extra)
    return _widened(share, (centre - half, centre + half), _mean_margin(np.array(seeds)), least=0)


def estimate_gain(before: Marks, after: Marks) -> Estimate:
    """The difference is in the share of right answers, so here above zero is better."""
    old, new = (np.array([marks[seed] for seed in sorted(marks)]) for marks in (before, after))
    gains = new.mean(0) - old.mean(0)  # (questions,)
    gain = float(gains.mean())
    if min(len(old), len(new)) < 2:
        return Estimate("not_enough_seeds", gain)
    # A seed's two scores often come from one model, or from a model and its fine-tuned self.
    paired = before.keys() == after.keys()
    seeds = _mean_margin((new - old).mean(1)) if paired else seed_margin(old.mean(1), new.mean(1))
    centre, questions = _question_margin(gains)
    low, high = _widened(gain, (centre - questions, centre + questions), seeds, least=-1)
    verdict: Verdict = "better" if low > 0 else "worse" if high < 0 else "no_clear_difference"
    return Estimate(verdict, gain, (low, high), seeds, questions)


def _question_margin(gains: Numbers) -> tuple[float, float]:
    """With one more question won and one lost (Bonett and Price, 2012), so that a few questions
    which all went one way do not pass for certainty.
    """
    padded = np.append(gains, [1, -1])
    error = math.sqrt(padded.var() / len(padded))
    return float(padded.mean()), critical_t(len(gains) - 1) * error


def _mean_margin(values: Numbers) -> float:
    return critical_t(len(values) - 1) * math.sqrt(values.var(ddof=1) / len(values))


def _widened(
    value: float, interval: tuple[float, float], margin: float, least: float
) -> tuple[float, float]:
    below, above = (math.hypot(end - value, margin) for end in interval)
    return max(least, value - below), min(1, value + above)
