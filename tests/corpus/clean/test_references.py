import textwrap

import pytest

from tests.corpus.clean.samples import BODY, LISTS, PROSE, cleaned
from wellread.document import Block
from wellread.readers.formats import read
from wellread.readers.params import ReadParams

ONLY = {"references": True}
APA = LISTS["References"]
AFTER = ["Survey questions", "In 2001 the Harbour Press asked us to list them.", BODY]

every_style = pytest.mark.parametrize("heading", LISTS)


@every_style
def test_the_list_goes_and_what_follows_stays(heading):
    assert cleaned(BODY, heading, *LISTS[heading], *AFTER, rules=ONLY) == [BODY, *AFTER]


@every_style
def test_a_list_with_no_heading(heading):
    assert cleaned(BODY, *LISTS[heading], *AFTER, rules=ONLY) == [BODY, *AFTER]


@every_style
@pytest.mark.parametrize("joint", ["\n", " "])
def test_a_list_in_one_block(heading, joint):
    assert cleaned(BODY, joint.join([heading, *LISTS[heading]]), BODY, rules=ONLY) == [BODY, BODY]


@every_style
@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("indent", ["", "    "])
def test_a_hard_wrapped_text_file(heading, between, indent, tmp_path):
    entries = between.join(
        textwrap.fill(entry, 60, subsequent_indent=indent) for entry in LISTS[heading]
    )
    body = textwrap.fill(f"{BODY} {BODY} {BODY}", 60)
    path = tmp_path / "essay.txt"
    path.write_text("\n\n".join([body, heading, entries, "Appendix", body]), encoding="utf-8")
    (record,) = read(path, "text", ReadParams())
    assert " ".join(cleaned(*record.blocks)).split() == f"{body} Appendix {body}".split()


@pytest.mark.parametrize("prose", [text for text in PROSE if len(text) > 30])
def test_prose_straight_after_the_list_stays(prose):
    assert cleaned("References", *APA, prose, rules=ONLY) == [prose]


def test_each_chapter_loses_its_own_list():
    chapters = [f"Chapter {n}" for n in (1, 2, 3)]
    book = [block for title in chapters for block in (title, BODY, "References", *APA)]
    assert cleaned(*book) == [block for title in chapters for block in (title, BODY)]


def test_annotations_stay():
    blocks = [block for entry in APA for block in (entry, BODY)]
    assert cleaned("Annotated Bibliography", *blocks) == [BODY] * len(APA)


def test_entries_broken_by_lines_and_pages():
    pieces = [
        "Arden, P. Q., & Birch, L. (2001). Late tides of the northern",
        Block("Shore Studies 14", "furniture"),
        "coast. Journal of Shores, 12(3), 45–67.",
        "2.",
        "Eider, M. (1999). Mud flats and their birds,",
        "Tern Books.",
    ]
    assert cleaned(BODY, "References", *pieces, "Appendix A", BODY) == [BODY, "Appendix A", BODY]


@pytest.mark.parametrize(
    "note",
    [
        Block("⁴Arden, P. (2001). Late tides. Shore Quarterly, Winter 2001.", "note"),
        Block("Paula Arden, The Late Tide (Chicago: Harbour Press, 2001), 45.", "footnote"),
        Block("Leo Birch, “Mud,” Shore Review 12, no. 3 (1999): 45–67.", "footnote"),
        Block("¹Guide to the shore and its birds, 4th edition (Tern, 2009)", "note"),
        Block("3. Ibid., 47.", "footnote"),
    ],
)
def test_a_note_that_is_only_a_reference_goes(note):
    remark = Block("Arden, P. (2001) thought that it was late, but we do not.", "footnote")
    assert cleaned(BODY, note, remark, rules=ONLY) == [BODY, remark.text]


def test_a_heading_with_no_list_stays():
    blocks = ["References", "Available on request.", "Sources", BODY]
    assert cleaned(*blocks) == blocks


def test_the_next_slide_keeps_its_bullets():
    def slide(number, *texts):
        return [Block(text, location=f"slide {number}") for text in texts]

    deck = [
        *slide(1, "References", *APA),
        *slide(2, "Spring tides", "twice a month"),
        *slide(3, APA[0]),
    ]
    assert cleaned(*deck) == ["Spring tides", "twice a month"]


def test_a_timeline_and_a_table_of_studies_are_no_list():
    timeline = [f"{n}. Paris, France, {1900 + n}. Summer games." for n in range(1, 6)]
    table = Block("Arden, P. (2001). | 12(3), 45\n" * 4 + "Total | 48", "table")
    assert cleaned(*timeline, BODY, table) == [*timeline, BODY, table.text]
