"""The commands that the holdout's messages advise, in a real workspace."""

import re
import shutil

TEST = "data/holdout/test.parquet"


def advice(output, command):
    return re.search(rf"`({command} [^`]+)`", " ".join(output.split()))[1].split()


def test_forced_lost_and_tampered_with(workspace):
    first = workspace.bytes(TEST), workspace.bytes("seal.json")
    workspace.set({"clean.rules.vowels": {"pattern": "[aeiou]", "action": "remove"}})
    assert "holdout" in workspace.repro("--force", "holdout")
    assert (workspace.bytes(TEST), workspace.bytes("seal.json")) == first

    shutil.rmtree(workspace.root / "data/holdout")
    assert workspace.repro("holdout") == {"holdout"}
    assert workspace.bytes(TEST) == first[0]

    (workspace.root / TEST).write_bytes(workspace.bytes("data/holdout/validation.parquet"))
    output = workspace.run("dvc", "repro", "holdout", fails=True)
    workspace.run(*advice(output, "dvc checkout"))
    assert workspace.bytes(TEST) == first[0]


def test_pulled_and_fetched_from_an_earlier_round(workspace):
    first = workspace.bytes(TEST)
    for essay in workspace.essays.iterdir():
        essay.write_text(f"A new title\n\n{essay.read_text()}")
    shutil.copytree(workspace.root / ".dvc/cache", workspace.folder / "remote")
    workspace.run("dvc", "remote", "add", "--default", "shelf", workspace.folder / "remote")
    for folder in ".dvc/cache", "data/holdout":
        shutil.rmtree(workspace.root / folder)
    workspace.run(*advice(workspace.run("dvc", "repro", "holdout", fails=True), "dvc pull"))
    assert workspace.bytes(TEST) == first

    workspace.set({"holdout.version": 2})
    workspace.repro("holdout")
    assert workspace.bytes(TEST) != first

    workspace.set({"holdout.version": 1})
    command = advice(workspace.run("dvc", "repro", "holdout", fails=True), "dvc get")
    shutil.rmtree(workspace.root / "data/holdout")
    workspace.run(*(word.replace("ROUND", "first") for word in command))
    workspace.repro("holdout")
    assert workspace.bytes(TEST) == first
