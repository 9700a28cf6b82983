import hashlib
import os
import sys
import unicodedata

import pytest

from tests.readers.samples import write
from wellread.corpus.ingest import listing
from wellread.corpus.ingest.listing import Hashes, list_files

posix = pytest.mark.skipif(sys.platform == "win32", reason="makes links or pipes")


def folder(root, *names):
    for name in names:
        write(root / name, "Ebb")
    return root


def fates(root, **patterns):
    return {file.path: file.reader or file.reason for file in list_files(root, **patterns)}


def read(root, **patterns):
    return {file.path for file in list_files(root, **patterns) if file.reader}


def test_every_file_is_accounted_for(tmp_path):
    hidden = ("~$essay.docx", "._essay.docx", ".trash/a.txt", "__MACOSX/a.txt", "a/Thumbs.db")
    folder(tmp_path, "a/b/Mon été $1.DOCX", "photo.jpg", ".thesis.pdf.icloud", *hidden)
    write(tmp_path / "empty.txt", "")
    assert fates(tmp_path) == {
        "a/b/Mon été $1.DOCX": "word",
        "photo.jpg": "this kind of file is not read; if it holds text, save it as .txt or .docx",
        "thesis.pdf": "it is only in iCloud; download it in Finder",
        "empty.txt": "the file is empty",
        **dict.fromkeys(hidden, "a hidden, temporary or system file"),
    }
    assert {file.path for file in list_files(tmp_path) if file.unwanted} == set(hidden)


def test_a_source_that_is_named_is_read_even_if_hidden(tmp_path):
    folder(tmp_path, ".notes/.a.txt", ".notes/b.txt")
    assert read(tmp_path / ".notes") == {"b.txt"}
    (file,) = list_files(tmp_path / ".notes/.a.txt")
    assert file[:3] == (".a.txt", hashlib.sha256(b"Ebb").hexdigest(), "text")


@posix
def test_links_are_followed_once(tmp_path):
    root = folder(tmp_path, "source/real/a.txt", "outside/b.txt") / "source"
    targets = {"real/loop": "..", "alias": "real", "up": "..", "away": "../outside"}
    targets |= {"second": "../outside", "gone.txt": "nothing", "self.txt": "self.txt"}
    for name, target in (targets | {"c.txt": "../outside/b.txt"}).items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe.txt")
    found = fates(root)
    assert all("a link to a folder" in found.pop(f"{n}/") for n in ("real/loop", "alias", "up"))
    assert "a link to a folder" in found.pop("second/")
    assert found == {
        **dict.fromkeys(("real/a.txt", "away/b.txt", "c.txt"), "text"),
        **dict.fromkeys(("gone.txt", "self.txt"), "a broken link"),
        "pipe.txt": "not a regular file",
    }


def test_a_workspace_inside_its_source_is_not_read(tmp_path):
    folder(tmp_path, "a.txt", "work/stages/scan.py", "work/data/corpus/part-00000.parquet")
    assert fates(tmp_path) == {"a.txt": "text", "work/": "a wellread workspace"}


def test_what_cannot_be_opened_is_reported_and_the_rest_is_read(tmp_path, monkeypatch):
    def guarded(function):
        def call(path):
            if "locked" in os.fspath(path):
                raise PermissionError(13, "Permission denied")
            return function(path)

        return call

    folder(tmp_path, "a.txt", "locked.txt", "locked/b.txt")
    monkeypatch.setattr(os, "scandir", guarded(os.scandir))
    assert fates(tmp_path, include=["*.txt"], hashed=guarded(listing.file_hash)) == {
        "a.txt": "text",
        "locked.txt": "the file cannot be opened: Permission denied",
        "locked/": "the folder cannot be opened: Permission denied",
    }


def test_a_file_past_the_size_limit_is_not_even_hashed(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_FILE_BYTES", 2)
    (file,) = list_files(folder(tmp_path, "a.txt"), hashed=pytest.fail)
    assert "larger than the limit" in file.reason


ACCENTED = unicodedata.normalize("NFD", "Élèves/c.txt")  # as macOS stores it
NAMES = {"a.txt", "B.TXT", "d.md", "Student Work/2019/b.txt", ACCENTED, "old [2019]/e.txt", "#1.md"}


@pytest.mark.parametrize(
    ("patterns", "matched"),
    [
        (["*.md"], {"d.md", "#1.md"}),
        (["/*.txt"], {"a.txt", "B.TXT"}),
        (["student work/**"], {"Student Work/2019/b.txt"}),
        (["Student Work\\2019"], {"Student Work/2019/b.txt"}),
        (["./Student Work/"], {"Student Work/2019/b.txt"}),
        (["2019"], {"Student Work/2019/b.txt"}),
        (["élèves"], {ACCENTED}),
        (["old [2019]/**"], {"old [2019]/e.txt"}),
        (["#1.md"], {"#1.md"}),
        (["*.md", "!d.*"], {"#1.md"}),
    ],
)
def test_patterns(tmp_path, patterns, matched):
    folder(tmp_path, *NAMES)
    assert read(tmp_path, include=patterns) == matched
    assert read(tmp_path, exclude=patterns) == NAMES - matched


def test_a_file_is_hashed_again_only_when_it_changes(tmp_path, monkeypatch):
    hashed, real = [], listing.file_hash
    monkeypatch.setattr(listing, "file_hash", lambda path: hashed.append(path) or real(path))

    def scan():
        hashes = Hashes(tmp_path / "hashes.json")
        digest = hashes(file)
        hashes.save()
        return digest

    write(tmp_path / "hashes.json", "{cut short")
    os.utime(file := write(tmp_path / "a.txt", "Ebb"), (1e9, 1e9))
    assert scan() == scan() == hashlib.sha256(b"Ebb").hexdigest()
    assert len(hashed) == 1
    write(file, "Bed")
    assert scan() == hashlib.sha256(b"Bed").hexdigest()
