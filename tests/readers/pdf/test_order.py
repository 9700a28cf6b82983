import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.readers.pdf.typeset import (
    HEIGHT,
    Run,
    by_rows,
    columns,
    flow,
    prose,
    save,
    scrambled,
    texts,
    word_by_word,
)

DRAWN = {
    "in order": list,
    "row by row": by_rows,
    "backwards": lambda runs: runs[::-1],
    "scrambled": scrambled,
    "words row by row": lambda runs: by_rows(word_by_word(runs)),
    "words scrambled": lambda runs: scrambled(word_by_word(runs)),
}
drawn_every_way = pytest.mark.parametrize("order", DRAWN.values(), ids=DRAWN)


@drawn_every_way
@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("justify", [False, True])
def test_columns_give_the_paragraphs_back_however_they_were_drawn(pdf, count, order, justify):
    paragraphs = prose(24, seed=count)
    pages = flow(paragraphs, columns(count), justify=justify)
    assert texts(save(pdf, map(order, pages))) == paragraphs


@drawn_every_way
def test_full_width_parts_among_columns(pdf, order):
    abstract, upper, lower = prose(1, seed=1), prose(4, seed=2), prose(4, seed=3)
    title = "A title that is wide enough to cross the gutter"
    caption = "Figure 1. A wide caption that runs right across the gutter between the two columns."
    page = [
        Run(110, 100, title, 18, "Times-Bold"),
        *flow(abstract, columns(1, top=130), indent=0)[0],
        *flow(upper, columns(2, top=200, bottom=350))[0],
        Run(130, 450, caption, 9),
        *flow(lower, columns(2, top=490, bottom=640))[0],
    ]
    assert texts(save(pdf, [order(page)])) == [title, *abstract, *upper, caption, *lower]


@drawn_every_way
def test_a_sidebar_stays_out_of_the_body(pdf, order):
    body, aside = prose(6), prose(1, seed=9)
    page = flow(aside, [(50, 150, 110, 700)], size=8)[0] + flow(body, [(180, 90, 370, 700)])[0]
    assert texts(save(pdf, [order(page)])) == [*aside, *body]


def test_gaps_that_line_up_across_columns_do_not_end_them(pdf):
    paragraphs = prose(4, sentences=3)
    places = [(72, 100), (72, 220), (320, 100), (320, 220)]
    runs = [
        run
        for text, (x, y) in zip(paragraphs, places, strict=True)
        for run in flow([text], [(x, y, 220, 700)])[0]
    ]
    assert texts(save(pdf, [by_rows(runs)])) == paragraphs


def test_one_string_that_jumps_the_gutter(pdf):
    paragraphs = prose(6)
    runs = flow(paragraphs, columns(2, bottom=330))[0]

    def rows(canvas):
        for left in (run for run in runs if run.x < 300):
            right = next((r for r in runs if r.x > 300 and r.y == left.y), left._replace(text=""))
            jump = 100 * (left.x + stringWidth(left.text, "Times-Roman", 10) - right.x)
            start = f"BT {left.x} {HEIGHT - left.y} Td"
            canvas.setFont("Times-Roman", 10)
            canvas.addLiteral(f"{start} [({left.text}) {jump:.0f} ({right.text})] TJ ET")

    assert texts(save(pdf, [[]], extra=rows)) == paragraphs


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("turns", [0, 1, 2, 3])
def test_turned_pages(pdf, turns, rotate):
    paragraphs = prose(8)
    pages = flow(paragraphs, columns(2, bottom=400))
    assert texts(save(pdf, map(by_rows, pages), turns, rotate)) == paragraphs


@pytest.mark.parametrize("turns", [0, 1])
def test_without_columns_lines_run_across_the_page(pdf, turns):
    pages = flow(prose(6), columns(2, bottom=330))
    across = " ".join(run.text for run in by_rows(pages[0]))
    assert " ".join(texts(save(pdf, pages, turns), columns=False)) == across


def test_without_columns_one_column_reads_the_same(pdf):
    paragraphs = prose(20)
    assert texts(save(pdf, flow(paragraphs, columns(1))), columns=False) == paragraphs


@pytest.mark.parametrize("gutter", [9, 12, 15, 18])
def test_spaces_as_wide_as_the_gutter(pdf, gutter):
    paragraphs = prose(30)
    pages = flow(paragraphs, columns(4, gutter=gutter), justify=True)
    assert " ".join(texts(save(pdf, pages))) == " ".join(paragraphs)
