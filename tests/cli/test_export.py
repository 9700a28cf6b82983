import json
import sys

import pytest
import torch
from gguf import GGUFReader
from safetensors.torch import load_file
from typer.testing import CliRunner

from wellread.cli.main import app
from wellread.errors import UserError


@pytest.fixture(autouse=True)
def in_workspace(finished, monkeypatch):
    monkeypatch.chdir(finished.root)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_transformers_writes_what_generate_writes(tmp_path):
    from transformers import pipeline

    run("export", "hf", tmp_path)
    (theirs,) = pipeline("text-generation", str(tmp_path))(
        "The river", do_sample=False, max_new_tokens=20
    )
    ours = run("generate", "The river", "--temperature=0", "--tokens=20")
    assert ours == theirs["generated_text"] + "\n"


def test_both_formats_carry_a_card_that_names_no_file(tmp_path):
    run("export", "hf", tmp_path / "hf")
    run("export", "gguf", tmp_path / "model.gguf")
    card = (tmp_path / "hf/README.md").read_text("utf-8")
    assert card == GGUFReader(tmp_path / "model.gguf").fields["general.description"].contents()
    assert "| essays |" in card
    assert "private-essay" not in card


def test_exporting_does_without_transformers(finished, tmp_path):
    script = f"""
import sys
sys.modules.update(transformers=None, tokenizers=None)
from wellread.cli.main import app
for kind in "hf", "gguf":
    app(["export", kind, {json.dumps(str(tmp_path))} + "/" + kind], standalone_mode=False)
"""
    finished.run(sys.executable, "-c", script)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["gguf", "hf"]


def test_another_seed_is_exported_with_its_own_card(workspace, monkeypatch, tmp_path):
    monkeypatch.chdir(workspace.root)
    workspace.set({"seeds": [1, 2]})
    workspace.repro("train@2")
    run("export", "hf", tmp_path / "hf", "--model=2")
    exported = load_file(tmp_path / "hf/model.safetensors")["model.embed_tokens.weight"]
    ours = load_file("models/seed-2/model.safetensors")["embedding.weight"]
    assert torch.equal(exported, ours)
    assert "seed-2" in (tmp_path / "hf/README.md").read_text("utf-8")


@pytest.mark.parametrize("kind", ["hf", "gguf"])
def test_a_missing_model_is_explained_and_nothing_is_made(tmp_path, kind):
    with pytest.raises(UserError, match=r"no model at .*seed-9"):
        run("export", kind, tmp_path / "new", "--model=9")
    assert not any(tmp_path.iterdir())
