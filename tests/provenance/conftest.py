import json

import pytest
from typer.testing import CliRunner

from tests.provenance.planted import plant
from wellread.cli.main import app


@pytest.fixture(scope="session")
def planted(finished, tmp_path_factory):
    """Round `first` has the essays. Round `second` drops one that was read, adds the source
    `mixed`, and fine-tunes `first`. Tests only read it."""
    workspace = finished.copy_to(tmp_path_factory.mktemp("planted") / "copy")
    rows = json.loads(workspace.run("wellread", "audit", "--files", "--json"))
    workspace.dropped = next(row["path"] for row in rows if row["status"] == "kept")
    (workspace.essays / workspace.dropped).unlink()
    plant(workspace.folder / "mixed")
    workspace.set({"sources.mixed": {"path": "../mixed"}, "init_from.round": "first"})
    workspace.repro()
    workspace.commit("second")
    return workspace


@pytest.fixture
def wellread(monkeypatch):
    """Run a command in this process, which is quicker. With --json, the result is parsed."""

    def run(workspace, *arguments, stdin=None):
        monkeypatch.chdir(workspace.root)
        monkeypatch.setenv("WELLREAD_WORKERS", "1")
        done = CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run
