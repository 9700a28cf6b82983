import json

import numpy as np
import pytest
from scipy import stats

from tests.rounds.commands import refusal, wellread
from wellread.api import Model, training_texts
from wellread.rounds.exams import accuracy_interval, estimate_gain

PROMPTS = [f"Xylophone {number}. The" for number in range(11)] + ["The"]


def marks(rows, first_seed=1):
    return {f"seed-{n}": np.array(row, float) for n, row in enumerate(rows, first_seed)}


def simulated(random, questions, effect=0.0, related=False):
    """Seeds differ in skill, questions in difficulty, and a change suits some questions."""
    difficulty, suited = random.normal(0, 1.5, questions), random.normal(0, 0.7, questions)
    skills = random.normal(0, 0.4, (2, 3, 1))
    before, after = skills[0] - suited, skills[0 if related else 1] + suited + effect
    shape = 3, questions
    return [marks(random.logistic(size=shape) < each - difficulty) for each in (before, after)]


@pytest.mark.parametrize("questions", [5, 30, 300])
@pytest.mark.parametrize("related", [False, True])
def test_rounds_that_are_alike_seldom_get_a_verdict(questions, related):
    random = np.random.default_rng(0)
    found = [estimate_gain(*simulated(random, questions, 0, related)) for _ in range(400)]
    assert np.mean([each.verdict != "no_clear_difference" for each in found]) <= 0.05


def test_pairing_the_seeds_finds_a_gain_that_their_spread_would_hide():
    before, after = (
        [np.arange(400) < right + gain for right in (80, 200, 320)] for gain in (0, 40)
    )
    assert estimate_gain(marks(before), marks(after))[:2] == ("better", pytest.approx(0.1))
    assert estimate_gain(marks(after), marks(before)).verdict == "worse"
    assert estimate_gain(marks(before), marks(after, 4)).verdict == "no_clear_difference"
    assert estimate_gain(marks(before[:1]), marks(after)).verdict == "not_enough_seeds"


@pytest.mark.parametrize("questions", range(1, 9))
def test_a_clean_sweep_counts_only_when_the_sign_test_agrees(questions):
    found = estimate_gain(marks(np.zeros((3, questions))), marks(np.ones((3, questions))))
    assert (found.verdict == "better") == (stats.binomtest(0, questions).pvalue < 0.05)


@pytest.mark.parametrize("right", [0, 13, 50])
def test_seeds_that_agree_leave_wilsons_interval(right):
    wilson = stats.binomtest(right, 50).proportion_ci(method="wilson")
    assert accuracy_interval([right / 50] * 3, 50) == pytest.approx(tuple(wilson), abs=1e-4)


def test_a_vast_exam_leaves_students_interval():
    seeds = [0.4, 0.45, 0.5]
    student = stats.t.interval(0.95, 2, 0.45, stats.sem(seeds))
    assert accuracy_interval(seeds, 10**9) == pytest.approx(student, abs=1e-3)


def test_an_exam_through_the_pipeline(later):
    def write_exam(answers):
        lines = (json.dumps({"prompt": p, "answer": a}) for p, a in answers.items())
        (later.root / "exam.jsonl").write_text("\n".join(lines))

    # The key is what each model writes, so that both get every question right.
    written = [Model(later.root, seed).write(PROMPTS, " ", temperature=0) for seed in (1, 2)]
    key = dict(zip(PROMPTS, zip(*written, strict=True), strict=True))
    write_exam(key)
    (later.root / "checks.py").write_text("def sound(prompt, attempt): return False")
    later.set({"exam": {"file": "exam.jsonl", "stop": " ", "checker": "checks.py:sound"}})
    assert later.repro() == {"exam", "summary", "report"}
    later.commit("strict")

    write_exam(dict(reversed(key.items())))
    (later.root / "checks.py").write_text("def sound(prompt, attempt): return True")
    assert later.repro() == {"exam", "summary", "report"}
    later.commit("lenient")

    scores = later.json("metrics/eval.json")
    assert (scores["exam"]["accuracy"], scores["exam"]["seen"]) == (1, 1)
    assert any("The " in text for text in training_texts(later.root))
    assert "exam.accuracy" in later.run("dvc", "metrics", "diff", "strict", "lenient")
    assert "Xylophone" not in later.run("git", "log", "--patch", "--all")
    assert "100.0% (76 to 100)  better" in wellread(later, "rounds")
    assert "exam, lenient is better than strict: +100.0" in wellread(
        later, "compare", "strict", "lenient"
    )
    both = wellread(later, "compare", "strict", "--json")
    assert (both["difference"], both["exam"]["verdict"], both["exam"]["gained"]) == (
        0,
        "better",
        12,
    )
    assert "sat no exam" in refusal(later, "compare", "first", "--exam")

    (later.root / "metrics/eval.json").write_text(json.dumps(scores | {"test_hash": "other"}))
    assert "bits per byte cannot be compared" in wellread(later, "compare", "strict")
    assert wellread(later, "compare", "strict", "--json")["verdict"] is None
    assert wellread(later, "compare", "strict", "--json", "--exam")["verdict"] == "better"

    scores["exam"]["hash"] = "other"
    (later.root / "metrics/eval.json").write_text(json.dumps(scores))
    assert "different exams" in refusal(later, "compare", "strict", "--exam")
    assert "different exams" in wellread(later, "compare", "strict")

    (later.root / "exam.jsonl").write_text("prompt,answer")
    output = later.run("dvc", "repro", fails=True)
    assert "exam.jsonl, line 1" in output
    assert "failed to reproduce 'scan'" in output
