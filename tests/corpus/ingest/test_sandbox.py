import os
import re
import tempfile
from functools import partial

import pytest

from wellread.corpus.ingest.sandbox import Crashed, Sandbox, TooLarge, TooSlow

GB = 10**9
SWELL = "import time; held = b'x' * 300_000_000; time.sleep(60)"


@pytest.fixture
def sandbox(tmp_path):
    sandbox = Sandbox(tmp_path / "scratch")
    yield sandbox
    sandbox.close()


@pytest.mark.parametrize(
    ("work", "seconds", "memory", "fault"),
    [
        (partial(re.match, "(a+)+b", "a" * 60), 0.2, GB, TooSlow),  # hangs in C, with the GIL
        (partial(os._exit, 1), 60, GB, Crashed),
        (partial(exec, SWELL), 60, GB // 4, TooLarge),
    ],
)
def test_a_fault_is_named_and_the_next_work_goes_on(
    sandbox, tmp_path, work, seconds, memory, fault
):
    with pytest.raises(fault):
        sandbox.run(work, seconds, memory)
    sandbox.run((tmp_path / "done").touch, 60, GB)
    assert (tmp_path / "done").exists()


def test_errors_come_through_and_temporary_files_do_not_stay(sandbox, tmp_path):
    with pytest.raises(ValueError, match="ebb"):
        sandbox.run(partial(int, "ebb"), 60, GB)
    sandbox.run(tempfile.mkdtemp, 60, GB)
    assert any((tmp_path / "scratch").iterdir())
    sandbox.close()
    assert not any(tmp_path.iterdir())
