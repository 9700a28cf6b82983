import random
import sys
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "arithmetic"
with patch.object(sys, "path", [str(EXAMPLE), *sys.path]):
    calculator, checker, choosers, desk, loop, run, sums = map(
        import_module, ["calculator", "checker", "choosers", "desk", "loop", "run", "sums"]
    )

GOAL = "[sacks in barn and mill]"


def test_no_text_has_an_exam_problem_in_either_order():
    written = [*map(sums.answer_only, run.TRAINING), *map(sums.worked, run.TRAINING)]
    runs = [
        word.strip("[]").split("+") for word in " ".join(written + run.calculator_text()).split()
    ]
    added = {frozenset(words[at : at + 2]) for words in runs for at in range(len(words) - 1)}
    assert not added & {frozenset(map(str, problem)) for problem in run.EXAM}
    assert len(added) > len(run.TRAINING)
    assert sums.pairs_in("calc 1+22+3") == {(1, 22), (22, 1), (22, 3), (3, 22)}


def test_the_three_ways_of_writing():
    assert sums.answer_only((907, 95)) == "[907+95] 1002"
    assert sums.worked((347, 985)) == "[347+985] 7+5+0=12 4+8+1=13 3+9+1=13 so 1332"
    assert sums.with_calculator((2, 4)) == "[2+4]\ncalc 2+4\n=6\nanswer 6"


def test_the_checker_accepts_sound_steps_and_no_slip_in_them():
    for problem in [*run.EXAM[:20], (100, 100), (999, 999)]:
        prompt = sums.prompt(problem)
        text = sums.worked(problem).removeprefix(prompt)
        assert checker.steps_are_sound(prompt, text)
        slips = {
            text[:at] + new + text[at + 1 :] for at in range(len(text)) for new in ("", *"019")
        }
        assert not [slip for slip in slips - {text} if checker.steps_are_sound(prompt, slip)]
    assert not checker.steps_are_sound("[100+200]", " 0+0+0=0 0+0+0=0 1+3+0=4 so 400")
    assert not checker.steps_are_sound("[100+200]", " so 300")


def expression(draw, depth):
    if not depth or draw.random() < 0.2:
        return draw.choice(["", "-"]) + f"#{draw.randint(1, 99)}~"
    joined = expression(draw, depth - 1) + draw.choice("+-*/") + expression(draw, depth - 1)
    return draw.choice(["{}", "( {} )"]).format(joined)


def test_the_calculator_agrees_with_python():
    for text in (expression(random.Random(seed), 3) for seed in range(200)):
        expected = eval(text.replace("#", "F(").replace("~", ")"), {"F": Fraction})
        assert calculator.calculate(text.replace("#", "").replace("~", "")) == str(expected)
    assert calculator.calculate("0.1+0.2") == "3/10"
    assert calculator.calculate("(" * 99 + "1" + ")" * 99) == "1"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "a number, found the end"),
        ("len('a')", "a number, found 'l'"),
        ("9**9", r"a number, found '\*'"),
        ("1e999999", "the end, found 'e'"),
        ("(1", r"'\)', found the end"),
        ("1 2", "the end, found '2'"),
        ("1/(2-2)", "division by zero"),
        ("(" * 200, "a number, found the end"),
        ("1" * 201, "more than 200"),
    ],
)
def test_the_calculator_takes_nothing_but_arithmetic(text, error):
    with pytest.raises(ValueError, match=error):
        calculator.calculate(text)


def played(chooser, context, goal=GOAL):
    task = desk.Desk(goal, context, choosers.STORES)
    loop.play(task, *loop.CHOOSERS[chooser])
    return task


def test_the_script_fails_when_its_goal_scrolls_out_of_view_unless_it_took_notes(capsys):
    assert played("script", 200).answer == "632"
    assert played("script-with-notes", run.CRAMPED).answer == "632"
    assert "no longer" not in capsys.readouterr().out
    lost = played("script", run.CRAMPED)
    assert (lost.answer, lost.goal_lost_at) == (None, lost.turns)
    last_turn = capsys.readouterr().out.rpartition("In view of a scripted policy")[2]
    assert GOAL not in last_turn
    assert "the goal was no longer wholly in view" in last_turn


def test_a_person_gets_each_tools_real_error(monkeypatch, capsys):
    lines = iter(["calc 1/0", "search cellar", "read 9", "sing", "note " + "x" * 99, "answer 5"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    assert played("person", 100).answer == "5"
    shown = capsys.readouterr().out
    for error in ("division by zero", "no paragraph", "give a number", "use calc", "notes may"):
        assert f"  | !{error}" in shown


def test_the_view_keeps_to_the_context_and_a_task_that_goes_nowhere_ends():
    task = desk.Desk(GOAL, 30)
    while not task.over:
        task.take("note abc")
        assert len(task.view) <= 30
    assert (task.turns, task.answer) == (desk.MOST_TURNS, None)
    assert task.view.startswith("abc\n")


def test_the_example_uses_only_the_documented_interface():
    words = {word for file in EXAMPLE.glob("*.py") for word in file.read_text().split()}
    assert {word for word in words if word.startswith("wellread.")} == {"wellread.api"}
