"""What `dvc repro` reruns after each kind of edit, and what it does not."""

from tests.prose import essay
from tests.workspaces import NOTICE, stages_run

MODEL = "models/seed-1/model.safetensors"


def test_a_second_run_only_scans(workspace):
    assert workspace.repro() == set()
    assert workspace.run("git", "status", "--porcelain") == ""


def test_a_rule_reruns_clean_onward_and_undoing_it_restores_the_model(workspace):
    model, before = workspace.bytes(MODEL), workspace.json("metrics/eval.json")
    workspace.set({"clean.rules.notice": {"pattern": NOTICE, "action": "drop_block"}})
    ran = workspace.repro()
    assert {"clean@essays", "scrub@essays", "dedup", "train@1", "eval@1"} <= ran
    assert "ingest@essays" not in ran
    assert workspace.bytes(MODEL) != model
    assert workspace.json("metrics/eval.json")["test_hash"] == before["test_hash"]

    workspace.commit("second")
    metrics = workspace.run("dvc", "metrics", "diff", "first", "second")
    assert "bits_per_byte" in metrics
    assert "bytes_removed_by_rule.notice" in metrics
    assert "test_hash" not in metrics
    assert "clean.rules.notice.pattern" in workspace.run("dvc", "params", "diff", "first", "second")
    assert '"validation"' in workspace.run("dvc", "plots", "diff", "first", "second", "--json")

    workspace.run("git", "checkout", "first", "--", "params.yaml")
    assert "train@1" not in workspace.repro()
    assert workspace.bytes(MODEL) == model
    assert workspace.json("metrics/eval.json") == before


def test_a_rule_that_changes_no_text_does_not_retrain(workspace):
    workspace.set({"clean.rules.unused": {"pattern": "zeppelin", "action": "remove"}})
    # The last two show how often the samples match it.
    assert workspace.repro() - {"holdout"} == {"clean@essays", "trace", "report"}


def test_a_new_seed_trains_alone_and_a_removed_one_leaves_nothing(workspace):
    workspace.set({"seeds": [1, 2]})
    assert workspace.repro() == {"train@2", "eval@2", "exam", "summary", "trace", "report"}
    assert workspace.json("metrics/eval.json")["bits_per_byte_sd"] > 0
    workspace.set({"seeds": [2]})
    assert workspace.repro() == {"exam", "summary", "trace", "report"}
    assert list(workspace.json("metrics/eval.json")["seeds"]) == ["seed-2"]
    assert not (workspace.root / "models/seed-1").exists()


def test_editing_code_reruns_only_the_stages_that_import_it(workspace):
    package = workspace.own_code()

    def edit(name):
        with (package / name).open("a") as file:
            file.write("\n# edited\n")

    edit("views/report.py")
    edit("views/progress.py")
    assert workspace.repro() == {"report"}
    edit("model/optimizer.py")
    assert workspace.repro() == {"train@1"}  # to the same weights, so nothing after it runs


def test_params_edited_during_training_are_not_recorded_with_the_old_model(workspace):
    workspace.set({"train.steps": 30})
    with workspace.start("dvc", "repro") as dvc:
        next(line for line in dvc.stdout if stages_run(line) == {"train@1"})
        workspace.set({"train.steps": 20})
        dvc.communicate()
    assert workspace.json("metrics/train.json")["steps"] == 30
    assert "train@1" in workspace.repro()
    assert workspace.json("metrics/train.json")["steps"] == 20


def test_a_renamed_file_is_not_parsed_and_does_not_retrain(workspace):
    (workspace.essays / "private-essay-1.txt").rename(workspace.essays / "Été 1.TXT")
    output = workspace.run("dvc", "repro")
    assert "parsed 0 of 30" in output
    assert not stages_run(output) & {"clean@essays", "tokenizer", "train@1", "eval@1"}
    assert "Été 1.TXT" in workspace.run("wellread", "audit", "--files")


def test_new_files_and_sources_are_parsed_alone_and_leave_the_test_as_it_was(workspace):
    test = workspace.bytes("data/holdout/test.parquet")
    (workspace.essays / "new.txt").write_text(essay("new"))
    (workspace.folder / "letter.txt").write_text(essay("letter"))
    workspace.set({"sources.letters": {"path": "../letter.txt"}})
    assert "essays: parsed 1 of 31" in workspace.run("dvc", "repro", "dedup")
    assert workspace.json("metrics/corpus.json")["files"]["read"] == 32
    assert workspace.bytes("data/holdout/test.parquet") == test
