"""PowerPoint decks: each slide's title, its shapes in reading order, then its speaker notes."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from pathlib import Path

from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from wellread.document import Block, Kind
from wellread.readers.grid import table_blocks
from wellread.readers.office import drawing
from wellread.readers.office.drawing import DIAGRAM, A
from wellread.readers.office.order import Box, reading_order
from wellread.readers.office.package import Element, Part, main_part
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable

_EDGE = 0.12  # share of the slide's height
_NOWHERE = Box(0, 0, 0, 0)
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d*)?")
_FRAME, _GROUP = qn("p:graphicFrame"), qn("p:grpSp")
_SHAPES = (qn("p:sp"), _FRAME, _GROUP)
_HIDDEN = f"*/{qn('p:cNvPr')}[@hidden]"
_PLACEHOLDER_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("title", "ctrTitle"), "heading"),
    **dict.fromkeys(("ftr", "hdr", "dt", "sldNum"), "furniture"),
}
_PLACEHOLDER = f"*/{qn('p:nvPr')}/{qn('p:ph')}"


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    with main_part(path, parse_xml) as deck:
        if deck.root.tag != qn("p:presentation"):
            raise Unreadable("it is not a PowerPoint deck; give it the ending of its real format")
        slides = dict(_slides(deck))
        height = _length(deck.root.sldSz, "cy")
        footers = _typed_footers(list(slides.values()), height)
        blocks = [
            block._replace(location=f"slide {number}")
            for number, slide in slides.items()
            for block in (*_shapes(slide.root, slide, footers), *_notes(slide))
        ]
    yield Record(blocks)


def _slides(deck: Part) -> Iterator[tuple[int, Part]]:
    """Slides by number, without any that is missing from the file."""
    for number, entry in enumerate(deck.root.iterfind(f"*/{qn('p:sldId')}"), 1):
        if slide := deck.linked(entry.get(qn("r:id"))):
            yield number, slide


def _typed_footers(slides: list[Part], height: float) -> set[Element]:
    """Text boxes at the top or foot of a slide that hold a number, or repeat on many slides."""
    texts = {
        shape: "".join(block.text for block in drawing.paragraphs(shape)).strip()
        for slide in slides
        for shape in slide.root.iterfind(f"*/*/{qn('p:sp')}")
        if shape.find(_PLACEHOLDER) is None and _is_at_edge(shape, height)
    }
    counts = Counter(texts.values())
    often = max(3, len(slides) / 3)
    return {shape for shape, text in texts.items() if text.isdigit() or counts[text] >= often}


def _is_at_edge(shape: Element, height: float) -> bool:
    box = _own_box(shape) or _NOWHERE
    middle = box.top + box.height / 2
    return not _EDGE * height < middle < (1 - _EDGE) * height


def _shapes(holder: Element, slide: Part, footers: Container[Element] = ()) -> list[Block]:
    found = [
        (shape, _blocks(shape, slide, shape in footers))
        for shape in drawing.outermost(holder, _SHAPES)
    ]
    titles = [block for _, blocks in found for block in blocks if block.kind == "heading"]
    edges = [block for _, blocks in found for block in blocks if block.kind == "furniture"]
    body = [
        (shape, kept)
        for shape, blocks in found
        if (kept := [block for block in blocks if block.kind not in ("heading", "furniture")])
    ]
    if len(body) > 1:  # a placeholder's position is slow to look up
        body = [body[index] for index in reading_order([_box(shape, slide) for shape, _ in body])]
    return [*titles, *(block for _, blocks in body for block in blocks), *edges]


def _blocks(shape: Element, slide: Part, is_footer: bool) -> list[Block]:
    if _is_set(shape.find(_HIDDEN), "hidden"):
        return []
    if shape.tag == _GROUP:
        return _shapes(shape, slide)
    if (table := next(shape.iter(f"{A}tbl"), None)) is not None:
        return table_blocks([list(map(_cell, row.tc_lst)) for row in table.tr_lst])
    if (diagram := next(shape.iter(f"{DIAGRAM}relIds"), None)) is not None:
        return list(drawing.smart_art(diagram, slide))
    texts = _sentences(shape)
    kind = "furniture" if is_footer or not texts else _kind(shape, texts)
    if kind == "heading":  # a title is broken into lines only to fit
        return [Block(" ".join(" ".join(texts).split()), kind)]
    return [Block(text, kind) for text in texts]


def _sentences(shape: Element) -> list[str]:
    """A shape's paragraphs, rejoined where Enter was pressed only to make a sentence fit."""
    texts: list[str] = []
    for paragraph in shape.iter(f"{A}p"):
        text = drawing.paragraph_text(paragraph).strip()
        if (
            texts
            and text[:1].islower()
            and _is_cut_short(texts[-1])
            and _is_plain(paragraph, shape)
        ):
            texts[-1] += f" {text}"
        elif text:
            texts.append(text)
    return texts


