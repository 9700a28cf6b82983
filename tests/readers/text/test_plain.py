import textwrap

import pytest

from tests.readers.samples import ESSAY, blocks, records, texts, write

PROSE = "\n\n".join(textwrap.fill(paragraph, 60) for paragraph in ESSAY * 3)
KEPT = {
    "verse": "The tide goes out and leaves the harbour bare and still\n"
    "And all the little boats lie tilted on the sand below\n"
    "The gulls go walking slowly where the fish had been\n"
    "And wait for what the evening brings them in",
    "free verse": "the tide\ngoes out\nand i wait",
    "play": "ANNE: Is that the sea out there, beyond the last of the farms?\nMARY: It is.",
    "list": "- a basin that is wide enough to rock without spilling any\n- string\n- a lamp",
    "numbered": "1. Fill the basin with water until it is nearly at the rim\n2. Rock it",
    "code": "def height(hour):\n    angle = hour / 12.42\n    return cos(angle)",
    "columns": "Port of call      High water\nDover harbour     06:10",
}


@pytest.mark.parametrize("around", ["", PROSE], ids=["alone", "among prose"])
@pytest.mark.parametrize("kind", KEPT)
def test_line_breaks_that_mean_something_are_kept(tmp_path, kind, around):
    read = texts(write(tmp_path / "a.txt", f"{around}\n\n{KEPT[kind]}\n\nThe end."))
    assert read == [*(ESSAY * 3 if around else []), KEPT[kind], "The end."]


def test_wrapped_list_items_are_rejoined(tmp_path):
    item = "Fill the basin with water until it is nearly at the rim, then rock it gently"
    items = [textwrap.fill(f"{number}. {item}", 60, subsequent_indent="   ") for number in (1, 2)]
    read = texts(write(tmp_path / "a.txt", PROSE + "\n\n" + "\n".join(items)))
    assert read[-1] == f"1. {item}\n2. {item}"


def test_short_paragraphs_on_a_line_each_are_blocks(tmp_path):
    lines = ["We went to the sea.", "It was out.", "We waited."]
    assert texts(write(tmp_path / "a.txt", "\n".join(lines))) == lines


def test_typeset_hyphens_are_mended_and_real_ones_kept(tmp_path):
    page = "we tried the experiment with a well-worn basin, and the ex-\n"
    page += "periment went as it always does when the basin is a well-\nworn one."
    whole = page.replace("ex-\n", "ex").replace("\n", "")
    assert texts(write(tmp_path / "a.txt", "\n\n".join([page] * 12))) == [whole] * 12


def test_chinese_is_unwrapped_without_spaces(tmp_path):
    text = "我们把水倒进盆里然后轻轻摇晃直到地板都湿了" * 6
    assert texts(write(tmp_path / "a.txt", textwrap.fill(text, 35))) == [text]


def test_underlined_titles_are_headings(tmp_path):
    read = blocks(write(tmp_path / "a.rst", "=====\nTides\n=====\n\nWhy\n---\nThe Moon."))
    assert [block[:2] for block in read] == [
        ("Tides", "heading"),
        ("Why", "heading"),
        ("The Moon.", "paragraph"),
    ]


@pytest.mark.parametrize("text", [PROSE, "\n\n a  ﬁ\xad\n\n\n\n\nb\t\n\n \n\nc\n\n", " = A = \nb"])
def test_verbatim_changes_nothing_but_line_ends(tmp_path, text):
    read = texts(write(tmp_path / "a.txt", text.replace("\n", "\r\n")), text={"verbatim": True})
    assert "\n\n".join(read) == text
    assert all(read)


@pytest.mark.parametrize("name", ["wiki.test.raw", "wiki.train.tokens", "wiki.txt"])
def test_wikitext_is_split_into_articles_and_detokenised(tmp_path, name):
    lines = [
        *("", "= Tide =", "", 'A tide \'s " range " is 1 @.@ 5 m ( mid @-@ ocean ) .', ""),
        *("= = Cause = =", "", "With h", "= 1 m and t =", "", "= Moon =", "", "It orbits ."),
    ]
    first, second = records(write(tmp_path / name, "".join(f" {line} \n" for line in lines)))
    assert [block[:2] for block in first.blocks[:3]] == [
        ("Tide", "heading"),
        ('A tide\'s "range" is 1.5 m (mid-ocean).', "paragraph"),
        ("Cause", "heading"),
    ]
    assert (second.name, second.blocks[1].text) == ("article 2", "It orbits.")
