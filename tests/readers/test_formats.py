import csv
import gzip
import json
import subprocess
import sys
import textwrap
import unicodedata
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

import docx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.readers.samples import ESSAY, blocks, texts, write, write_epub, write_zip
from wellread.readers import formats, limits
from wellread.readers.record import Unreadable

TEXT = "\n\n".join(ESSAY)
PAGE = "".join(f"<p>{textwrap.fill(p, 50, break_on_hyphens=False)}</p>\n" for p in ESSAY)
ROW = json.dumps({"id": 1, "text": TEXT})


def wrapped(width, between="\n\n", indent=""):
    return between.join(textwrap.fill(text, width, initial_indent=indent) for text in ESSAY)


SAVED = {
    "plain.txt": TEXT,
    "LOUD.TXT": TEXT + "\n\n\n",
    "bom.txt": TEXT.encode("utf-8-sig"),
    "notepad.txt": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "big-endian.txt": ("\ufeff" + TEXT).encode("utf-16-be"),
    "windows.txt": wrapped(72).replace("\n", "\r\n").encode("cp1252"),
    "converted-twice.txt": wrapped(72).replace("\n", "\r\r\n"),
    "old-mac.txt": TEXT.replace("\n", "\r"),
    "decomposed.txt": unicodedata.normalize("NFD", TEXT),
    "typewriter.txt": TEXT.replace(". ", ".  ").replace("\n\n", " \n \n"),
    "lines.txt": "\n".join(ESSAY),
    **{f"wrapped-{width}.txt": wrapped(width) for width in (40, 55, 66, 80, 100, 120)},
    "flowed.txt": wrapped(70).replace("\n", " \n"),
    "indented.txt": wrapped(60, "\n", "    "),
    "packed.txt.gz": gzip.compress(TEXT.encode()),
    "notes.rst": wrapped(79),
    "post.md": f"---\ntitle: Tides\n---\n{TEXT.replace('tides', '*tides*')}",
    "page.html": PAGE,
    "page.htm": f'<meta charset="iso-8859-1">{PAGE}'.encode("cp1252"),
    "undeclared.html": PAGE.encode("cp1252"),
    "paper.tex": f"\\documentclass{{article}}\n\\begin{{document}}\n{TEXT}\n\\end{{document}}",
    "talk.srt": "".join(
        f"{n}\n00:0{n}:00,000 --> 00:0{n}:09,000\n{p}\n\n" for n, p in enumerate(ESSAY)
    ),
    "spaced.srt": "".join(
        f"{n}\n\n00:0{n}:00,000 --> 00:0{n}:09,000\n\n{p}\n\n\n" for n, p in enumerate(ESSAY)
    ),
    "talk.sbv": "".join(f"0:0{n}:00.000,0:0{n}:09.000\n{p}\n\n" for n, p in enumerate(ESSAY)),
    "page.mht": MIMEMultipart("related", None, [MIMEText(PAGE, "html", "utf-8")]).as_bytes(),
    "notes.ipynb": json.dumps(
        {
            "cells": [
                {"cell_type": "markdown", "source": TEXT.splitlines(keepends=True)},
                {"cell_type": "code", "source": "plot(tides)"},
            ]
        }
    ),
    "rows.jsonl": ROW,
    "powershell.jsonl": ROW.encode("utf-16"),
    "rows.jsonl.gz": gzip.compress(ROW.encode()),
    "rows.json": json.dumps([{"Text": TEXT}], indent=2),
}


@pytest.mark.parametrize("name", SAVED)
def test_the_same_text_saved_any_way_is_the_same_document(tmp_path, name):
    assert texts(write(tmp_path / name, SAVED[name])) == ESSAY


