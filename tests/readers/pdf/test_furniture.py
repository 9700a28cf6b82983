import pytest

from tests.readers.pdf.typeset import Run, columns, flow, prose, save, texts

PARAGRAPHS = prose(40)


def body(**style):
    return flow(PARAGRAPHS, columns(1, bottom=500), **style)


@pytest.mark.parametrize("number", ["{}", "- {} -", "Page {} of 9", "{} / 9", "Stone {}"])
@pytest.mark.parametrize("y", [45, 705, 750])
def test_page_numbers(pdf, number, y):
    pages = [[*page, Run(290, y, number.format(n))] for n, page in enumerate(body(), 1)]
    assert texts(save(pdf, pages)) == PARAGRAPHS
    assert texts(pdf, "furniture") == [number.format(n + 1) for n in range(len(pages))]


def test_running_heads_that_alternate_and_change(pdf):
    heads = ["A Book of Rivers", "Sources", "A Book of Rivers", "Deltas", "A Book of Rivers"]
    pages = [[Run(250, 60, heads[n], 9), *page] for n, page in enumerate(body())]
    assert texts(save(pdf, pages)) == PARAGRAPHS


def test_a_lone_web_page_with_the_browsers_header_and_footer(pdf):
    margins = [
        Run(24, 22, "3/14/24, 9:15 AM", 8),
        Run(280, 22, "Rivers - Notes", 8),
        Run(24, 776, "https://example.org/rivers", 8),
        Run(570, 776, "1/1", 8),
    ]
    assert texts(save(pdf, [flow(prose(3), columns(1))[0] + margins])) == prose(3)


def test_a_lone_page_keeps_its_first_and_last_lines(pdf):
    page = [Run(72, 60, "Dear parents,"), *flow(prose(3), columns(1))[0], Run(72, 740, "Thank you")]
    assert texts(save(pdf, [page])) == ["Dear parents,", *prose(3), "Thank you"]


def test_repeated_slide_titles_and_chapter_headings_are_text(pdf):
    pages = [
        [Run(72, 70, "Chapter summary", 22), *flow(prose(1, seed), columns(1, top=120))[0]]
        for seed in range(4)
    ]
    assert texts(save(pdf, pages), "heading") == ["Chapter summary"] * 4


def test_lines_that_differ_only_in_their_numbers_are_text(pdf):
    lines = [f"Reading {n} showed that the river rose." for n in range(150)]
    pages = flow(lines, columns(1, top=72, bottom=720), indent=0)
    assert " ".join(texts(save(pdf, pages))) == " ".join(lines)


def test_line_numbers_in_the_margin(pdf):
    pages = [
        [part for n, run in enumerate(page, 1) for part in (Run(45, run.y, str(n)), run)]
        for page in body(pitch=2)
    ]
    assert texts(save(pdf, pages)) == PARAGRAPHS


def test_stamps_and_watermarks(pdf):
    def stamp(canvas):
        canvas.rotate(90)
        canvas.drawString(300, -25, "Downloaded from the library")
        canvas.rotate(-45)
        canvas.setFont("Helvetica", 90)
        canvas.drawString(350, 50, "DRAFT")

    assert texts(save(pdf, body(), extra=stamp)) == PARAGRAPHS


def test_text_off_the_page_is_left_out(pdf):
    page = [*flow(prose(1), columns(1))[0], Run(700, 300, "Left on the pasteboard")]
    assert texts(save(pdf, [page])) == prose(1)


@pytest.mark.parametrize("head", ["Stone {}", "A Book of Rivers"])
def test_a_running_head_close_over_double_spacing(pdf, head):
    pages = flow(PARAGRAPHS, columns(1, top=92), pitch=2.3)
    headed = [[Run(460, 72, head.format(n)), *page] for n, page in enumerate(pages, 1)]
    assert texts(save(pdf, headed)) == PARAGRAPHS


@pytest.mark.parametrize("head", [Run(490, 60, "Stone 4"), Run(72, 55, "Rivers and Deltas", 8)])
def test_the_running_head_of_a_lone_page(pdf, head):
    assert texts(save(pdf, [[head, *flow(prose(3), columns(1))[0]]])) == prose(3)


def test_every_fifth_line_numbered(pdf):
    pages = [
        page + [Run(45, run.y, str(n)) for n, run in enumerate(page, 1) if n % 5 == 0]
        for page in body()
    ]
    assert texts(save(pdf, pages[:-1]), "furniture")[0] == "5 10 15 20 25 30 35"


def test_line_numbers_go_on_beside_a_page_of_references(pdf):
    entries = [f"Stone, A. The Rivers of the North, Volume {n}." for n in range(10)]
    pages = [body()[0], flow(entries, columns(1), gap=8)[0]]
    pages = [page + [Run(45, r.y, str(n)) for n, r in enumerate(page, 1)] for page in pages]
    assert texts(save(pdf, pages))[-10:] == entries
