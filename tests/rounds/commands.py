"""wellread's commands, run inside the test's process: it saves a second each time."""

import contextlib
import hashlib
import json

import pytest
from typer.testing import CliRunner

from wellread.cli.main import app
from wellread.errors import UserError


def wellread(workspace, *arguments):
    with contextlib.chdir(workspace.root):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


def refusal(workspace, *arguments):
    with pytest.raises(UserError) as raised:
        wellread(workspace, *arguments)
    return str(raised.value)


def contents(folder, *skipped):
    """The hash of every file, apart from those in the top-level folders named."""
    files = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    wanted = (file for file in files if file.parts[0] not in skipped)
    return {file: hashlib.sha256((folder / file).read_bytes()).digest() for file in wanted}