def test_the_same_text_in_binary_formats_and_tables(tmp_path):
    document = docx.Document()
    for paragraph in ESSAY:
        document.add_paragraph(paragraph)
    document.save(tmp_path / "essay.docx")
    write_epub(tmp_path / "essay.epub", [PAGE])
    pq.write_table(pa.table({"text": [TEXT]}), tmp_path / "essay.parquet")
    with (tmp_path / "essay.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["id", "text"], [1, TEXT]])
    assert [texts(path) for path in tmp_path.iterdir()] == [ESSAY] * 4


@pytest.mark.parametrize(
    ("stored", "read"),
    [
        ("ﬁne oﬀer", "fine offer"),
        ("hy\xadphen zero\u200bwidth\x07", "hyphen zerowidth"),
        ("\x1b[32mgreen\x1b[0m", "green"),
        ("a\xa0 b\u2009c", "a b c"),
        ("lone \ud83d half", "lone half"),
        ("x² ½ Ⅳ", "x² ½ Ⅳ"),
        ("می\u200cخواهم 👩\u200d🔬", "می\u200cخواهم 👩\u200d🔬"),
    ],
)
def test_characters_are_normalised(tmp_path, stored, read):
    path = write(tmp_path / "a.jsonl", json.dumps({"text": f"\u200b\n\n{stored}"}))
    assert [(block.text, block.location) for block in blocks(path)] == [(read, "paragraph 1")]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("photo.jpg", b"", "kind of file"),
        ("backup.tar.gz", b"", "kind of file"),
        ("answers.XLSX", b"", "save the sheet as .csv"),
        ("binary.txt", b"\x00\x01\x02" * 9, "save it as UTF-8"),
        ("russian.txt", "Это обычный текст о погоде.".encode("cp1251"), "save it as UTF-8"),
        ("mixed.txt", TEXT.encode() + b"\xff", "save it as UTF-8"),
        ("cut.txt.gz", gzip.compress(TEXT.encode())[:-20], "damaged"),
        ("text.docx", TEXT, "damaged"),
        ("text.epub", TEXT, "damaged"),
        ("text.parquet", TEXT, "damaged"),
        ("text.srt", TEXT, "no timed captions"),
        ("rich.txt", r"{\rtf1\ansi Ebb}", "rename it to end in .rtf"),
        ("text.raw", TEXT, "not in WikiText's format"),
        ("deep.html", "<div>" * 300 + "text", "nested more than 200"),
        ("deeper.html", "<div>" * 5000 + "text", "nested more than 200"),
        ("tables.html", "<table><tr><td>" * 300 + "text", "nested more than 200"),
        ("deep.md", ">" * 1000 + " text", "nested more than 200"),
        ("deep.json", "[" * 5000, "nested more than 200"),
        ("deep.tex", "{" * 5000, "nested more than 200"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_unreadable_files_say_why(tmp_path, name, content, reason):
    with pytest.raises(Unreadable, match=reason):
        texts(write(tmp_path / name, content))


@pytest.mark.parametrize("name", [name for name in SAVED if isinstance(SAVED[name], str)])
def test_a_nul_or_the_end_mark_of_dos_changes_nothing(tmp_path, name):
    content = SAVED[name].replace("basin", "ba\0sin") + "\x1a" + "\0" * 50
    assert texts(write(tmp_path / name, content)) == ESSAY


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.raw", " = Tides = \n\n The well @-@ worn basin . \n"),
        ("a.txt", " = Tides = \n\n The well @-@ worn basin . \n"),
        ("a.md", "# Tides\n\n- The well-worn basin.\n"),
        ("a.srt", "0:01 --> 0:02\nTides\n\n2\n0:21 --> 0:22\nThe well-worn basin.\n"),
    ],
)
def test_no_break_spaces_do_not_hide_markup(tmp_path, name, content):
    path = write(tmp_path / name, content.replace(" ", "\xa0"))
    assert texts(path) == ["Tides", "The well-worn basin."]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("name", ["rows.json", "your_posts_1.json"])
@pytest.mark.parametrize("text", ["It’s a café.", "Así es la vía.", "Привет, мир"])
def test_mojibake_is_mended_before_its_control_characters_go(tmp_path, form, name, text):
    wreck = unicodedata.normalize(form, text.encode().decode("latin-1"))
    path = write(tmp_path / name, json.dumps([{"text": wreck, "data": [{"post": wreck}]}]))
    assert texts(path) == [text]


def test_unpacked_size_is_limited(tmp_path, monkeypatch):
    for limit in ("MAX_MARKUP", "MAX_UNPACKED", "MAX_STREAMED"):
        monkeypatch.setattr(limits, limit, limits.MB)
    large = "word " * limits.MB
    document = docx.Document()
    document.add_paragraph(large[: 2 * limits.MB])
    document.save(tmp_path / "a.docx")
    for name in ("a.txt.gz", "a.jsonl.gz"):
        write(tmp_path / name, gzip.compress(large.encode(), 1))
    write(tmp_path / "a.md", large)
    write_epub(tmp_path / "a.epub", [large])
    write_zip(tmp_path / "a.zip", {"your_posts_1.json": large})
    pq.write_table(pa.table({"text": [large]}), tmp_path / "a.parquet")
    for path in tmp_path.iterdir():
        with pytest.raises(Unreadable, match="more than 1 MB"):
            texts(path)


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html", ".tex", ".jsonl", ".json", ".raw"])
def test_an_empty_file_has_no_text(tmp_path, suffix):
    assert blocks(write(tmp_path / f"empty{suffix}", "")) == []


def test_choosing_a_reader_imports_no_parser():
    script = f"import sys, {formats.__name__}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"lxml", "docx", "pptx", "bs4", "pyarrow", "pypdfium2"} & set(loaded)
