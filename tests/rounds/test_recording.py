import pytest

from tests.rounds.commands import refusal
from tests.workspaces import stages_run


def test_a_round_commits_only_the_workspaces_own_files(story):
    committed = story.run("git", "show", "--format=", "--name-only", "no-lanterns^{commit}").split()
    assert {"params.yaml", "dvc.lock", "metrics/eval.json"} <= set(committed)
    left = story.run("git", "status", "--porcelain").splitlines()
    assert left == ["A  README.md"]
    assert "stages/diary.txt" not in committed
    assert "Against two-seeds: worse" in story.output


@pytest.mark.parametrize(
    "name", ["first", "FIRST", "first/again", "two words", "workspace", "-d", "HEAD", "a..b", ""]
)
def test_a_taken_or_impossible_name_is_refused_before_any_run(finished, name):
    tags = finished.run("git", "show-ref")
    assert "name" in (message := refusal(finished, "round", "--", name)) or "Git tag" in message
    assert finished.run("git", "show-ref") == tags


def test_a_failed_run_records_nothing(workspace):
    workspace.set({"sources.essays.path": "../gone"})
    before = workspace.run("git", "show-ref")
    assert "nothing was recorded" in workspace.run("wellread", "round", "broken", fails=True)
    assert workspace.run("git", "show-ref") == before


def test_an_edit_during_the_run_records_nothing(workspace):
    workspace.set({"sample.tokens": 5})
    with workspace.start("wellread", "round", "raced") as command:
        next(line for line in command.stdout if stages_run(line) == {"eval@1"})
        workspace.set({"train.steps": 20})
        output, _ = command.communicate()
    assert command.returncode
    assert "train@1 is out of date" in output
    assert workspace.run("git", "tag").split() == ["first"]
