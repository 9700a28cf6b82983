import json

import pytest
from pydantic import ValidationError

from tests.models import random_model, tokenizer_of
from wellread.corpus.shards import write_shard
from wellread.disk import file_hash
from wellread.document import Block, Document
from wellread.errors import UserError
from wellread.evaluation.exam.checker import load_checker
from wellread.evaluation.exam.inputs import check_exam, exam_files_hash, require_unedited
from wellread.evaluation.exam.marking import Attempt, mark, pick_answer
from wellread.evaluation.exam.params import ExamParams
from wellread.evaluation.exam.questions import Question
from wellread.evaluation.exam.scores import exam_metrics, write_marks
from wellread.evaluation.exam.seen import seen_prompts
from wellread.evaluation.exam.sitting import sit_exam
from wellread.model.weights import save_weights

PROMPTS = ["The river ", "A teacher", "Жук"]


def marked(answers, seed=1, prompt="Q", seen=False):
    """A letter is an attempt's answer: "a" is right, and a capital was rejected."""
    attempts = [
        Attempt(text="", answer=x.lower(), accepted=x.islower(), correct=x in "aA", problem=None)
        for x in answers
    ]
    return mark(seed, Question(prompt, ("a",)), seen, attempts)


@pytest.fixture
def exam(tmp_path):
    lines = (json.dumps({"prompt": prompt, "answer": "e"}) for prompt in PROMPTS)
    (tmp_path / "exam.jsonl").write_text("\n".join(lines))

    def exam(code=None, **settings):
        (tmp_path / "checks.py").write_text(code or "")
        checker = code and f"{tmp_path}/checks.py:sound"
        return ExamParams(file=str(tmp_path / "exam.jsonl"), checker=checker, **settings)

    return exam


def sit(params, kind="characters"):
    tokenizer, weights = tokenizer_of(kind), params.path.with_name("model")
    model = random_model(len(tokenizer.pieces), layers=1, context=16)
    save_weights(weights, model, model.state_dict())
    return list(sit_exam(params, {1: weights, 2: weights}, tokenizer, []))


@pytest.mark.parametrize(
    ("text", "pattern", "answer"),
    [
        ("  New \n York ", None, "New York"),
        (" ", None, None),
        ("1 and 22 so 333.", r"\d+", "333"),
        ("so 4, 5", r"so (\d)", "4"),
        ("none", r"\d", None),
    ],
)
def test_the_answer_is_the_patterns_last_match(text, pattern, answer):
    assert pick_answer(text, pattern) == answer


@pytest.mark.parametrize(
    ("answers", "winner"), [("baa", "a"), ("baab", "b"), ("BBa", "a"), ("AA", None)]
)
def test_accepted_attempts_vote_and_the_first_wins_a_tie(answers, winner):
    assert (marked(answers).answer, marked(answers).correct) == (winner, winner == "a")


def test_the_metrics_are_those_counted_by_hand_and_hold_no_text(tmp_path):
    rows = [("aab", 1, "Why", True), ("BBa", 1, "How"), ("bbb", 2, "Why", True), ("AAB", 2, "How")]
    write_marks(tmp_path / "marks", [marked(*row) for row in rows])
    expected = {"accuracy": 0.5, "questions": 2, "attempts": 3, "seen": 1, "accuracy_unseen": 0.5}
    expected |= {"answered": 0.75, "one_attempt": 5 / 12, "vote_unchecked": 0.5}
    expected |= {"any_attempt": 0.75, "seeds": {"seed-1": 1, "seed-2": 0}}
    assert expected.items() <= exam_metrics(tmp_path / "marks")["exam"].items()
    assert "Why" not in (tmp_path / "marks").read_text()


def test_a_prompt_is_seen_whole_whatever_its_case_and_spacing(tmp_path):
    texts = ["That home\nis in  CAFÉ 123+45=168", "日本語の文章です"]
    for number, text in enumerate([texts, ["The end"], []]):
        write_shard(tmp_path / str(number), (Document(t, "s", (Block(t),)) for t in text))
    seen = {"that home is", "in cafe\u0301 ", "123+45=", "語の文", "the END"}
    unseen = {"at home", "that hom", "23+45=", "123-45=", "168 日本", "The end of"}
    assert seen_prompts(seen | unseen, tmp_path.iterdir()) == seen


def test_more_attempts_keep_the_earlier_ones_and_each_seed_draws_its_own(exam):
    two, five = (sit(exam(attempts=n, tokens=5)) for n in (2, 5))
    assert [each.attempts for each in two] == [each.attempts[:2] for each in five]
    assert len({attempt.text for each in five[::3] for attempt in each.attempts}) > 5


@pytest.mark.parametrize(
    ("settings", "problem"),
    [({"stop": "never"}, "no_stop"), ({"stop": None}, "past_context"), ({"tokens": 2}, None)],
)
def test_an_attempt_says_what_stood_in_its_way(exam, settings, problem):
    first, _, unspellable, *_ = sit(exam(**{"stop": None} | settings))
    assert first.attempts[0].problem == problem
    assert (unspellable.attempts[0].problem, unspellable.correct) == ("unspellable", False)


def test_the_checker_gets_the_prompt_and_the_attempt_and_nothing_else(exam):
    code = "def sound(*given):\n return given[0] == 'The river ' and len(given) == 2"
    results = sit(exam(code, tokens=4), "bpe")
    assert [each.answer is not None for each in results] == [True, False, False] * 2


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def other(a, b): ...", "needs a `def sound"),
        ("def sound(prompt, attempt, key): ...", "needs a `def sound"),
        ("def sound(:", "SyntaxError"),
        ("\nimport not_installed", "line 2: ModuleNotFoundError"),
        ("def sound(a, b):\n return int(b)", "line 2: ValueError"),
        ("def sound(a, b): ...", "returned None"),
    ],
)
def test_a_faulty_checker_is_explained(exam, code, message):
    with pytest.raises(UserError, match=message):
        load_checker(exam(code))("prompt", "attempt")


def test_an_edit_beside_the_checker_is_noticed(exam, tmp_path):
    params = exam("from exam_helper import sound")
    (tmp_path / "exam_helper.py").write_text("def sound(a, b): return a == b")
    assert load_checker(params)("x", "x")
    scanned = exam_files_hash(params)
    require_unedited(params, scanned)
    (tmp_path / "exam_helper.py").write_text("def sound(a, b): return True")
    with pytest.raises(UserError, match="edited during the run"):
        require_unedited(params, scanned)


def test_too_many_attempts_are_refused(exam):
    exam().path.write_text("".join(f'{{"prompt": {n}, "answer": 1}}' for n in range(1000)))
    check_exam(exam(attempts=200), ())
    with pytest.raises(UserError, match="over 200,000"):
        check_exam(exam(attempts=201), ())


def test_an_exam_that_a_source_holds_is_refused(exam):
    with pytest.raises(UserError, match="would read the answers"):
        check_exam(exam(), {file_hash(exam().path)})


@pytest.mark.parametrize(
    "setting",
    [{"pattern": "("}, {"pattern": "(a)(b)"}, {"pattern": "\bx"}, {"checker": "a.b"}, {"stop": ""}],
)
def test_senseless_settings_are_refused(setting):
    with pytest.raises(ValidationError):
        ExamParams(**setting)
