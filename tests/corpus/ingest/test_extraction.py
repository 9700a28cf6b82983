import os
import sys
from contextlib import suppress

import psutil
import pytest

from tests.readers.samples import write
from wellread.corpus.ingest import parsing, sandbox
from wellread.corpus.ingest.extraction import Extraction
from wellread.corpus.ingest.listing import list_files
from wellread.corpus.ingest.params import IngestParams
from wellread.errors import UserError
from wellread.readers.record import Unreadable


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "source/a.txt", "Ebb").parent


def extract(source, code=None, **params):
    """How many files were parsed, and each one's first block or the reason that it has none."""
    extraction = Extraction(source, IngestParams(**params), source.parent / "cache", code)
    files = list_files(source)
    parsed, found = extraction.run(files), {}
    for file in files:
        try:
            found[file.path] = next(extraction.records(file)).blocks[0].text
        except Unreadable as error:
            found[file.path] = str(error)
    return parsed, found


@pytest.fixture
def converter(source, tmp_path, monkeypatch):
    """Puts a shell script in LibreOffice's place, and a file for it in the source."""
    if sys.platform == "win32":
        pytest.skip("needs a shell")

    def install(script):
        write(tmp_path / "bin/soffice", f"#!/bin/sh\n{script}\n").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
        write(source / "0.rtf", r"{\rtf1 Flood}")

    return install


def test_only_new_content_is_parsed(source):
    write(source / "cut.docx", "PK")
    assert extract(source)[0] == 2
    (source / "a.txt").rename(source / "Été.TXT")
    write(source / "copy.txt", "Ebb")
    assert extract(source, min_chars=1, timeout=99)[0] == 0
    write(source / "copy.txt", "Flood")
    parsed, found = extract(source)
    assert (parsed, found["Été.TXT"], found["copy.txt"]) == (1, "Ebb", "Flood")
    assert "damaged" in found["cut.docx"]


def test_another_reader_setting_or_version_parses_again(source):
    write(source / "a.txt", "*Ebb*  tide")
    assert extract(source) == (1, {"a.txt": "*Ebb* tide"})
    assert extract(source, text={"verbatim": True}) == (1, {"a.txt": "*Ebb*  tide"})
    (source / "a.txt").rename(source / "a.md")
    assert extract(source) == (1, {"a.md": "Ebb tide"})
    assert extract(source, code="newer")[0] == 1
    assert len(list((source.parent / "cache").iterdir())) == 1


def test_a_parser_that_hangs_is_ended_with_its_programs_and_not_tried_again(
    source, converter, tmp_path
):
    assert extract(source)[0] == 1
    converter(f"sleep 60 & echo $! > '{tmp_path}/pid'; wait")
    parsed, found = extract(source, timeout=3)
    assert (parsed, found["a.txt"]) == (1, "Ebb")
    assert found["0.rtf"] == "still not read after 3 s; split it or raise ingest.timeout"
    with suppress(psutil.NoSuchProcess, FileNotFoundError):  # a busy machine never got that far
        assert psutil.Process(int((tmp_path / "pid").read_text())).status() == "zombie"
    assert extract(source, timeout=3) == (0, found)

    converter("exit 0")
    parsed, found = extract(source, timeout=60)
    assert parsed == 1
    assert "could not open it" in found["0.rtf"]


def test_a_parser_that_crashes_loses_one_file(source, converter, monkeypatch):
    monkeypatch.setenv("WELLREAD_WORKERS", "2")
    converter("kill -9 $PPID")
    write(source / "b.txt", "Flood")
    crashed = "it crashed its parser; open it and save a new copy"
    assert extract(source) == (3, {"0.rtf": crashed, "a.txt": "Ebb", "b.txt": "Flood"})


def test_a_parser_that_takes_too_much_memory_is_ended(source, converter, monkeypatch):
    (source / "a.txt").unlink()
    converter("sleep 60")
    monkeypatch.setattr(parsing, "MAX_MEMORY_BYTES", 10**6)
    assert extract(source)[1] == {"0.rtf": "it needs over 0.001 GB of memory; split it"}


def test_a_parser_s_own_error_is_not_quoted(source, monkeypatch):
    monkeypatch.setattr(parsing.Sandbox, "run", lambda self, work, *limits: work())
    monkeypatch.setattr(parsing.formats, "read", lambda *given: int("SECRET"))
    reason = extract(source)[1]["a.txt"]
    assert reason.startswith("damaged, or not the format")
    assert "SECRET" not in reason


def test_a_file_that_changes_after_it_was_listed_is_not_cached_as_the_old_one(source, tmp_path):
    files = list_files(source)
    write(source / "a.txt", "Flood")
    with pytest.raises(UserError, match=r"a\.txt changed while"):
        Extraction(source, IngestParams(), tmp_path / "cache").run(files)
    write(source / "a.txt", "Ebb")
    assert extract(source) == (1, {"a.txt": "Ebb"})


def test_a_file_that_vanishes_after_it_was_listed_is_named(source, tmp_path):
    files = list_files(source)
    (source / "a.txt").unlink()
    with pytest.raises(UserError, match=r"a\.txt was listed, and cannot be read now"):
        Extraction(source, IngestParams(), tmp_path / "cache").run(files)


def test_a_parser_that_is_killed_once_loses_nothing(source, converter, tmp_path):
    converter(f"mkdir '{tmp_path}/once' && kill -9 $PPID")
    assert "could not open it" in extract(source)[1]["0.rtf"]  # the second try's answer


def test_one_slow_batch_is_done_again_file_by_file(source, monkeypatch):
    write(source / "b.txt", "Flood")
    monkeypatch.setattr(parsing, "BATCH_SECONDS", 0)
    monkeypatch.setattr(sandbox, "CHECK_SECONDS", 1e-6)
    assert extract(source) == (2, {"a.txt": "Ebb", "b.txt": "Flood"})
