import unicodedata

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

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
        ("evidence-\nbased", "evidence-based"),
        ("inter-\nrelated", "interrelated"),
        ("low-\nered", "lowered"),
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
    assert mend_characters("\ud835\udc65 it\x92s") == "𝑥 it’s"


@pytest.mark.parametrize("accent_first", [True, False])
def test_an_accent_joins_the_letter_that_it_stands_over(pdf, accent_first):
    over = 72 + stringWidth("We don´t know M", "Times-Roman", 10)
    start, accent = Run(72, 200, "We don´t know M"), Run(over + 0.8, 200, "¨")
    letter, rest = Run(over, 200, "u"), Run(over + 5, 200, "ller")
    middle = [accent, letter] if accent_first else [letter, accent]
    assert texts(save(pdf, [[start, *middle, rest]])) == ["We don´t know Müller"]


def test_ligatures_that_a_font_does_not_name(pdf):
    def draw(canvas):
        canvas.setFont("Times-Roman", 10)
        canvas.addLiteral(r"BT 72 500 Td (The sta\013 will \014nd the o\016ce in time.) Tj ET")

    (text,) = texts(save(pdf, [[]], extra=draw))
    assert unicodedata.normalize("NFKC", text) == "The staff will find the office in time."


def test_a_letterspaced_heading_is_one_word(pdf):
    letters, x = [], 72
    for letter in "RESEARCH ARTICLE":
        letters += [Run(x, 200, letter)] * (letter != " ")
        x += stringWidth(letter, "Times-Roman", 10) + 2.2
    assert texts(save(pdf, [letters])) == ["RESEARCH ARTICLE"]


def test_a_hyphen_is_mended_across_pages(pdf):
    lines = ["The people of the village carried the stones to the labora-", "tory by the river."]
    assert texts(save(pdf, [[Run(72, 600, lines[0])], [Run(72, 200, lines[1])]])) == [
        "The people of the village carried the stones to the laboratory by the river."
    ]
