import pytest

from wellread.errors import UserError
from wellread.export.destination import new_file, new_folder


def contents(folder):
    return {str(p.relative_to(folder)): p.is_file() and p.read_text() for p in folder.rglob("*")}


@pytest.mark.parametrize("new", [new_file, new_folder])
@pytest.mark.parametrize("name", ["notes", "notes/mine.txt", "link"])
def test_nothing_is_overwritten(tmp_path, new, name):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/mine.txt").write_text("mine")
    (tmp_path / "link").symlink_to("gone")
    before = contents(tmp_path)
    with pytest.raises(UserError, match=name), new(tmp_path / name):
        pass
    assert contents(tmp_path) == before


def test_files_nearby_are_left_alone(tmp_path):
    (tmp_path / "model.partial").write_text("mine")
    with new_file(tmp_path / "model") as scratch:
        scratch.write_text("new")
    assert contents(tmp_path) == {"model.partial": "mine", "model": "new"}


@pytest.mark.parametrize("name", [".", "not/there/yet"])
def test_a_folder_may_be_empty_or_missing(tmp_path, name):
    with new_folder(tmp_path / name) as scratch:
        (scratch / "weights").write_text("new")
    assert contents(tmp_path / name) == {"weights": "new"}


def test_a_failed_export_leaves_no_file(tmp_path):
    with pytest.raises(KeyboardInterrupt), new_folder(tmp_path) as scratch:
        (scratch / "weights").write_text("half")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {}
