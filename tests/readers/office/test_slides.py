import io

import pptx
import pytest
from PIL import Image
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches

from tests.readers.samples import blocks, members, texts, write_zip

COMPARISON, TITLE_ONLY = 4, 5


@pytest.fixture
def deck():
    return pptx.Presentation()


def add_slide(deck, title, layout=TITLE_ONLY):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.shapes.title.text = title
    return slide


def add_box(holder, text, left, top, width=4):
    box = holder.shapes.add_textbox(*map(Inches, (left, top, width, 0.5)))
    box.text_frame.text = text
    return box


def saved(deck, folder):
    deck.save(folder / "a.pptx")
    return folder / "a.pptx"


def test_shapes_are_read_by_position_not_by_age(deck, tmp_path):
    slide = add_slide(deck, "Title")
    add_box(slide, "Closing", 0.5, 6, width=9)
    add_box(slide, "Right top", 5.5, 3)
    group = slide.shapes.add_group_shape()
    add_box(group, "Left bottom", 0.5, 3.6)
    add_box(group, "Left top", 0.5, 3.05)
    add_box(slide, "Opening", 0.5, 2, width=9)
    expected = ["Title", "Opening", "Left top", "Left bottom", "Right top", "Closing"]
    assert texts(saved(deck, tmp_path)) == expected


def test_columns_inherit_their_places_from_the_layout(deck, tmp_path):
    slide = add_slide(deck, "Title", COMPARISON)
    expected = ["Left head", "Left body", "Right head", "Right body"]
    for index in (4, 3, 2, 1):
        slide.placeholders[index].text = expected[index - 1]
        slide.shapes.element.append(slide.placeholders[index].element)
    assert texts(saved(deck, tmp_path)) == ["Title", *expected]


def test_kinds_and_locations(deck, tmp_path):
    add_slide(deck, "")
    slide = add_slide(deck, "Spring\vtides")
    table = slide.shapes.add_table(1, 2, *map(Inches, (1, 2, 4, 1))).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Dover", "06:10"
    slide.notes_slide.notes_text_frame.text = "Say this."
    footer = next(p for p in slide.slide_layout.placeholders if "Footer" in p.name)
    slide.shapes.clone_placeholder(footer)
    slide.shapes[-1].text = "Term one"
    Image.new("RGB", (1, 1)).save(picture := io.BytesIO(), "PNG")
    slide.shapes.add_picture(picture, 0, 0).name = "photo.png"
    add_box(slide, "Hidden", 1, 4).element.xpath(".//p:cNvPr")[0].set("hidden", "1")
    slide.shapes.element.append(parse_xml(f"<p:contentPart {nsdecls('p')}/>"))
    assert [block[:3] for block in blocks(saved(deck, tmp_path))] == [
        ("Spring tides", "heading", "slide 2"),
        ("Dover\t06:10", "table", "slide 2"),
        ("Term one", "furniture", "slide 2"),
        ("Say this.", "note", "slide 2"),
    ]


def test_typed_footers_are_furniture_but_repeated_content_is_not(deck, tmp_path):
    for number in range(4):
        slide = add_slide(deck, "Title")
        add_box(slide, "Same point", 1, 3)
        add_box(slide, "Oceans 101", 1, 7)
        add_box(slide, str(number), 8, 7, width=1)
    assert texts(saved(deck, tmp_path)) == ["Title", "Same point"] * 4


def test_smart_art_is_read_in_outline_order(deck, tmp_path):
    names = (
        nsdecls("a", "p", "r")
        + ' xmlns:d="http://schemas.openxmlformats.org/drawingml/2006/diagram"'
    )
    points = "".join(
        f'<d:pt modelId="{n}"><a:p><a:r><a:t>{n}</a:t></a:r></a:p></d:pt>' for n in "CBA"
    )
    edges = [("0", "C", 1), ("0", "A", 0), ("A", "B", 0)]
    joins = "".join('<d:cxn srcId="{}" destId="{}" srcOrd="{}"/>'.format(*edge) for edge in edges)
    data = f'<d:dataModel {names}>{points}<d:pt modelId="0" type="doc"/>{joins}</d:dataModel>'
    slide = add_slide(deck, "Title")
    part = Part(PackURI("/ppt/data.xml"), CONTENT_TYPE.DML_DIAGRAM_DATA, None, data.encode())
    link = slide.part.relate_to(part, RELATIONSHIP_TYPE.DIAGRAM_DATA)
    frame = f'<p:graphicFrame {names}><d:relIds r:dm="{link}"/></p:graphicFrame>'
    slide.shapes.element.append(parse_xml(frame))
    assert texts(saved(deck, tmp_path)) == ["Title", "A", "B", "C"]


def test_a_slide_show_with_missing_parts_keeps_the_rest(deck, tmp_path):
    add_slide(deck, "Lost")
    slide = add_slide(deck, "Kept", COMPARISON)
    slide.placeholders[1].text, slide.placeholders[2].text = "One", "Two"
    parts = members(saved(deck, tmp_path))
    kept = {n: xml for n, xml in parts.items() if "Layout" not in n and "slide1.xml" not in n}
    read = blocks(write_zip(tmp_path / "a.ppsx", kept))
    assert [(b.text, b.location) for b in read] == [(t, "slide 2") for t in ("Kept", "One", "Two")]


def test_a_sentence_broken_to_fit_is_rejoined_but_bullets_are_not(deck, tmp_path):
    slide = add_slide(deck, "Title", layout=1)
    slide.placeholders[1].text = "You will need\nstring"
    box = add_box(slide, "The basin covers\nabout 1 m", 1, 7)
    power = box.text_frame.paragraphs[1].add_run()
    power.text = "2"
    power.font._element.set("baseline", "30000")
    expected = ["Title", "You will need", "string", "The basin covers about 1 m²"]
    assert texts(saved(deck, tmp_path)) == expected
