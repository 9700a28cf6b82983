"""Whole runs: what they leave, and how they fail."""

import math
import shutil
import time

import pyarrow.parquet as pq
import pytest

from tests.workspaces import ESSAYS

MODEL = "models/seed-1/model.safetensors"


def test_a_first_run_leaves_a_corpus_scores_and_a_summary(finished):
    scores = finished.json("metrics/eval.json")
    assert scores["bits_per_byte"] < scores["baselines"]["unigram"]["bits_per_byte"]
    assert scores["options_per_guess"] == pytest.approx(math.exp(scores["loss"]), rel=1e-4)
    tables = ("corpus", "holdout/test.parquet", "holdout/validation.parquet")
    ids = [pq.read_table(finished.root / "data" / name)["id"].to_pylist() for name in tables]
    assert len(set().union(*ids)) == sum(map(len, ids)) == ESSAYS
    for part in (f"{ESSAYS} files", f"{scores['bits_per_byte']:.3f}", "bigram", "Sample", "Next"):
        assert part in finished.first_output


def test_the_source_is_left_as_it_was(finished):
    made = (finished.root / "dvc.yaml").stat().st_mtime
    touched = [path for path in finished.essays.rglob("*") if path.stat().st_mtime > made]
    assert (touched, len(list(finished.essays.iterdir()))) == ([], ESSAYS)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"train.stepz": 5}, "train.stepz: unknown setting"),
        ({"sources.essays.path": "../gone"}, "sources.essays.path: ../gone does not exist"),
        ({"sources.essays.include": "*.pdf"}, "has no file to read"),
        ({"sources.essays.path": "data"}, "a source is only ever read"),
        ({"init_from.round": "never"}, "There is no round 'never'"),
    ],
)
def test_a_mistake_stops_the_run_before_any_work(workspace, settings, message):
    model = workspace.bytes(MODEL)
    workspace.set(settings)
    output = workspace.run("dvc", "repro", fails=True)
    assert message in output
    assert output.count("Running stage") == 1
    assert workspace.bytes(MODEL) == model


def test_a_first_run_with_no_usable_text_says_where_to_look(workspace):
    shutil.rmtree(workspace.root / "data/holdout")
    (workspace.root / "seal.json").unlink()
    workspace.set({"ingest.min_chars": 10**6})
    assert "wellread audit --files" in workspace.run("dvc", "repro", fails=True)
    assert "shorter than ingest.min_chars" in workspace.run("wellread", "audit", "--files")


def test_killing_dvc_during_training_changes_no_weight(workspace):
    with (workspace.own_code() / "model/training.py").open("a") as code:
        code.write("SECONDS_BETWEEN_CHECKPOINTS = 0.05\n")
    workspace.set({"train.steps": 400})
    workspace.environment["SHELL"] = "/bin/sh"  # which, unlike bash, outlives DVC as the parent
    with workspace.start("dvc", "repro", "train") as dvc:
        while not list(workspace.root.glob(".cache/resume/seed-1/*.pt")):
            assert dvc.poll() is None
            time.sleep(0.05)
        dvc.kill()
        dvc.communicate()  # returns once the trainer has noticed, and let go of the pipe
    assert not (workspace.root / MODEL).exists()
    assert workspace.repro("train") == {"train@1"}
    resumed = workspace.bytes(MODEL)
    workspace.repro("--force", "--single-item", "train@1")
    assert workspace.bytes(MODEL) == resumed
