"""Seeded random files: each is read or skipped with a reason, and plain text loses nothing."""

import random
import unicodedata
from collections import Counter
from contextlib import suppress

import pytest

from tests.readers.fuzzing import SYNTAX, json_text, mutated_office, soup
from tests.readers.samples import blocks, write
from wellread.readers.record import Unreadable


def check(path):
    with suppress(Unreadable):
        for block in blocks(path):
            assert block.text.strip()
            assert block.location
            assert not any(
                unicodedata.category(c) in ("Cc", "Cs") for c in "".join(block.text.split())
            )


@pytest.mark.parametrize("suffix", SYNTAX)
def test_a_soup_of_syntax(tmp_path, suffix):
    for seed in range(450):
        check(write(tmp_path / f"a{suffix}", soup(random.Random(seed), suffix)))


@pytest.mark.parametrize("name", ["a.json", "a.ipynb", "your_posts_1.json"])
def test_json_of_any_shape(tmp_path, name):
    for seed in range(100):
        check(write(tmp_path / name, json_text(random.Random(seed))))


@pytest.mark.parametrize("name", ["a.docx", "a.pptx"])
def test_mutated_office_files(tmp_path, name):
    for seed in range(100):
        check(mutated_office(random.Random(seed), tmp_path / name))


def test_plain_text_loses_no_letter(tmp_path):
    for seed in range(300):
        text = soup(random.Random(seed), ".txt", most=300).replace("\0", "")
        found = "".join(block.text for block in blocks(write(tmp_path / "a.txt", text)))
        assert Counter(filter(str.isalnum, found)) == Counter(filter(str.isalnum, text)), seed
