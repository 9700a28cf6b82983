import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

from tests.readers.pdf.typeset import (
    Run,
    columns,
    flow,
    prose,
    record,
    save,
    texts,
    word_by_word,
    wrap,
)

STYLES = {
    "double spaced": {"pitch": 2.3, "indent": 36, "size": 12},
    "spaced paragraphs": {"indent": 0, "gap": 8},
    "one and a half": {"indent": 0, "gap": 10, "pitch": 1.75},
    "justified without indent or space": {"indent": 0, "justify": True},
}


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_essays(pdf, style):
    paragraphs = prose(18, seed=4)
    assert texts(save(pdf, flow(paragraphs, columns(1), **style))) == paragraphs


def test_locations(pdf):
    paragraphs = [prose(1, seed, sentences)[0] for seed, sentences in enumerate([2, 12, 2])]
    blocks = record(save(pdf, flow(paragraphs, columns(1, bottom=170)))).blocks
    assert [block.location for block in blocks] == ["page 1", "pages 1-2", "page 2"]


def test_a_sentence_runs_on_past_footnotes_and_captions(pdf):
    (paragraph,) = prose(1, sentences=30)
    first, second = flow([paragraph], columns(1, top=400, bottom=560))
    note, caption = "1 A note in small type at the foot.", "Figure 2: The river in winter."
    save(pdf, [[*first, Run(72, 600, note, 8)], [Run(200, 370, caption, 9), *second]])
    found = [(block.kind, block.text) for block in record(pdf).blocks]
    assert found == [("paragraph", paragraph), ("footnote", note), ("caption", caption)]


@pytest.mark.parametrize("numbered", [False, True])
def test_each_reference_is_a_block(pdf, numbered):
    names = ["Stone, A.", "van River, B.", "Winter, C., & Summer, D."] * 8
    entries = [
        f"{f'[{n + 1}] ' * numbered}{name} ({1990 + n}). {prose(1, n, 1 + n % 3)[0]} Review, {n}."
        for n, name in enumerate(names)
    ]
    pages = flow(entries, columns(2, top=120, bottom=330), indent=-14)
    pages[0].insert(0, Run(72, 104, "References"))
    assert texts(save(pdf, pages)) == ["References", *entries]
    assert texts(pdf, "heading") == ["References"]


def test_lists_with_markers_drawn_apart(pdf):
    items = [text[:-1] for text in prose(4, sentences=2)]
    markers = ["•", "•", "1.", "2."]
    runs = flow(items, [(100, 100, 300, 700)], indent=0)[0]
    starts = [run for run in runs if any(item.startswith(run.text) for item in items)]
    runs += [Run(82, run.y, marker) for run, marker in zip(starts, markers, strict=True)]
    assert texts(save(pdf, [runs])) == [f"{m} {i}" for m, i in zip(markers, items, strict=True)]


def test_headings(pdf):
    body = prose(2)
    page = [
        Run(72, 90, "A heading in large type that", 16),
        Run(72, 109, "takes two lines", 16),
        *flow(body[:1], columns(1, top=130), indent=0)[0],
        Run(72, 200, "Bold at the size of the body", font="Times-Bold"),
        *flow(body[1:], columns(1, top=212), indent=0)[0],
    ]
    headings = ["A heading in large type that takes two lines", "Bold at the size of the body"]
    assert texts(save(pdf, [page]), "heading") == headings
    assert texts(pdf, "paragraph") == body


def test_a_table_keeps_its_rows_and_wrapped_cells(pdf):
    rows = [
        ["Term", "Meaning", "Week"],
        ["Mitosis", "The division of\none cell into two", "3"],
        ["Natural\nselection", "Survival of the fittest", "4"],
        ["Drift", "Change by chance", "5 and\nlater"],
    ]
    cells = [
        Run(72 + 150 * across, 200 + 28 * down + 12 * depth, line)
        for down, row in enumerate(rows)
        for across, cell in enumerate(row)
        for depth, line in enumerate(cell.split("\n"))
    ]
    save(pdf, [flow(prose(2), columns(1))[0] + cells])
    assert texts(pdf, "table") == ["\n".join("\t".join(row).replace("\n", " ") for row in rows)]


