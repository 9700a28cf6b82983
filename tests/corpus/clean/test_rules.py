import pytest

from tests.corpus.clean.samples import BODY, PROSE, cleaned
from wellread.document import Block

EDITS = {
    "furniture": {
        "Page 3 of 11": "",
        "Tides rise.\n- 12 -": "Tides rise.",
        "Page 3 is torn.": "Page 3 is torn.",
    },
    "urls": {
        "See https://example.org/a?b=1&c=2#d for more.": "See for more.",
        "It is free (http://example.org/wiki/Tide_(sea)).": "It is free.",
        "It is free (see www.example.org), and small.": "It is free, and small.",
        "Two (http://a.org)(http://b.org) sites.": "Two sites.",
        "Code: <https://example.org/x> and github.com/ann/tides.": "Code: and.",
        "Tides are late. doi:10.1016/S0076-6879(06)11009-5.": "Tides are late.",
        "Read https://example.org/long- name/part two times.": "Read two times.",
        "At http://www.example. org/tides we keep it.": "At we keep it.",
        "Go to http://example.org/. Then wait.": "Go to. Then wait.",
        "Use http://example.org/ and/or ask.": "Use and/or ask.",
        "Ask Ann, example.es/ana, bit.ly/3x, or Leo.": "Ask Ann, or Leo.",
        "Use http://example.org/ today": "Use today",
        "Ask http://example.org/ ann.b@example.org now": "Ask ann.b@example.org now",
        "详见https://example.org/a上的说明。": "详见上的说明。",
        "Links\nHTTP://EXAMPLE.ORG\nexample.gov\nEnd": "Links\nEnd",
        "DOI: https://doi.org/10.\n1000/abc.123": "",
        "Available at: https://ru.example.org/wiki/Прилив.": "",
    },
    "picture-names": {
        "IMG_2041.JPG": "",
        "15_02 Tide Chart-L.jpg": "",
        r"C:\My Pictures\shore 2\tide.png": "",
        "Screen Shot 2014-11-10 at 3.45.12 PM.png": "",
        "The shore image3.png at low water.": "The shore at low water.",
    },
    "captions": {
        "Figure 1. Tides by month. Bars show the range.": "",
        "Fig. 2: Tides": "",
        "Table 3 Plots by size": "",
        "TABLE IV": "",
        "Figure 15.2a": "",
        "Supplementary Figure S1 | Tides": "",
        "Abbildung 3: Gezeiten": "",
        "Рис. 2. Приливы": "",
        "图1 潮汐的变化": "",
        "Before. [Illustration: FIG. 2.--A wave [3].] After.": "Before. After.",
        "Figure 1. Tides\nThey rise.": "They rise.",
    },
    "slide-labels": {
        "Slide 12": "",
        "Slide 3 of 40\nTides": "Tides",
        "Concept 15.2C": "",
        "Concept 15.2: Tides follow the moon": "Tides follow the moon",
        "Click to add title": "",
    },
    "panel-labels": {
        "(a) (b) (c)": "",
        "(A)\n(B)": "",
        "a) b)": "",
        "A B C D": "",
        "(a) (b) Tides rise. (c) (d)": "Tides rise.",
    },
    "contents": {
        "Contents\n1. Tides ........ 3\nPreface . . . . . . ix": "",
        "Tides......3 Waves......14": "",
        "第一章 潮汐…………12": "",
    },
    "copyright": {
        "© 2011 Tern Education, Inc.": "",
        "Copyright © 2008 Tern Education, Inc., publishing as Harbour Books": "",
        "Copyright (c) 2008 by P. Arden. All rights reserved. Printed in Leeds.": "",
        "Tern Education ©2011": "",
        "Tern Books. All Rights Reserved.": "",
        "No part of this book may be reproduced in any form.": "",
        "This work is licensed under a Creative Commons Attribution 4.0 License.": "",
        "Alle Rechte vorbehalten.": "",
        "Copyright Tern Harbour Publishing": "",
        "Reprinted by permission of Tern Books, Leeds.": "",
        "Photo by Paula Arden on Unsplash": "",
        "This Photo by Unknown Author is licensed under CC BY-SA": "",
        "Downloaded from https://example.org/a by guest on 3 May 2020": "",
        "Tides are late. © 2010 Tern Ltd. All rights reserved.": "Tides are late.",
        f"© 2010 Tern Ltd. {BODY}": BODY,
    },
    "mojibake": {
        "The cafÃ© isnâ€™t open.": "The café isn’t open.",
        "He said â€œnoâ€ twice.": "He said “no” twice.",
        "Привет, мир".encode().decode("cp1252"): "Привет, мир",
        "It‚Äôs late": "It’s late",
    },
    "citations": {
        "Late (Arden & Birch, 2001, p. 4; see also Eider et al. 1999a).": "Late.",
        "Arden (2001) and Eider et al. (1999, 2003) agree.": "Arden and Eider et al. agree.",
        "They rise [3, 5–7], then fall [2].": "They rise, then fall.",
        "They rise (Figure 2; Arden, 2001).": "They rise (Figure 2).",
        "“So late” (Arden 42).": "“So late”.",
        "Then (May 2001) x[1] was [0, 1] (Table 2).": "Then (May 2001) x[1] was [0, 1] (Table 2).",
    },
}

