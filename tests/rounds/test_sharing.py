"""Rounds through DVC's own commands: checkout, gc, experiments, push and pull."""

import re

import pytest

from tests.rounds.commands import refusal, wellread
from tests.workspaces import Workspace

MODEL = "models/seed-1/model.safetensors"


def test_checking_out_a_round_restores_its_model(later, finished):
    assert later.bytes(MODEL) != finished.bytes(MODEL)
    later.run("git", "checkout", "--quiet", "first")
    later.run("dvc", "checkout")
    assert later.bytes(MODEL) == finished.bytes(MODEL)
    assert "train@1" not in later.repro()


def test_a_round_lost_to_gc_comes_back_by_the_commands_in_the_message(later):
    later.run("dvc", "gc", "--workspace", "--force")
    rows = wellread(later, "rounds", "--json")
    assert [row["verdict"] for row in rows] == [None] * 3
    assert "`dvc gc` removed it" in rows[1]["problem"]
    message = refusal(later, "evaluate", "first")
    for command in re.findall("`(.+?)`", message.partition("To rebuild it")[2]):
        later.run(*command.split())
    found = wellread(later, "evaluate", "first", "--json")
    assert found["seeds"] == pytest.approx(found["recorded"], abs=1e-5)
    assert wellread(later, "compare", "first", "--json")["verdict"] == "not_enough_seeds"


def test_an_experiment_can_be_shown_and_compared(workspace):
    workspace.run("dvc", "exp", "run", "--name", "brief", "-S", "train.steps=5")
    assert re.search(r"brief.*,5,", workspace.run("dvc", "exp", "show", "--csv"))
    found = wellread(workspace, "compare", "first", "brief", "--json")
    assert found["settings"] == [{"name": "train.steps", "before": 40, "after": 5}]
    assert (found["difference"] > 0, found["unrun"]) == (True, [])


def test_a_colleague_without_the_sources_can_evaluate_generate_and_compare(later, tmp_path):
    # A remote in the committed config would count only for the rounds made after it.
    add_remote = "dvc", "remote", "add", "--local", "--default", "shelf", tmp_path / "shelf"
    later.run(*add_remote)
    later.run("dvc", "push", "--all-tags")
    clone = Workspace(tmp_path / "colleague")
    later.run("git", "clone", "--quiet", later.root, clone.root)
    clone.run(*add_remote)
    clone.run("dvc", "pull", "--all-tags", "--allow-missing")

    assert not clone.essays.exists()
    found = wellread(clone, "evaluate", "--json")
    assert found["seeds"] == pytest.approx(later.json("metrics/eval.json")["seeds"], abs=1e-5)
    generate = "generate", "The", "--seed", "1"
    assert wellread(clone, *generate) == wellread(later, *generate)
    compared = wellread(clone, "compare", "two-seeds", "no-lanterns", "--files", "--json")
    assert (compared["verdict"], compared["files"]) == ("worse", None)