def test_code_keeps_its_lines(pdf):
    code = ["def area(r):", "    return pi * r * r", "print(area(2))"]
    runs = [Run(72, 200 + 12 * n, line, font="Courier") for n, line in enumerate(code)]
    assert texts(save(pdf, [flow(prose(2), columns(1))[0] + runs]), "code") == ["\n".join(code)]


def test_a_drop_cap_joins_its_word(pdf):
    (paragraph,) = prose(1, sentences=8)
    runs = flow([paragraph[1:]], [(72, 100, 300, 700)], indent=0)[0]
    width = pdfmetrics.stringWidth(paragraph[0], "Times-Roman", 44) + 2
    runs[:3] = [run._replace(x=72 + width) for run in runs[:3]]
    assert texts(save(pdf, [[Run(72, 124, paragraph[0], 44), *runs]])) == [paragraph]


@pytest.mark.parametrize("unit", [list, word_by_word])
@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize("offset", [0, 0.3, 1])
def test_overprinted_text_is_read_once(pdf, unit, at_once, offset):
    paragraphs = prose(3)
    runs = unit(flow(paragraphs, columns(1))[0])
    copies = [run._replace(x=run.x + offset, y=run.y + offset / 2) for run in runs]
    paired = [run for pair in zip(runs, copies, strict=True) for run in pair]
    assert texts(save(pdf, [paired if at_once else runs + copies])) == paragraphs


def test_text_without_spaces_gains_none(pdf):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    paragraphs = ["孩子们早上去学校，学习了大自然和森林里的动物。" * count for count in (3, 4)]
    lines = [text[at : at + 20] for text in paragraphs for at in range(0, len(text), 20)]
    runs = [Run(72, 100 + 16 * n, line, 12, "STSong-Light") for n, line in enumerate(lines)]
    assert texts(save(pdf, [runs])) == paragraphs


def test_vertical_text_reads_down_and_leftwards(pdf):
    pdfmetrics.registerFont(UnicodeCIDFont("HeiseiMin-W3", isVertical=True))
    text = "子供たちは朝学校へ行き、自然と森の動物について学びました。" * 3
    lines = [text[at : at + 20] for at in range(0, len(text), 20)]
    runs = [Run(500 - 18 * n, 100, line, 12, "HeiseiMin-W3") for n, line in enumerate(lines)]
    assert texts(save(pdf, [runs])) == [text]


@pytest.mark.parametrize("left", [72, 290])
def test_text_that_wraps_round_a_picture(pdf, left):
    lines, rest = [], prose(1, sentences=22)[0].replace(" river", " River")
    for x, width in [(72, 468)] * 3 + [(left, 250)] * 6 + [(72, 468)] * 20:
        if rest:
            lines.append(Run(x, 100 + 12 * len(lines), wrap(rest, width)[0][1]))
            rest = rest[len(lines[-1].text) + 1 :]
    assert texts(save(pdf, [lines])) == [" ".join(line.text for line in lines)]


LINES = {
    "verse": ["The river runs by the garden wall", "And carries the summer away", "It is evening"]
    * 2,
    "contents": [f"{name} {'. ' * 70}{n}" for n, name in enumerate(["Sources", "Deltas", "Seas"])],
    "counted": [f"0{n} {prose(1, n, 3)[0][:100].strip()}" for n in range(1, 5)],
}


@pytest.mark.parametrize("lines", LINES.values(), ids=LINES)
def test_lines_that_each_stand_alone(pdf, lines):
    assert texts(save(pdf, [[Run(72, 200 + 12 * n, t) for n, t in enumerate(lines)]])) == lines


def test_a_typescript_is_not_code(pdf):
    runs = [run._replace(font="Courier") for run in flow(prose(3), [(72, 120, 300, 700)])[0]]
    save(pdf, [[Run(72, 100, "The river", font="Courier-Bold"), *runs]])
    assert [block.kind for block in record(pdf).blocks] == ["heading", *["paragraph"] * 3]


def test_short_columns_under_a_table_are_not_its_last_row(pdf):
    cells = [Run(72 + 150 * (n % 3), 200 + 14 * (n // 3), f"Cell {n}") for n in range(9)]
    paragraphs = prose(1, sentences=8)
    (page,) = flow(paragraphs, columns(2, top=252, bottom=330), indent=0)
    assert texts(save(pdf, [cells + page]), "paragraph") == paragraphs
