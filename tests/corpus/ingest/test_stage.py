import json
import os
import sys

import pytest

from tests.prose import essay
from tests.readers.records.test_social import EXPORTS
from tests.readers.samples import ESSAY, write, write_zip
from tests.readers.test_formats import SAVED
from wellread.corpus.ingest import stage
from wellread.corpus.ingest.extraction import Extraction
from wellread.corpus.ingest.filelist import read_origins
from wellread.corpus.ingest.listing import list_files
from wellread.corpus.ingest.params import IngestParams, Period
from wellread.corpus.ingest.stage import LONGEST_BLOCK, ingest
from wellread.corpus.shards import read_documents


@pytest.fixture
def source(tmp_path):
    return tmp_path / "source"


def run(source, period=None, **params):
    """The documents, and what became of each file or record."""
    out, files, params = source.parent, list_files(source), IngestParams(**params)
    extraction = Extraction(source, params, out / "cache")
    extraction.run(files)
    ingest("mine", files, extraction, params, period or Period(), out / "shards", out / "files")
    return list(read_documents(out / "shards")), list(read_origins(out / "files"))


def test_the_same_text_saved_any_way_is_one_document(source):
    for name, content in SAVED.items():
        write(source / name, content)
    (document,), origins = run(source)
    assert [block.text for block in document.blocks] == ESSAY
    assert {origin.path: origin.id for origin in origins} == dict.fromkeys(SAVED, document.id)


def test_renaming_changes_no_byte_of_the_shards(source, tmp_path):
    for number in range(4):
        write(source / f"{number}.txt", essay(number))
    run(source)
    before = (tmp_path / "shards/part-00000.parquet").read_bytes()
    os.renames(source / "0.txt", source / "z/Été.TXT")
    assert "z/Été.TXT" in {origin.path for origin in run(source)[1]}
    assert (tmp_path / "shards/part-00000.parquet").read_bytes() == before


def test_the_minimum_length_is_for_files_and_not_for_posts(source):
    files = {"at.txt": "x" * 400, "under.txt": "y" * 399, "blank.txt": " \n", "none.json": "[]"}
    for name, content in (files | {"posts.jsonl": '{"text": "Ebb"}'}).items():
        write(source / name, content)
    documents, origins = run(source)
    assert {document.text for document in documents} == {"x" * 400, "Ebb"}
    assert {origin.path: origin.reason for origin in origins if not origin.id} == {
        "under.txt": "shorter than ingest.min_chars (400 characters)",
        "blank.txt": "it holds no text",
        "none.json": "it holds no text",
    }


def test_since_and_until_select_dated_records(source):
    rows = [{"text": f"In {year}", "date": f"{year}-06-01"} for year in (2020, 2021, 2022)]
    write(source / "a.json", json.dumps([*rows, {"text": "Undated"}]))
    documents, origins = run(source, Period(since=2021, until=2021))
    assert [document.text for document in documents] == ["In 2021", "Undated"]
    assert [o.record for o in origins if "`since`" in o.reason] == ["record 1", "record 3"]


@pytest.mark.parametrize("name", ["facebook", "linkedin"])
def test_an_export_gives_the_same_documents_zipped_or_not(source, name):
    files, posts = EXPORTS[name]
    for file, content in files.items():
        write(source / "export" / file, content)
    unzipped, origins = run(source)
    assert {origin.path for origin in origins} == {f"export/{file}" for file in files}
    (zipped := source.parent / "zipped").mkdir()
    write_zip(zipped / "export.zip", files)
    assert len(unzipped) == len(posts)
    assert sorted(run(zipped)[0]) == sorted(unzipped)


def test_a_file_with_no_paragraphs_is_cut_at_sentences(source):
    write(source / "a.txt", text := essay(0, 100).replace("\n\n", " "))
    (document,), _ = run(source)
    assert len(text) > LONGEST_BLOCK
    assert all(len(block.text) <= 4002 and block.text.endswith(".") for block in document.blocks)
    assert " ".join(block.text for block in document.blocks) == text


@pytest.mark.skipif(sys.platform != "linux", reason="others allow only Unicode names")
def test_a_name_in_another_encoding_is_read(source):
    write(source / os.fsdecode(b"caf\xe9.txt"), essay(0))
    (document,), (origin,) = run(source)
    assert (origin.id, origin.path) == (document.id, "caf\\udce9.txt")


def test_a_very_long_text_becomes_several_documents(source, monkeypatch):
    write(source / "a.txt", text := essay(0, 20))
    monkeypatch.setattr(stage, "LONGEST_DOCUMENT", len(text) // 2)
    documents, origins = run(source)
    assert [origin.record for origin in origins] == ["part 1", "part 2"]
    assert "\n\n".join(document.text for document in documents) == text
    assert documents[1].blocks[0].number == 0
