"""Starting from an earlier round: its tokenizer, or its models."""

from tests.prose import essay

TOKENIZER = "models/tokenizer"


def tokenizer(workspace):
    return {file.name: file.read_bytes() for file in (workspace.root / TOKENIZER).iterdir()}


def test_a_pinned_tokenizer_outlasts_new_text_and_settings(workspace):
    first = tokenizer(workspace)
    (workspace.essays / "backwards.txt").write_text(essay("new", 40)[::-1])
    workspace.set({"tokenizer.round": "first", "tokenizer.vocab_size": 400})
    assert "tokenizer" in workspace.repro("tokenizer")
    assert tokenizer(workspace) == first


def test_fine_tuning_starts_where_the_base_ended(workspace):
    base = workspace.json("models/seed-1/training.json")["curve"]
    workspace.set({"init_from.round": "first", "train.steps": 10, "seeds": [7]})
    workspace.repro("train@7")
    tuned = workspace.json("models/seed-7/training.json")["curve"]
    assert tuned[0][2] == min(validation for _, _, validation in base) < base[0][2] / 2
    assert tuned[-1][1] != tuned[0][1]


def test_a_base_of_another_shape_is_refused(workspace):
    workspace.set({"init_from.round": "first", "model.layers": 3})
    output = workspace.run("dvc", "repro", "base", fails=True)
    assert "model.layers is 3, but the model of round 'first' has 1" in output


def test_a_base_that_was_trained_on_the_locked_text_is_refused(workspace):
    workspace.set({"init_from.round": "first", "holdout.version": 2})
    assert "'first' was trained on" in workspace.run("dvc", "repro", "base", fails=True)
