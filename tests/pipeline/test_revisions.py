from pathlib import Path

import pytest
from dvc.api import DVCFileSystem

from wellread.errors import UserError
from wellread.pipeline.revisions import Missing, revision


@pytest.fixture
def first(workspace, monkeypatch):
    monkeypatch.chdir(workspace.root)
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", workspace.environment["DVC_SITE_CACHE_DIR"])
    return revision("first")


@pytest.mark.parametrize("folder", ["data/eval", "models/tokenizer", "data/trace.json"])
def test_it_reads_what_dvc_reads(first, folder):
    dvc = DVCFileSystem(".", rev="first")
    expected = {Path(name.lstrip("/")): dvc.read_bytes(name) for name in dvc.find(f"/{folder}")}
    for each in (first, revision("workspace")):
        assert {name: each.read(name) for name in each.files(Path(folder))} == expected


def test_a_round_is_read_as_it_was_and_the_workspace_as_it_is(first):
    params = Path("params.yaml")
    before = params.read_bytes()
    params.write_text("edited")
    assert (first.read(params), revision("workspace").read(params)) == (before, b"edited")
    assert first.output(Path("models/seed-1/model.safetensors")).stage == "train@1"
    with pytest.raises(Missing, match="has no models/seed-9"):
        first.files(Path("models/seed-9"))


def test_a_lock_with_merge_marks_is_named(first):
    Path("dvc.lock").write_text("<<<<<<< HEAD\nschema: '2.0'\n=======\n")
    with pytest.raises(UserError, match=r"dvc\.lock of 'workspace' is damaged"):
        revision("workspace").output(Path("data/corpus"))
