import pytest

from tests.rounds.commands import contents, refusal, wellread
from tests.workspaces import stages_run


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


def test_it_continues_after_an_interruption_and_ranks_the_sources(relocked, tmp_path):
    workspace = relocked.copy_to(tmp_path / "copy")
    before = state(workspace)
    with workspace.start("wellread", "ablate") as command:
        next(line for line in command.stdout if line.startswith("2 of 2"))
        command.terminate()
        command.communicate()
    assert state(workspace) == before

    output = workspace.run("wellread", "ablate", "--sources")
    assert "1 experiment of 1 seed and 40 steps, with 1 more already done" in output
    assert "without source essays" not in output
    letters, essays = wellread(workspace, "ablate", "--json")
    assert (letters["name"], essays["name"]) == ("letters", "essays")
    assert letters["difference"] > 1 > essays["difference"]  # the test is all letters
    assert letters["verdict"] == "not_enough_seeds"
    assert state(workspace) == before


def test_what_cannot_be_ablated_is_refused(workspace):
    assert "one source" in refusal(workspace, "ablate")
    workspace.set({"train.steps": 41})
    assert "Run `dvc repro` first" in refusal(workspace, "ablate", "--rules")
