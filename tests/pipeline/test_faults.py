"""Whatever stops a run, the next one gives what an undisturbed run gave.

FAULT_SEEDS=1,2,3 makes this the long sweep, through every stage. SMALL_DISK names an empty file
system of about 30 MB, which one more test fills.
"""

import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.workspaces import stages_run
from wellread.pipeline.dvc import run_dvc

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends SIGKILL")

TRIPWIRE = Path(__file__).parents[1] / "tripwire"
KINDS = ["stage", "dvc", "both", "record", "disk"]
QUICK = ["scan", "ingest@essays", "clean@essays", "scrub@essays", "holdout", "dedup"]
LATER = ["base", "tokenizer", "encode", "train@1", "eval@1", "exam", "summary", "trace", "report"]
LONG = os.environ.get("FAULT_SEEDS")


def outputs(workspace):
    """All but the report, which links to the source's folder."""
    paths = [p for top in ("data", "models", "metrics") for p in (workspace.root / top).rglob("*")]
    files = (p for p in [*paths, workspace.root / "seal.json"] if p.is_file())
    return {
        file.relative_to(workspace.root).as_posix(): file.read_bytes()
        for file in files
        if file.name not in ("README.md", "report.html")
    }


def forget_every_run(workspace):
    for name in ("data", "models", "metrics", ".cache", ".dvc/cache"):
        shutil.rmtree(workspace.root / name)
    workspace.run("git", "rm", "--quiet", "dvc.lock", "seal.json")
    workspace.commit("never-run")


@pytest.fixture
def repro(monkeypatch):
    """As `wellread run` does it, with a fault if one is given. Returns the status and output."""

    def run(workspace, target, fault=""):
        path = [str(TRIPWIRE), *filter(None, [workspace.environment.get("PYTHONPATH")])]
        extra = {"FAULT": fault, "PYTHONPATH": os.pathsep.join(path)}
        monkeypatch.setattr(os, "environ", workspace.environment | extra)
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = run_dvc("repro", target, folder=workspace.root, **streams)
        assert "Traceback" not in done.stdout, f"{fault}\n{done.stdout}"
        return done.returncode, done.stdout

    return run


@pytest.mark.parametrize("seed", (LONG or "1").split(","))
def test_a_fault_in_each_stage_in_turn(finished, workspace, repro, seed):
    forget_every_run(workspace)
    chance, stages, expected = (
        random.Random(seed),
        QUICK + LATER if LONG else QUICK,
        outputs(finished),
    )
    for turn, stage in enumerate(stages, int(seed)):
        kind = KINDS[turn % len(KINDS)]
        changes = 30 if kind == "record" or stage == "scan" else 12
        fault = f"{kind} {stage} {chance.randint(1, changes)}"
        status, output = repro(workspace, stage, fault)
        struck = "FAULT struck" in output
        print(fault, "struck" if struck else "came too late")
        assert struck or kind in ("disk", "record"), output
        assert struck or not status, output
        if kind == "disk" and status:
            assert "wellread: The disk is full" in output
    status, output = repro(workspace, stages[-1])
    assert not status, output
    made = outputs(workspace)
    assert "data/corpus/part-00000.parquet" in made
    assert made == (expected if LONG else {name: expected.get(name) for name in made})


@pytest.mark.skipif("SMALL_DISK" not in os.environ, reason="needs a small file system to fill")
def test_a_disk_that_really_fills(finished, repro):
    disk = Path(os.environ["SMALL_DISK"])
    workspace = finished.copy_to(disk / "copy")
    forget_every_run(workspace)
    workspace.environment["DVC_SITE_CACHE_DIR"] = finished.environment["DVC_SITE_CACHE_DIR"]
    ballast, chance = disk / "ballast", random.Random(LONG)
    ballast.write_bytes(bytes(shutil.disk_usage(disk).free))
    while (result := repro(workspace, "report"))[0]:
        print(sorted(stages_run(result[1])), result[1].strip().splitlines()[-3:])
        assert re.search("disk is full|No space left|No possible cache link", result[1]), result[1]
        os.truncate(ballast, ballast.stat().st_size - chance.randrange(50_000, 400_000))
    assert outputs(workspace) == outputs(finished)


def test_damaged_caches_and_locks_are_mended(finished, workspace, repro):
    def garble(path):
        content, stat = bytearray(path.read_bytes()), path.stat()
        content[len(content) // 2] ^= 1
        path.chmod(0o600)
        path.write_bytes(content)
        path.chmod(stat.st_mode)  # DVC takes a read-only object on trust
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))

    root, shard = workspace.root, workspace.bytes("data/ingest/essays/part-00000.parquet")
    garble(next(p for p in root.glob(".dvc/cache/files/md5/*/*") if p.read_bytes() == shard))
    shutil.rmtree(root / "data/ingest")
    first, second, *_ = sorted(root.glob(".cache/extracted/*"))
    second.write_bytes(b"")
    for path in (first, *root.glob(".cache/*.json")):
        garble(path)
    (root / ".dvc/tmp/rwlock").write_text("")
    (root / "dvc.lock").write_text("")
    status, output = repro(workspace, "dedup")
    assert not status, output
    assert "was damaged, and is deleted" in output
    assert "parsed 2 of 30" in output
    assert outputs(workspace) == outputs(finished)


def test_a_second_run_is_refused_while_the_first_goes_on(finished, workspace):
    with start_waiting(workspace) as first:
        assert "is busy" in workspace.run("wellread", "run", fails=True)
        output, _ = first.communicate("\n")
    assert first.returncode == 0, output
    assert outputs(workspace) == outputs(finished)


def test_a_stage_whose_dvc_was_killed_before_it_started_writes_nothing(workspace):
    with start_waiting(workspace) as dvc:
        dvc.kill()
        dvc.wait()
        assert "has ended" in dvc.communicate("\n")[0]
    assert not (workspace.root / "data/scan").exists()


def start_waiting(workspace):
    """`dvc repro`, held as it starts scan until it is sent a line."""
    shell = workspace.folder / "shell"
    shell.write_text('#!/bin/sh\necho waiting; read go; exec /bin/sh "$@"\n')
    shell.chmod(0o755)
    dvc = subprocess.Popen(
        ["dvc", "repro", "scan"],
        cwd=workspace.root,
        env=workspace.environment | {"SHELL": str(shell)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert "waiting\n" in dvc.stdout
    return dvc
