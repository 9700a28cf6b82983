import threading

import pytest

from wellread.pipeline.params import load_params
from wellread.views.lab.server import open_lab


@pytest.fixture
def lab(workspace, monkeypatch):
    """A real server on a free port, in a workspace that the test may change."""
    monkeypatch.chdir(workspace.root)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    with open_lab(load_params().sample, port=0) as opened:
        thread = threading.Thread(target=opened.run)
        thread.start()
        yield opened
        opened.server.should_exit = True
        thread.join()
