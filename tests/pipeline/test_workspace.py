import subprocess
import sys

import pytest

from wellread.cli.workspace import init
from wellread.errors import UserError
from wellread.model.gpt import GPT
from wellread.pipeline.git import git
from wellread.pipeline.params import load_params
from wellread.pipeline.workspace import create, presets, upgrade


def test_a_new_workspace_is_committed_and_hides_the_home_folder(tmp_path, monkeypatch):
    essays = tmp_path / "odile" / "my essays #1"
    essays.mkdir(parents=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(essays.parent))
    create(tmp_path / "new", {"essays": essays}, "default")
    assert git("status", "--porcelain", "--ignored", folder=tmp_path / "new") == ""
    assert "odile" not in git("show", folder=tmp_path / "new")
    assert load_params(tmp_path / "new/params.yaml").sources["essays"].locate("essays") == essays


@pytest.mark.parametrize(
    ("name", "path", "preset", "message"),
    [
        ("Essays", ".", "default", "rename 'Essays'"),
        ("essays", "gone", "default", r"--source essays: .*gone does not exist"),
        ("essays", ".", "huge", "no preset 'huge'.*tiny"),
    ],
)
def test_a_mistake_leaves_nothing_behind(tmp_path, name, path, preset, message):
    with pytest.raises(UserError, match=message):
        create(tmp_path / "new", {name: tmp_path / path}, preset)
    assert not (tmp_path / "new").exists()


def test_a_folder_with_files_in_it_is_refused(tmp_path):
    (tmp_path / "params.yaml").write_text("mine")
    with pytest.raises(UserError, match="not an empty folder"):
        create(tmp_path, {}, "default")
    assert (tmp_path / "params.yaml").read_text() == "mine"


PUBLISHED = {
    "baracter": (2048, 11_532_288),
    "anne": (68, 818_432),
    "shakespeare-classic": (65, pytest.approx(10.8e6, abs=0.05e6)),
    "shakespeare-modern": (65, pytest.approx(9.5e6, abs=0.05e6)),
}


@pytest.mark.parametrize("preset", presets())
def test_presets_are_valid_and_the_published_ones_have_the_published_size(preset, tmp_path):
    create(tmp_path / "new", {"essays": tmp_path}, preset)
    params = load_params(tmp_path / "new/params.yaml")
    if preset in PUBLISHED:
        vocab_size, weights = PUBLISHED[preset]
        assert GPT(params.model, vocab_size).size == weights


def test_upgrade_restores_the_pipeline_but_never_drops_an_edit(workspace):
    script = workspace.root / "stages/clean.py"
    original = script.read_text()
    script.write_text("older")
    with pytest.raises(UserError, match="Commit them first"):
        upgrade(workspace.root)
    workspace.commit("older")
    upgrade(workspace.root)
    assert script.read_text() == original


def test_a_python_without_wellread_says_so(finished):
    command = [sys.executable, "-ESB", "-m", "stages.scan"]
    done = subprocess.run(command, cwd=finished.root, capture_output=True, text=True)
    assert done.stderr.endswith("or use `wellread run`.\n")


def test_a_bare_path_is_named_after_its_folder(tmp_path):
    (tmp_path / "My Essays").mkdir()
    init(tmp_path / "new", [str(tmp_path / "My Essays")])
    assert list(load_params(tmp_path / "new/params.yaml").sources) == ["my-essays"]
