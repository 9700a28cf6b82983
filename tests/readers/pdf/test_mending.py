import pytest

from tests.readers.pdf.typeset import Run, save, texts
from wellread.readers.pdf.mending import Vocabulary, mend_characters, unwrap

KNOWN = "the co-operation of a laboratory, with hyphen-\nation and hyphenation, in a fast flowing"


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("labora-\ntory", "laboratory"),
        ("unheard exam-\nples", "unheard examples"),
        ("Co-\noperation", "Co-operation"),
        ("fast-\nflowing", "fast-flowing"),
        ("well-\nread", "well-read"),
        ("anti-\ninflammatory", "anti-inflammatory"),
        ("non-\nEnglish", "non-English"),
        ("COVID-\n19", "COVID-19"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("over-the-\ncounter", "over-the-counter"),
        ("pages 12–\n19", "pages 12–19"),
        ("a pause -\nthen more", "a pause - then more"),
        ("soft\u00ad\nly", "softly"),
        ("see https://\nexample.org/a", "see https://example.org/a"),
        (
            "https://example.\norg/long-\nname/\npage.html now",
            "https://example.org/long-name/page.html now",
        ),
        ("https:\n//doi.org/10.\n1000/xyz", "https://doi.org/10.1000/xyz"),
        ("doi:10.1000/j.\ncell.2020.01", "doi:10.1000/j.cell.2020.01"),
        ("https://example.org/a.\nThe next", "https://example.org/a. The next"),
        ("https://example.org/\nand then", "https://example.org/ and then"),
        (
            "https://example.org/a\nhttps://example.org/b",
            "https://example.org/a https://example.org/b",
        ),
        ("write to first.\nlast@example.org", "write to first.last@example.org"),
        ("first-\nlast@example.org", "first-last@example.org"),
        ("name@\nexample.\norg today", "name@example.org today"),
        ("name\n@example.org", "name@example.org"),
        ("name@exam-\nple.org", "name@exam-ple.org"),
        ("write to\nname@example.org", "write to name@example.org"),
        ("thanks to\n@handle", "thanks to @handle"),
        ("a@example.org\nb@example.org", "a@example.org b@example.org"),
    ],
)
def test_line_breaks(broken, whole):
    assert unwrap(broken, Vocabulary([KNOWN, broken])) == whole


def test_a_document_that_never_hyphenates_keeps_every_hyphen():
    text = "a mid-\nterm or mid-term, a sub-\nplot or sub-plot, and an eco-\ntour"
    assert unwrap(text, Vocabulary([text])).endswith("eco-tour")


def test_characters():
    assert mend_characters("caf´e M¨uller don´t \ud835\udc65 it\x92s") == "café Müller don´t 𝑥 it’s"


def test_a_hyphen_is_mended_across_pages(pdf):
    lines = ["The people of the village carried the stones to the labora-", "tory by the river."]
    assert texts(save(pdf, [[Run(72, 600, lines[0])], [Run(72, 200, lines[1])]])) == [
        "The people of the village carried the stones to the laboratory by the river."
    ]
