"""Word documents, read as if every tracked change had been accepted."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from docx.oxml import parse_xml
from docx.oxml.ns import qn

from wellread.document import Block, Kind
from wellread.readers.grid import table_blocks
from wellread.readers.normalise import raised
from wellread.readers.office import drawing
from wellread.readers.office.drawing import COMPATIBILITY, DIAGRAM, MATH
from wellread.readers.office.package import Element, Part, main_part
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable

W = qn("w:p").removesuffix("p")

_CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n"}
_CHARACTERS |= {f"{W}noBreakHyphen": "-"}
_NOT_TEXT = {f"{W}{name}" for name in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "rt")}
_SUPERSCRIPT = f"{W}rPr/{W}vertAlign[@{W}val='superscript']"
_EMOJI = f"{COMPATIBILITY}Fallback/{W}t"
_DROP_CAP = f"{W}pPr/{W}framePr[@{W}dropCap]"
_NOTE_REFERENCES = {f"{W}footnoteReference": f"{W}footnote", f"{W}endnoteReference": f"{W}endnote"}
# Word stores its built-in style names in English, whatever language it shows them in.
_STYLE_KINDS: dict[Kind, re.Pattern[str]] = {
    "heading": re.compile(r"heading \d|title|subtitle"),
    "caption": re.compile(r"(image |table )?caption"),
    "code": re.compile(r"source code|code|html preformatted|preformatted text"),
    "furniture": re.compile(r"toc \d|toc heading|index \d|table of figures|header|footer"),
}


class _Style(NamedTuple):
    kind: Kind = "paragraph"
    hidden: bool = False


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    with main_part(path, parse_xml) as document:
        if document.root.tag != f"{W}document":
            raise Unreadable("it is not a Word document; give it the ending of its real format")
        yield _Reader(document).record()


class _Reader:
    """A walk through one document. Fields and notes reach across runs, so it has state."""

    def __init__(self, document: Part) -> None:
        self.document = document
        self.notes = _notes(document)
        self.faults: set[str] = set()
        self.cited: list[Element] = []
        self.fields: list[bool] = []  # for each open field, whether its code is still running
        self.styles: dict[str | None, _Style] = {None: _Style()}

    def record(self) -> Record:
        """The body, then its notes in the order they are cited."""
        blocks = self.blocks(self.document.root)
        for note in self.cited:
            blocks += (block._replace(kind="footnote") for block in self.blocks(note))
        return Record(blocks, note="; ".join(sorted(filter(None, self.faults))))

    def blocks(self, holder: Element) -> list[Block]:
        blocks: list[Block] = []
        pieces: list[str] = []
        boxes: list[Block] = []
        for element in _find(holder, f"{W}p", f"{W}tbl", f"{W}altChunk"):
            if element.tag == f"{W}p":
                style = self.style(element.find(f"{W}pPr/{W}pStyle"))
                pieces += self.inline(element, style.hidden, boxes)
                self.fields.clear()  # one that was never closed must not hide the rest
                if _runs_on(element):
                    continue
                blocks += [Block("".join(pieces), style.kind), *boxes]
            else:
                inner = self.table(element) if element.tag == f"{W}tbl" else self.imported(element)
                blocks += [Block("".join(pieces)), *boxes, *inner]
            pieces, boxes = [], []
        return [*blocks, Block("".join(pieces)), *boxes]

    def imported(self, chunk: Element) -> list[Block]:
        from wellread.readers.office import imported  # it needs this module

        try:
            if (data := self.document.linked_data(chunk.get(qn("r:id")))) is None:
                raise Unreadable("it is missing; get the document again")
            record = imported.read(data)
        except Unreadable as error:
            record = Record([], note=f"a file merged into it was left out: {error}")
        self.faults.add(record.note)
        return record.blocks

    def table(self, table: Element) -> list[Block]:
        rows = (row for row in _find(table, f"{W}tr") if row.find(f"{W}trPr/{W}del") is None)
        return table_blocks([list(map(self.blocks, _find(row, f"{W}tc"))) for row in rows])

    def inline(self, holder: Element, hidden: bool, boxes: list[Block]) -> Iterator[str]:
        """A paragraph's text. Text boxes anchored in it are added to `boxes`."""
        for element in _find(holder, f"{W}r", f"{MATH}oMath"):
            if element.tag == f"{W}r":
                text = "".join(self.run(element, self.is_hidden(element, hidden), boxes))
                yield text if element.find(_SUPERSCRIPT) is None else raised(text)
            else:
                yield drawing.equation(element)

    def run(self, run: Element, hidden: bool, boxes: list[Block]) -> Iterator[str]:
        for child in run:
            tag = child.tag
            if tag == f"{W}fldChar":
                self.follow_field(child.get(f"{W}fldCharType"))
            elif hidden or tag in _NOT_TEXT or True in self.fields:
                continue
            elif tag == f"{W}t":
                yield drawing.symbols((child.text or "").replace("\n", " "), run)
            elif tag == f"{W}sym":
                yield drawing.symbols(_symbol(child), run)
            elif tag in _CHARACTERS:
                yield _CHARACTERS[tag]
            elif tag in _NOTE_REFERENCES:
                self.cite(_NOTE_REFERENCES[tag], child.get(f"{W}id"))
            elif tag == f"{W}ruby":
                yield from self.inline(child, hidden, boxes)
            elif emoji := child.findtext(_EMOJI):
                yield emoji
            else:
                boxes += self.drawings([child])

    def drawings(self, holder: Element) -> Iterator[Block]:
        for element in _find(holder, f"{W}txbxContent", f"{DIAGRAM}relIds"):
            if element.tag == f"{W}txbxContent":
                yield from self.blocks(element)
            else:
                yield from drawing.smart_art(element, self.document)

    def follow_field(self, mark: str) -> None:
        if mark == "begin":
            self.fields.append(True)
        elif self.fields:
            self.fields[-1:] = [False] if mark == "separate" else []

    def cite(self, tag: str, number: str) -> None:
        if (note := self.notes.pop((tag, number), None)) is not None:
            self.cited.append(note)

    def is_hidden(self, run: Element, inherited: bool) -> bool:
        if (properties := run.rPr) is None:
            return inherited
        if (hidden := _vanishes(run)) is not None:
            return hidden
        return inherited or self.style(properties.find(f"{W}rStyle")).hidden

    def style(self, reference: Element | None) -> _Style:
        if (name := _value(reference)) not in self.styles:
            self.styles[name] = _resolve(name, self.stylesheet)
        return self.styles[name]

    @cached_property
    def stylesheet(self) -> dict[str | None, Element]:
        sheet = self.document.linked("styles")
        return {style.get(f"{W}styleId"): style for style in sheet.root} if sheet else {}