HEADER = ["The Project Gutenberg eBook of Tides", "Title: Tides", "Release date: 2001"]
LICENCE = ["Updated editions will replace this one.", "Hear about new eBooks\nby post."]


@pytest.mark.parametrize(
    ("rule", "text", "left"), [(rule, *case) for rule in EDITS for case in EDITS[rule].items()]
)
def test_each_rule_alone(rule, text, left):
    assert cleaned(text, rules={rule: True}) == ([left] if left else [])
    assert cleaned(text, rules={rule: False}) == [text]


@pytest.mark.parametrize("text", PROSE)
def test_defaults_leave_prose_alone(text):
    assert cleaned(text, text, text) == [text] * 3


def test_citations_stay_by_default():
    assert cleaned(*EDITS["citations"]) == list(EDITS["citations"])


def test_kinds_that_the_reader_marked():
    assert cleaned(Block("Shore Studies", "furniture"), BODY, Block("Low tide", "caption")) == [
        BODY
    ]


def test_a_legend_in_several_blocks():
    legend = ["Figure 1.", "Tides.", "(A) Spring. (B) Neap.", "DOI: 10.1000/shore.003"]
    assert cleaned(BODY, *legend, BODY) == [BODY, BODY]
    assert cleaned("[Illustration: WAVES", "Seen from above.]", BODY) == [BODY]
    assert cleaned("[Illustration: WAVES", BODY, "So he said.[3]") == [BODY, "So he said.[3]"]
    assert cleaned("Figure 1", BODY, BODY) == [BODY, BODY]


def test_a_sentence_that_a_page_break_cut_is_no_caption():
    blocks = ["The range is shown in", "Figure 3. It grows each spring."]
    assert cleaned(*blocks) == blocks


def test_only_a_slides_own_number_goes():
    texts = ["12", "12 / 40", "42"]
    assert cleaned(*(Block(text, location="slide 12") for text in texts)) == ["42"]
    assert cleaned(*(Block(text, location="page 12") for text in texts)) == texts


@pytest.mark.parametrize("joint", [None, "\n\n"])
@pytest.mark.parametrize(
    "start",
    [
        "*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***",
        "***START OF THIS PROJECT GUTENBERG EBOOK TIDES\nAND WAVES***",
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*",
    ],
)
def test_gutenberg_books_with_notes_around_them(start, joint):
    end = "*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***"
    book = [*HEADER, start, "Produced by volunteers", BODY, end, *LICENCE]
    blocks = ["My notes.", *book, *book, "More notes."]
    left = cleaned(*([joint.join(blocks)] if joint else blocks), rules={"gutenberg": True})
    assert list(filter(None, "\n".join(left).split("\n"))) == [
        "My notes.",
        BODY,
        BODY,
        "More notes.",
    ]


def test_a_built_in_rule_limited_to_kinds():
    blocks = Block("See www.example.org now", "note"), "See www.example.org now"
    assert cleaned(*blocks, rules={"urls": {"kinds": ["note"]}}) == ["See now", blocks[1]]
