import json

import pytest
from typer.testing import CliRunner

from wellread.cli.main import app
from wellread.errors import UserError


def wellread(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_commands_work_from_a_subfolder_and_take_paths_from_there(workspace, monkeypatch):
    monkeypatch.chdir(workspace.root / "models")
    assert json.loads(wellread("rounds", "--json"))[0]["name"] == "first"
    assert json.loads(wellread("audit", "seed-1", "--json"))["artifact"] == "models/seed-1"
    assert "private-essay-2.txt" in wellread("audit", "essays/private-essay-2.txt")
    wellread("export", "gguf", "../../out.gguf")
    assert (workspace.folder / "out.gguf").is_file()


@pytest.mark.parametrize("command", ["rounds", "compare a", "trace a", "audit --files", "round a"])
def test_outside_a_workspace_they_say_so_but_still_give_help(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="wellread init"):
        wellread(*command.split())
    assert "Usage" in wellread(*command.split(), "--help")
