import math
import shutil

import pytest

from tests.model.runs import VOCAB_SIZE, small_run, write_tokens
from wellread.errors import UserError
from wellread.model import hardware, training
from wellread.model.checkpoints import Checkpoint
from wellread.model.lanes import train_first
from wellread.model.stored import WEIGHTS, eras
from wellread.model.trainer import Trainer
from wellread.model.weights import load_model


@pytest.fixture
def train(tmp_path, monkeypatch):
    """Train, saving at every step. Gives the steps that were taken, the history and the weights."""
    monkeypatch.setattr(training, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(training, "SAVING_SHARE", math.inf)

    def train(run, stop_at=None, code=""):
        steps = []

        def progress(step, *_):
            if step == stop_at:
                raise KeyboardInterrupt
            steps.append(step)

        checkpoint = Checkpoint(tmp_path / "resume", run, code)
        history = training.train(run, tmp_path / "out", checkpoint, progress)
        return steps, history, (tmp_path / "out" / WEIGHTS).read_bytes()

    return train


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ({}, {}),
        ({"tied": True, "kv_heads": 1}, {}),
        ({"shape": "classic", "tied": True}, {"optimizer": "adamw"}),
        ({}, {"precision": "bf16"}),
        ({}, {"precision": "fp16"}),
    ],
)
def test_a_model_goes_from_even_guessing_to_near_the_best_score(tokens, model, settings):
    trainer = Trainer(small_run(tokens, model, steps=200, batch_size=16, **settings))
    assert trainer.measure(3000).validation == pytest.approx(math.log2(VOCAB_SIZE), abs=0.05)
    for _ in range(200):
        trainer.advance()
    assert 1.95 < trainer.measure(3000).validation < 3.5


def test_an_interrupted_run_ends_with_the_same_weights(tokens, train):
    run = small_run(tokens, dropout=0.1)
    _, *whole = train(run)
    with pytest.raises(KeyboardInterrupt):
        train(run, stop_at=14)
    assert train(run) == (list(range(14, 31)), *whole)
    assert train(run._replace(seed=2))[2] != whole[1]


@pytest.mark.skipif(not shutil.which("g++"), reason="needs a C++ compiler")
def test_a_compiled_run_learns_the_same_and_resumes_exactly(tokens, train, monkeypatch):
    run = small_run(tokens, dropout=0, precision="fp32")
    _, eager, eager_weights = train(run)
    monkeypatch.setattr(hardware, "VALUES_TO_REPAY_COMPILING", 0)
    _, compiled, weights = train(run)
    assert weights != eager_weights  # or else nothing was compiled
    assert compiled.best.validation == pytest.approx(eager.best.validation, abs=0.01)
    with pytest.raises(KeyboardInterrupt):
        train(run, stop_at=14)
    assert train(run)[2] == weights


@pytest.mark.parametrize("change", ["data", "params", "code", "damage"])
def test_state_from_another_run_is_never_used(change, tokens, train, tmp_path):
    run = small_run(tokens)
    with pytest.raises(KeyboardInterrupt):
        train(run, stop_at=14)
    if change == "data":
        run = small_run(write_tokens(tmp_path / "other", seed=2))
    if change == "params":
        run = small_run(tokens, weight_decay=0.5)
    if change == "damage":
        (state,) = (tmp_path / "resume").iterdir()
        content = bytearray(state.read_bytes())
        content[len(content) // 2] ^= 1
        state.write_bytes(content)
    assert train(run, code="new" if change == "code" else "")[0][0] == 1


def test_the_best_weights_are_kept_when_the_model_memorises(train, tmp_path):
    run = small_run(write_tokens(tmp_path / "few", 600), steps=100, weight_decay=0, dropout=0)
    _, history, _ = train(run)
    assert history.best.validation < history.curve[-1].validation - 0.5
    kept = Trainer(run._replace(base=tmp_path / "out" / WEIGHTS))
    assert kept.measure(4096).validation == history.best.validation
    assert eras(tmp_path / "out") == [0, 2, 10, 40]
    assert not load_model(tmp_path / "out/eras/step-0.safetensors").head_weight.any()


def test_seeds_side_by_side_get_the_weights_that_they_get_alone(tokens, tmp_path, monkeypatch):
    monkeypatch.setattr(hardware, "CORES", 2)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    runs = {seed: small_run(tokens, seed=seed) for seed in (1, 2, 3)}
    jobs = [(run, Checkpoint(tmp_path / f"resume-{n}", run, "")) for n, run in runs.items()]
    train_first(jobs, tmp_path / "first")
    assert [checkpoint.finished for _, checkpoint in jobs] == [True, True, False]
    train_first(jobs[1:], tmp_path / "beside", lambda *_: pytest.fail("it trained again"))
    train_first(jobs[1:2], tmp_path / "alone")
    beside, alone = ((tmp_path / name / WEIGHTS).read_bytes() for name in ("beside", "alone"))
    assert beside == alone


def test_a_loss_that_diverges_stops_with_advice(tokens, train):
    with pytest.raises(UserError, match=r"diverged.*train\.learning_rate"):
        train(small_run(tokens, learning_rate=50))


def test_a_first_loss_that_is_not_even_guessing_is_refused(tokens, monkeypatch):
    trainer = Trainer(small_run(tokens))
    trainer.model.head_weight.data.normal_()
    with pytest.raises(UserError, match=r"first loss .* 5\.99"):
        trainer.advance()


def test_too_little_text_for_the_context_names_the_setting(tmp_path):
    with pytest.raises(UserError, match=r"model\.context: .* 50 tokens.* 12 or less"):
        Trainer(small_run(write_tokens(tmp_path, 50)))
