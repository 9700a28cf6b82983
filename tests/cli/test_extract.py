import subprocess
import sys

import pytest

from tests.readers.samples import write


def extract(*arguments, at):
    """The exit status, and everything printed."""
    command = [sys.executable, "-c", "from wellread.cli.main import main; main()", "extract"]
    done = subprocess.run([*command, *arguments], cwd=at, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def files(folder):
    paths = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in paths}


def test_a_folder_gives_every_block_but_furniture_and_names_what_it_skips(tmp_path):
    write(tmp_path / "in/term 1/Tides.HTML", "<nav>Home</nav><h1>Tides</h1><p>Café, a@example.org")
    write(tmp_path / "in/posts.jsonl", '{"text": "Ebb"}\n{broken\n{"text": "Flood"}')
    write(tmp_path / "in/cut.docx", "PK")
    write(tmp_path / "in/~$cut.docx", "lock")
    before = files(tmp_path / "in")
    status, output = extract("in", "--out", "out", at=tmp_path)
    assert files(tmp_path / "out") == {
        "term 1/Tides.HTML.txt": "Tides\n\nCafé, a@example.org\n",
        "posts.jsonl.txt": "Ebb\n\nFlood\n",
    }
    assert files(tmp_path / "in") == before
    assert status == 0
    assert "cut.docx: skipped: it is damaged" in output
    assert "posts.jsonl: 1 of 3 records could not be read" in output
    assert "Wrote 2 of 3 files" in output


def test_one_file(tmp_path):
    extract(write(tmp_path / "in/a.md", "*Ebb*"), "--out", ".", at=tmp_path)
    assert files(tmp_path) == {"in/a.md": "*Ebb*", "a.md.txt": "Ebb\n"}


def test_an_earlier_run_s_output_is_not_read_as_a_source(tmp_path):
    write(tmp_path / "a.txt", "Ebb")
    write(tmp_path / "text/a.txt.txt", "Older")
    extract(".", "--out", "text", at=tmp_path)
    assert files(tmp_path / "text") == {"a.txt.txt": "Ebb\n"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing --out text", "missing does not exist"),
        ("a.png", "--out DIR"),
        ("a.png --out a.png", "is a file"),
        (". --out .", "is the folder being read"),
        ("a.png --show 1", "one PDF file"),
        ("a.png --out text", "a.png: skipped: this kind of file is not read"),
    ],
)
def test_mistakes_fail_with_a_message_and_write_nothing(tmp_path, arguments, message):
    write(tmp_path / "a.png", "Ebb")
    status, output = extract(*arguments.split(), at=tmp_path)
    assert (status, files(tmp_path)) == (1, {"a.png": "Ebb"})
    assert message in output
