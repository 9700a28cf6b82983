import pytest

from tests.rounds.commands import contents, refusal, wellread
from tests.workspaces import stages_run

FAULT = """
import json, os, sys
if "stages.dedup" in sys.orig_argv:
    if os.environ.get("FAIL_WITHOUT") in json.load(open("data/scan/dedup.json"))["left_out"]:
        sys.exit("Out of order.")
"""


def state(workspace):
    git = (
        ["status", "--porcelain"],
        ["show-ref", "--head", "--heads", "--tags"],
        ["stash", "list"],
    )
    files = contents(workspace.root, ".git", ".dvc", ".cache")
    return files, [workspace.run("git", *command) for command in git]


def test_a_harmful_rule_hurts_and_the_workspace_stays_as_it_was(later):
    before = state(later)
    output = later.run("wellread", "ablate", "--rules")
    assert output.startswith("Cost: 1 experiment of 2 seeds and 40 steps.")
    assert not stages_run(output) & {"ingest@essays", "train@1", "train@2"}  # the run cache
    assert "These do nothing to the corpus: furniture" in output
    assert next(line for line in output.splitlines() if line.startswith("rule")).endswith("hurts")
    assert state(later) == before
    assert not (later.root / ".cache/sandbox").exists()

    (row,) = wellread(later, "ablate", "--rules", "--json")
    rounds = wellread(later, "compare", "no-lanterns", "two-seeds", "--json")
    assert row["interval"] == pytest.approx(rounds["interval"])
    settings = wellread(later, "compare", "workspace", row["experiment"], "--json")["settings"]
    assert [setting["name"] for setting in settings] == ["clean.rules.lanterns"]
    assert row["experiment"] in later.run("dvc", "exp", "show", "--json")


def until(command, words):
    return next(line for line in command.stdout if words in line)


def test_it_goes_past_a_failure_continues_later_and_ranks_the_sources(relocked, tmp_path):
    workspace = relocked.copy_to(tmp_path / "copy")
    with (workspace.root / "stages/__init__.py").open("a") as file:
        file.write(FAULT)
    before = state(workspace)
    workspace.environment["FAIL_WITHOUT"] = "essays"
    output = workspace.run("wellread", "ablate", fails=True)
    del workspace.environment["FAIL_WITHOUT"]
    assert "Out of order." in output
    assert "2 of 2: without source letters" in output
    assert output.rstrip().endswith("failed, for the reasons above: essays.")

    with workspace.start("wellread", "ablate", "--sources") as command:
        assert "1 experiment of 1 seed and 40 steps, with 1 more already" in until(command, "Cost")
        until(command, "1 of 1: without source essays")
        command.terminate()
        command.communicate()
    assert state(workspace) == before

    (params,) = (workspace.root / ".cache/sandbox").rglob("params.yaml")
    checkpoint = params.parent / ".cache/resume/seed-1/state.pt"
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    checkpoint.write_text("What the trainer had saved.")
    with workspace.start("wellread", "ablate") as command:
        until(command, "1 of 1")
        (taken_over,) = (workspace.root / ".cache/sandbox").rglob(checkpoint.name)
        assert taken_over != checkpoint
        command.communicate()
    letters, essays = wellread(workspace, "ablate", "--json")
    assert (letters["name"], essays["name"]) == ("letters", "essays")
    assert letters["difference"] > 1 > essays["difference"]  # the test is all letters
    assert letters["verdict"] == "not_enough_seeds"
    assert state(workspace) == before


def test_what_cannot_be_ablated_is_refused(workspace):
    assert "one source" in refusal(workspace, "ablate")
    workspace.set({"train.steps": 41})
    assert "Run `dvc repro` first" in refusal(workspace, "ablate", "--rules")