def _value(setting: Element | None) -> str | None:
    """python-docx raises if a setting is faulty, which is no reason to lose the text."""
    return None if setting is None else str(setting.get(f"{W}val", ""))


def _vanishes(holder: Element) -> bool | None:
    """Whether a run or style hides its text, or None if it does not say."""
    value = _value(holder.find(f"{W}rPr/{W}vanish"))
    return None if value is None else value not in ("0", "false", "off")


def _find(holder: Element, *tags: str) -> Iterator[Element]:
    return drawing.outermost(holder, tags, skip=_is_unseen)


def _is_unseen(element: Element) -> bool:
    """A deletion, formatting, or a content control that still shows "Click to enter text"."""
    if element.tag == f"{W}sdt":
        return element.find(f"{W}sdtPr/{W}showingPlcHdr") is not None
    return element.tag in _NOT_TEXT


def _symbol(element: Element) -> str:
    """A key of a symbol font, written with or without F000 added, or else any character."""
    code = element.get(f"{W}char", "")
    value = int(code, 16) if re.fullmatch("[0-9A-Fa-f]{1,4}", code) else 0
    return chr(value if value > 0xFF else 0xF000 + value)


def _runs_on(paragraph: Element) -> bool:
    """Deleting a paragraph's mark joins it to the next. A drop cap is a paragraph of its own."""
    if (frame := paragraph.find(_DROP_CAP)) is not None and frame.get(f"{W}dropCap") != "none":
        return True
    mark = paragraph.find(f"{W}pPr/{W}rPr")
    return mark is not None and any(change.tag in (f"{W}del", f"{W}moveFrom") for change in mark)


def _resolve(name: str | None, stylesheet: dict[str | None, Element]) -> _Style:
    """What a style means for its text, with what it inherits."""
    lineage: dict[str, Element] = {}
    while name and name in stylesheet and name not in lineage:
        lineage[name] = stylesheet[name]
        name = _value(lineage[name].find(f"{W}basedOn"))
    names = [(_value(style.find(f"{W}name")) or "").lower() for style in lineage.values()]
    kinds = (kind for name in names for kind, rule in _STYLE_KINDS.items() if rule.fullmatch(name))
    hidden = (setting for setting in map(_vanishes, lineage.values()) if setting is not None)
    return _Style(next(kinds, "paragraph"), next(hidden, False))


def _notes(document: Part) -> dict[tuple[str, str], Element]:
    parts = filter(None, map(document.linked, ("footnotes", "endnotes")))
    return {(note.tag, note.get(f"{W}id")): note for part in parts for note in part.root}
