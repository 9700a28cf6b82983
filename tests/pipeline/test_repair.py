from pathlib import Path

import pytest
from dvc.lock import make_lock

from wellread.disk import write_text
from wellread.pipeline.repair import clear_up, mend_locks

WHOLE = "schema: '2.0'\nstages:\n  scan:\n    cmd: python -m stages.scan\n"


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".dvc/tmp").mkdir(parents=True)


def test_what_a_killed_run_left_is_removed():
    finished = [Path("data/scrub/a/part"), Path(".dvc/cache/runs/ab/abcd/ef")]
    left = ["data/scrub/b.partial/part", ".cache/scratch/a/b", ".dvc/cache/runs/ab/abff/.x.tmp"]
    for path in (*finished, *map(Path, left), Path("metrics/.x.tmp")):
        write_text(path, "")
    Path(".dvc/cache/runs/ab/ab00").mkdir()
    clear_up()
    assert {path for path in Path().rglob("*") if path.is_file()} == set(finished)
    assert [run.name for run in Path(".dvc/cache/runs/ab").iterdir()] == ["abcd"]


@pytest.mark.parametrize(
    ("content", "mended"),
    [(WHOLE, False), (f"<<<<<<< a\n{WHOLE}=======\n", False)]
    + [(WHOLE[:end], True) for end in (0, 30, -3)],
)
def test_only_a_lock_that_was_cut_short_is_set_aside(content, mended):
    write_text(Path("dvc.lock"), content)
    assert mend_locks(Path()) == mended
    assert Path("dvc.lock").exists() != mended


def test_a_lock_that_dvc_is_writing_is_left_alone(monkeypatch):
    monkeypatch.setattr("dvc.lock.DEFAULT_TIMEOUT", 0)
    write_text(Path("dvc.lock"), "")
    with make_lock(".dvc/tmp/lock"):
        assert not mend_locks(Path())