def _is_cut_short(text: str) -> bool:
    return text[0].isupper() and text[-1].isalpha() and " " in text


def _is_plain(paragraph: Element, shape: Element) -> bool:
    """Whether it has no bullet. Placeholders have them by default, and text boxes do not."""
    marks = {str(setting.tag).removeprefix(A) for setting in paragraph.iterfind(f"{A}pPr/*")}
    bulleted = shape.find(_PLACEHOLDER) is not None or marks & {"buChar", "buAutoNum", "buBlip"}
    return "buNone" in marks or not bulleted


def _cell(cell: Element) -> list[Block]:
    return [] if _is_set(cell, "hMerge") or _is_set(cell, "vMerge") else drawing.paragraphs(cell)


def _is_set(element: Element | None, flag: str) -> bool:
    return element is not None and element.get(flag) in ("1", "true")


def _kind(element: Element, texts: list[str]) -> Kind:
    placeholder = element.find(_PLACEHOLDER)
    if placeholder is not None and placeholder.get("type") in _PLACEHOLDER_KINDS:
        return _PLACEHOLDER_KINDS[placeholder.get("type")]
    numbered = any(field.get("type") == "slidenum" for field in element.iter(f"{A}fld"))
    return "furniture" if numbered and len(texts) == 1 else "paragraph"


def _box(shape: Element, slide: Part) -> Box:
    """Where a shape is. A placeholder may leave that to its layout, and that to its master."""
    if (box := _own_box(shape)) or (placeholder := shape.find(_PLACEHOLDER)) is None:
        return box or _NOWHERE
    layout = slide.linked("slideLayout")
    master = layout and layout.linked("slideMaster")  # titles and footers need no place
    inherited = _place(layout, "idx", placeholder.get("idx")) or _place(master, "type", "body")
    return inherited or _NOWHERE


def _place(template: Part | None, attribute: str, value: str | None) -> Box | None:
    """That of a layout's or master's first placeholder with this attribute."""
    for placeholder in template.root.iter(qn("p:ph")) if template else ():
        if placeholder.get(attribute) == value:
            return _own_box(next(placeholder.iterancestors(*_SHAPES), placeholder))
    return None


def _own_box(shape: Element) -> Box | None:
    frame = shape.find(qn("p:xfrm") if shape.tag == _FRAME else f"*/{A}xfrm")
    if frame is None or (corner := frame.find(f"{A}off")) is None:
        return None
    size = frame.find(f"{A}ext")
    return Box(_length(corner, "x"), _length(corner, "y"), _length(size, "cx"), _length(size, "cy"))


def _length(element: Element | None, name: str) -> float:
    """python-pptx refuses the fractions that some programs write, and a place is not worth that."""
    written = "" if element is None else element.get(name, "")
    return float(written) if _NUMBER.fullmatch(written) else 0


def _notes(slide: Part) -> list[Block]:
    if not (notes := slide.linked("notesSlide")):
        return []
    blocks = _shapes(notes.root, notes)
    return [block._replace(kind="note") for block in blocks if block.kind != "furniture"]
