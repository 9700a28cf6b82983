"""A real scheduler and two workers on loopback, started in a folder of their own."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import psutil
import pytest

from tests.pipeline.test_faults import TRIPWIRE, forget_every_run, outputs
from wellread.errors import UserError
from wellread.pipeline import cluster, fingerprint
from wellread.pipeline.stage import run
from wellread.workers import Stage, parallel_map

dask = pytest.importorskip("dask")
distributed = pytest.importorskip("distributed")

SCRIPT = Path("stage.py")


def impatient():
    return dask.config.set({"distributed.comm.timeouts.connect": "0.2s"})


@contextmanager
def scheduler():
    """In this process. It has no dashboard, and its health pages stay on loopback."""
    with distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as started:
        yield started


@pytest.fixture(scope="module")
def trap(tmp_path_factory):
    """While this file exists, a worker dies between a scrubbed shard and its ledger."""
    return tmp_path_factory.mktemp("trap") / "set"


@pytest.fixture(scope="module")
def address(tmp_path_factory, trap):
    options = "--nworkers=2 --nthreads=1 --host=127.0.0.1 --no-dashboard"
    options += " --dashboard-address=127.0.0.1:0"
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(TRIPWIRE)]))
    with scheduler() as started:
        nannies = psutil.Popen(
            [sys.executable, "-m", "dask", "worker", started.scheduler_address, *options.split()],
            cwd=tmp_path_factory.mktemp("elsewhere"),
            env={**os.environ, "PYTHONPATH": path, "FAULT_WORKER": str(trap)},
            stderr=subprocess.DEVNULL,
        )
        try:
            started.wait_for_workers(2, timeout=600)
            yield started.scheduler_address
        finally:
            for process in (nannies, *nannies.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            nannies.wait()


@pytest.fixture
def stage(tmp_path, monkeypatch):
    """`parallel_map` as a stage would have it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Stage, "scratch", tmp_path)
    SCRIPT.write_text("import psutil\n")

    def mapped(address, work, items):
        with cluster.lent(address, SCRIPT):
            return list(parallel_map(work, items))

    return mapped


def test_outputs_are_a_local_run_s_though_a_worker_is_killed(finished, workspace, address, trap):
    forget_every_run(workspace)
    workspace.environment["WELLREAD_SCHEDULER"] = address
    trap.touch()
    assert "parsed 30 of 30" in workspace.run("dvc", "repro", "encode")
    assert not trap.exists()
    made, expected = outputs(workspace), outputs(finished)
    assert {"data/scan/encode.json", "data/ledger/encode/train.parquet"} <= made.keys()
    assert made == {name: expected.get(name) for name in made}


def test_a_worker_that_lacks_the_sources_says_so(stage, address):
    with pytest.raises(UserError, match=r"On the worker .*: gone\.txt: No such file"):
        stage(address, Path.read_bytes, [Path("gone.txt")])


def test_a_worker_with_other_code_is_refused(stage, address, monkeypatch):
    monkeypatch.setattr(fingerprint, "_version", lambda library: "0.1")
    with pytest.raises(UserError, match="another version of psutil"):
        stage(address, Path.touch, [Path("done")])
    assert not Path("done").exists()


def test_a_worker_that_does_not_share_the_storage_is_refused(stage, address, monkeypatch):
    monkeypatch.setattr(
        cluster, "scratch_folder", lambda: nullcontext(Path("only-here").absolute())
    )
    with pytest.raises(UserError, match="does not see the workspace"):
        stage(address, abs, [1])


def test_work_that_kills_its_process_is_explained(stage, address):
    with pytest.raises(UserError, match="lack of memory"):
        stage(address, os._exit, [1])


def test_a_scheduler_with_no_workers_that_then_goes_away(stage):
    with scheduler() as empty, cluster.lent(empty.scheduler_address, SCRIPT):
        client = Stage.cluster.__self__._client  # connected while there is time for it
        with impatient(), pytest.raises(UserError, match="has no workers"):
            list(parallel_map(abs, [1]))
        client._timeout = client.rpc.timeout = 0.2
        empty.close()
        with impatient(), pytest.raises(UserError, match="scheduler was lost"):
            list(parallel_map(abs, [1]))


def test_an_address_where_nothing_listens(stage):
    with socket.socket() as deaf, impatient():
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match="no scheduler answers"):
            stage(f"tcp://127.0.0.1:{deaf.getsockname()[1]}", abs, [1])


def test_the_missing_extra_is_named(stage, address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UserError, match="`cluster` extra"):
        stage(address, abs, [1])


def test_dask_s_own_settings_send_nothing_away(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Stage, "scratch", None)
    monkeypatch.setattr(sys, "argv", ["stage.py"])
    monkeypatch.setenv("DASK_SCHEDULER_ADDRESS", address)
    seen = []
    with dask.config.set(scheduler_address=address):
        run(lambda: seen.extend(parallel_map(lambda _: os.getpid(), [1])))
    assert seen == [os.getpid()]
