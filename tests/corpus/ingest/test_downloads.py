import gzip
import hashlib
import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from ruamel.yaml import YAML

from tests.prose import essay
from tests.workspaces import Workspace
from wellread.corpus.ingest import downloads
from wellread.corpus.shards import read_documents
from wellread.disk import file_hash
from wellread.errors import UserError

EXAMPLE = Path(__file__).parents[3] / "examples/gutenberg/params.yaml"
BOOK = """The Project Gutenberg eBook of Tides

*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***

{}

*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***

Updated editions will replace the previous one, under the Project Gutenberg License."""


@pytest.fixture
def pins(tmp_path):
    return tmp_path / "pins.json"


@pytest.fixture
def fetch(tmp_path, pins):
    """Downloads, then gives the folder's files by name, less the prefix that keeps names apart."""

    def run(*urls):
        downloads.download(urls, tmp_path / "books", pins, file_hash)
        return sorted((file.name[9:], file.read_bytes()) for file in (tmp_path / "books").iterdir())

    return run


def test_a_url_is_fetched_once_and_pinned(site, fetch, pins):
    url = site.publish("/a.txt", "Ebb")
    assert fetch(url, url) == fetch(url) == [("a.txt", b"Ebb")]
    assert site.requests == ["/a.txt"]
    assert json.loads(pins.read_bytes())[url]["sha256"] == hashlib.sha256(b"Ebb").hexdigest()


def test_the_folder_follows_the_list(site, fetch):
    first, second = site.publish("/1/a.txt", "Ebb"), site.publish("/2/a.txt", "Flood")
    assert fetch(first, second) == [("a.txt", b"Ebb"), ("a.txt", b"Flood")]
    assert fetch(second) == [("a.txt", b"Flood")]


def test_a_damaged_copy_is_fetched_again(site, fetch, tmp_path):
    fetch(url := site.publish("/a.txt", "Ebb"))
    next((tmp_path / "books").iterdir()).write_text("Edited")
    assert fetch(url) == [("a.txt", b"Ebb")]


def test_a_changed_file_is_refused_until_its_pin_is_deleted(site, fetch, pins, tmp_path):
    fetch(url := site.publish("/a.txt", "Ebb"))
    site.publish("/a.txt", "Flood")
    assert fetch(url) == [("a.txt", b"Ebb")]
    next((tmp_path / "books").iterdir()).unlink()
    with pytest.raises(UserError, match=r"changed since it was pinned.*pins\.json"):
        fetch(url)
    assert not any((tmp_path / "books").iterdir())
    pins.write_text("{}", encoding="utf-8-sig")
    assert fetch(url) == [("a.txt", b"Flood")]


@pytest.mark.parametrize(
    ("path", "kind", "name"),
    [
        ("/a.PDF?download=1", "application/octet-stream", "a.PDF"),
        ("/1228.txt.utf-8", "text/plain; charset=utf-8", "1228.txt.utf-8.txt"),
        ("/essays/", "text/html", "essays.html"),
        ("/mon%20%C3%A9t%C3%A9%3A%5C1.txt", "text/html", "mon__t___1.txt"),
    ],
)
def test_the_name_picks_a_reader_and_suits_any_system(site, fetch, path, kind, name):
    assert fetch(site.publish(path, "Ebb", Content_Type=kind)) == [(name, b"Ebb")]


def test_redirects_and_compression_leave_the_same_file(site, fetch):
    moved = site.publish("/new", gzip.compress(b"Ebb"), Content_Encoding="gzip")
    assert fetch(site.publish("/a.txt", "", Location=moved)) == [("a.txt", b"Ebb")]


@pytest.mark.parametrize(
    ("body", "headers", "cause"),
    [
        (None, {}, "answered 404"),
        ("", {}, "sent nothing"),
        ("\n<!DOCTYPE html><p>Sign in", {}, "a web page instead"),
        ("Ebb", {"Content_Length": 50}, "IncompleteRead"),
        ("x" * 1000, {"Content_Length": 9 * 10**9}, "limit of 8 GB"),
        ("", {"Location": "/b.txt"}, "redirects"),
    ],
)
def test_a_failed_download_is_not_pinned_and_loses_no_other(
    site, fetch, pins, monkeypatch, body, headers, cause
):
    monkeypatch.setattr(downloads, "CHUNK_BYTES", 100)
    good, bad = site.publish("/a.txt", "Ebb"), site.publish("/b.txt", body, **headers)
    with pytest.raises(UserError, match=rf"b\.txt could not be downloaded .*{cause}"):
        fetch(good, bad)
    assert list(json.loads(pins.read_bytes())) == [good]
    assert fetch(good) == [("a.txt", b"Ebb")]
    assert site.requests.count("/a.txt") == 1


def test_a_silent_server_is_given_up_on(site, fetch, monkeypatch):
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 0.1)
    site.shutdown()
    with pytest.raises(UserError, match=r"\(timed out\)"):
        fetch(f"{site.url}/a.txt")


@pytest.mark.parametrize(
    "content", ['{"a": {},\n}', "[]", '{"a": {"name": "../params.yaml", "sha256": ""}}']
)
def test_damaged_pins_are_named(site, fetch, pins, content):
    pins.write_text(content)
    with pytest.raises(UserError, match=r"pins\.json is damaged"):
        fetch(site.publish("/a.txt", "Ebb"))
    assert pins.read_text() == content


def test_the_gutenberg_example_trains_on_seven_books_without_their_licence(site, tmp_path):
    urls = YAML().load(EXAMPLE)["sources"]["books"]["urls"]
    texts = [BOOK.format(essay(url, 30)) for url in urls]
    local = list(map(site.publish, (urlsplit(url).path for url in urls), texts))

    workspace = Workspace(tmp_path).create()
    (workspace.root / "params.yaml").write_bytes(EXAMPLE.read_bytes())
    workspace.set({"sources.books.urls": local, "train": {"steps": 2}, "seeds": [1]})
    assert "books: parsed 7 of 7 files" in workspace.run("dvc", "repro", "train")

    corpus = "".join(document.text for document in read_documents(workspace.root / "data/corpus"))
    assert "harbour" in corpus
    assert "gutenberg" not in corpus.lower()
    assert (workspace.root / "models/seed-1/model.safetensors").exists()
    assert len(site.requests) == 7
    assert list(workspace.json("pins.json")) == local
    untracked = workspace.run("git", "status", "--porcelain", "--untracked-files=all")
    assert "pins.json" in untracked
    assert "downloads" not in untracked
