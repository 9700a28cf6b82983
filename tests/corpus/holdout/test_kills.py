"""A kill before any one of the holdout's changes to the disk leaves nothing that misleads."""

import itertools
import os
import shutil
import sys

import pytest

from tests.corpus.flow import Flow, texts
from tests.tripwire.sitecustomize import at_change
from wellread.corpus.clean.params import CleanParams
from wellread.corpus.holdout.origin import Inputs
from wellread.corpus.holdout.params import HoldoutParams
from wellread.corpus.holdout.stage import hold_out
from wellread.corpus.scrub.params import ScrubParams


def killed_at(change, work):
    """Whether the work got as far as that change."""
    if not (child := os.fork()):
        try:
            at_change(change, lambda: os._exit(9))
            work()
        finally:
            os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("versions", [[1], [1, 2], [1, 2, 1]])
def test_the_next_run_locks_the_same_text(tmp_path, versions):
    flow = Flow(tmp_path, essays=texts(40))
    flow.lock()
    folders = ({"essays": flow.made / stage / "essays"} for stage in ("ingest", "scrub"))
    inputs = Inputs(*folders, flow.ledgers().clean, CleanParams(), ScrubParams())
    before, work = tmp_path / "before", tmp_path / "work"

    def lock(version=versions[-1], root=work):
        hold_out(inputs, HoldoutParams(version=version), root / "holdout", root / "seal.json")
        return {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}

    def start_over():
        shutil.rmtree(work, ignore_errors=True)
        shutil.copytree(before, work)

    before.mkdir()
    for version in versions[:-1]:
        lock(version, before)
    start_over()
    undisturbed = lock()
    for change in itertools.count(1):
        start_over()
        if not killed_at(change, lock):
            break
        assert lock() == undisturbed, change
    assert change > 5
