"""What scan notices between two runs, and when it may repeat itself."""

import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.readers.samples import write
from wellread.corpus.ingest import walk
from wellread.disk import read_json
from wellread.errors import UserError
from wellread.pipeline import last_scan, layout
from wellread.pipeline.git import commit, git
from wellread.pipeline.last_scan import repeat_last_scan
from wellread.pipeline.scan import scan
from wellread.pipeline.workspace import create, edit_params

LONG_AGO = (1e9, 1e9)


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """A source with a subfolder, and a link to a folder on another drive."""
    top = tmp_path_factory.mktemp("scanned")
    for name in ("notes/a", "notes/b", "notes/usb/c", "notes/usb/d", "drive/papers/e"):
        write(top / f"{name}.txt", name)
    (top / "notes/linked").symlink_to("../drive/papers")
    (top / "current").symlink_to("notes")
    create(top / "workspace", {"notes": top / "notes"}, "tiny")
    write(top / "terms.txt", "Thessaly")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(top / "workspace")
        patch.setenv("SHELF", "..")
        edit_params("{sources: {notes: {path: $SHELF/current}}, scrub: {terms: ../terms.txt}}")
        for path in top.rglob("*"):
            os.utime(path, LONG_AGO)
        scan()  # which remembers each file's imports
    return top


@pytest.fixture
def top(template, tmp_path, monkeypatch):
    shutil.copytree(template, tmp_path / "top", symlinks=True)
    monkeypatch.chdir(tmp_path / "top/workspace")
    monkeypatch.setenv("SHELF", "..")
    assert scan() == []
    return tmp_path / "top"


def snapshots():
    return {path: path.read_bytes() for path in [*layout.SCAN.iterdir(), layout.ROOTS]}


def test_an_idle_scan_is_repeated(top):
    written = snapshots()
    shutil.rmtree(layout.SCAN)
    assert repeat_last_scan()
    assert snapshots() == written


def edit_unseen(path):
    """To the same size and time."""
    path.write_bytes(path.read_bytes().swapcase())
    os.utime(path, LONG_AGO)


def point_elsewhere(top):
    (top / "current").unlink()
    (top / "current").symlink_to("drive")


CHANGES = {
    "file": lambda top: edit_unseen(top / "drive/papers/e.txt"),
    "name": lambda top: (top / "notes/a.txt").rename(top / "notes/z.txt"),
    "link": point_elsewhere,
    "terms": lambda top: edit_unseen(top / "terms.txt"),
    "params": lambda top: edit_params("seeds: [7]"),
    "script": lambda top: edit_unseen(Path("stages/train.py")),
    "variable": lambda top: os.environ.update(SHELF="elsewhere"),
    "library": lambda top: write(top / "libraries/numpy-9.dist-info/METADATA", ""),
    "memory": lambda top: edit_unseen(last_scan.LAST_SCAN),
}


@pytest.mark.parametrize("change", CHANGES)
def test_no_change_is_missed(top, change, monkeypatch):
    if change == "library":
        os.utime(write(top / "libraries/a.py", "").parent, LONG_AGO)
        monkeypatch.setattr("sys.path", [*sys.path, str(top / "libraries")])
        scan()
    assert repeat_last_scan()
    CHANGES[change](top)
    assert not repeat_last_scan()


def test_a_moved_tag_is_noticed(top):
    git("tag", "first")
    edit_params("init_from: {round: first}")
    os.utime(layout.PARAMS, LONG_AGO)
    scan()
    assert repeat_last_scan()
    commit("Second", only=["params.yaml"])
    git("tag", "--force", "first")
    assert not repeat_last_scan()


def test_a_file_as_new_as_the_scan_is_looked_at_again(top, monkeypatch):
    monkeypatch.setattr(walk, "time", SimpleNamespace(time=lambda: LONG_AGO[1] + 1))
    scan()
    assert not repeat_last_scan()


@pytest.mark.parametrize(
    ("mount", "keeps_its_folder", "message"),
    [
        ("notes", False, "does not exist"),
        ("notes", True, "has no file to read. It is empty"),
        ("notes/usb", True, "usb gave 2 files last time, and now it is empty"),
        ("drive", True, "linked gave 1 file last time, and now it is a link that leads nowhere"),
        ("drive/papers", True, "linked gave 1 file last time, and now it is empty"),
    ],
)
def test_an_unplugged_drive_stops_every_run_until_it_is_back(top, mount, keeps_its_folder, message):
    written = snapshots()
    (top / mount).rename(top / "unplugged")
    if keeps_its_folder:
        (top / mount).mkdir()
    for _ in range(2):
        assert not repeat_last_scan()
        with pytest.raises(UserError, match=message):
            scan()
    (top / "unplugged").replace(top / mount)
    assert (scan(), snapshots()) == ([], written)


def test_what_the_user_removed_is_named_and_the_run_goes_on(top):
    (top / "notes/usb/c.txt").rename(top / "notes/moved.txt")
    (top / "notes/usb/d.txt").rename(top / "notes/moved too.txt")
    write(top / "notes/a.txt", "edited")
    assert scan() == []
    (top / "notes/b.txt").unlink()
    shutil.rmtree(top / "drive")
    edit_params("sources: {notes: {exclude: [linked]}}")
    assert scan() == ["notes: read last time, and gone now: b.txt."]
    assert len(read_json(layout.SCAN / "ingest-notes.json")["files"]) == 4


def test_a_link_that_was_never_read_is_named(top):
    (top / "notes/archive").symlink_to("../no-such-drive")
    assert scan() == ["notes: skipped as a broken link: archive. Is a drive unplugged?"]
