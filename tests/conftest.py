import pytest

from tests.workspaces import Workspace


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A workspace after its first run, tagged `first`. Tests only read it."""
    workspace = Workspace(tmp_path_factory.mktemp("finished")).create()
    workspace.first_output = workspace.run("dvc", "repro")
    workspace.commit("first")
    return workspace


@pytest.fixture
def workspace(finished, tmp_path):
    """A copy of `finished` to change."""
    return finished.copy_to(tmp_path / "copy")
