"""Seeded random pages: tidy ones must read back exactly, and wild ones must lose nothing."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.readers.pdf.streams import save_streams, wild_page
from tests.readers.pdf.typeset import WORDS, Run, by_rows, columns, flow, prose, record, save, texts
from wellread.readers.record import Unreadable

SCRAPS = ["•", "-", "1", "12.", "[3]", "Figure 1.", "W", "´", "a-", "http://a.", "@", ". . . . . 4"]
FONTS = ["Times-Roman", "Times-Bold", "Courier"]


@pytest.mark.parametrize("seed", range(40))
def test_a_random_layout_reads_back(pdf, seed):
    rng = random.Random(seed)
    paragraphs = prose(rng.randint(8, 30), seed, rng.randint(2, 7))
    frames = columns(rng.randint(1, 3), bottom=rng.randint(400, 700), gutter=rng.uniform(12, 30))
    style = {
        "size": rng.choice([9, 10, 11]),
        "pitch": rng.uniform(1.1, 2),
        "gap": rng.choice([0, 8]),
    }
    pages = flow(paragraphs, frames, justify=rng.random() < 0.5, **style)
    order = rng.choice([list, by_rows])
    pages = [order([*page, Run(300, 750, str(n))]) for n, page in enumerate(pages, 1)]
    assert " ".join(texts(save(pdf, pages))) == " ".join(paragraphs)


def scattered(rng):
    """Scraps of every size, with none on top of another, since overprinting is read once."""
    runs, y = [], 20
    while (y := y + rng.choice([14, 14, 16, 40])) < 780:
        x = rng.choice([20, 72, 84, 300])
        while x < 400 and rng.random() < 0.8:
            text = " ".join(rng.choices(WORDS + SCRAPS * 3, k=rng.choice([1, 1, 2, 4])))
            runs.append(Run(x, y, text, rng.choice([4, 8, 10, 10, 12]), rng.choice(FONTS)))
            x += stringWidth(text, runs[-1].font, runs[-1].size) + rng.choice([3, 10, 30, 90])
    return rng.choice([runs, rng.sample(runs, len(runs))])


def letters(strings):
    return Counter(char for text in strings for char in text if char.isalnum())


@pytest.mark.parametrize("seed", range(60))
def test_no_letter_is_lost_or_doubled(pdf, seed):
    rng = random.Random(seed)
    pages = [scattered(rng) for _ in range(rng.randint(1, 3))]
    found = record(save(pdf, pages, turns=seed % 4)).blocks
    assert letters(b.text for b in found) == letters(run.text for page in pages for run in page)


@pytest.mark.parametrize("seed", range(60))
def test_a_corrupted_file_is_read_or_skipped_with_a_reason(pdf, seed):
    rng = random.Random(seed)
    data = bytearray(save(pdf, [scattered(rng)], pageCompression=0, invariant=1).read_bytes())
    for _ in range(rng.choice([5, 50, 500])):
        data[rng.randrange(len(data))] = rng.choice(b"0123456789-. \x00\x0c\xff")
    pdf.write_bytes(data)
    with suppress(Unreadable):
        assert all(block.location == "page 1" for block in record(pdf).blocks)


@pytest.mark.parametrize("seed", range(60))
def test_absurd_sizes_and_matrices_are_read_or_skipped_with_a_reason(pdf, seed):
    rng = random.Random(seed)
    with suppress(Unreadable):
        blocks = record(save_streams(pdf, [wild_page(rng), wild_page(rng)])).blocks
        assert {block.location for block in blocks} <= {"page 1", "page 2", "pages 1-2"}
