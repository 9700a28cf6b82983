"""Say what each paragraph of a page is: a heading, caption, table, footnote, code or prose."""

import re

from wellread.document import Kind
from wellread.readers.pdf.layout import BULLET, CELL, Line, Style, ends_sentence
from wellread.readers.pdf.paragraphs import Paragraph

_CAPTION = re.compile(
    r"(?i:fig(?:ure|ura|\.)?|table|tab\.|tabl(?:a|eau)|tabelle|abb(?:ildung|\.)|scheme|plate|chart)"
    r"\s*[A-Z]?(?:\d+(?:[.-]\d+)*|[IVX]+)(?:$|[.:|—–]\s|[.:—–]?\s*[A-Z|(—–])|[图圖図表]\s?\d+\s"
)
_REFERENCES = re.compile(
    r"(?i)(?:\d+\.?\s*)?(?:references|bibliography|works cited|literature cited|reference list):?"
)
_NOTE_MARK = re.compile(r"\d{1,3}(?![\d.)])|[*∗†‡§¶¹²³⁴⁵⁶⁷⁸⁹]|[a-z] ?[A-Z]")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|medi)|CMBX|SFBX|[-.]B(?:d|I|$)")
_MONOSPACED = re.compile(r"(?i:mono(?!type)|courier|consol|menlo|typewriter)|CMTT|SFTT")
_LETTERS = re.compile(r"[^\W\d_]{2}")


def is_references_heading(text: str) -> bool:
    return _REFERENCES.fullmatch(text) is not None


def page_kinds(paragraphs: list[Paragraph], style: Style) -> list[Kind]:
    kinds = [_kind(paragraph, style) for paragraph in paragraphs]
    body = [
        line
        for paragraph, kind in zip(paragraphs, kinds, strict=True)
        if kind == "paragraph" and paragraph.lines[0].size > 0.94 * style.size
        for line in (paragraph.lines[0], paragraph.lines[-1])
    ]
    for at, paragraph in enumerate(paragraphs):
        if kinds[at] == "paragraph" and paragraph.lines[0].size <= 0.94 * style.size:
            before = kinds[at - 1] if at else None
            kinds[at] = _small_print(paragraph, before, body, paragraphs[at + 1 : at + 2])
    return kinds


def _kind(paragraph: Paragraph, style: Style) -> Kind:
    lines, first = paragraph.lines, paragraph.lines[0]
    if is_references_heading(first.text) and len(lines) == 1:
        return "heading"
    if _CAPTION.match(first.text) and not _mentions_figure(paragraph, style):
        return "caption"
    if first.font != style.font and all(_MONOSPACED.search(line.font) for line in lines):
        return "paragraph" if first.text.startswith(("http", "www.")) else "code"
    if 2 * sum(CELL in line.text for line in lines) > len(lines) or first.text.count(CELL) > 1:
        return "table" if len(lines) > 1 or first.size < 1.1 * style.size else "heading"
    return "heading" if _is_heading(lines, style) else "paragraph"


def _mentions_figure(paragraph: Paragraph, style: Style) -> bool:
    """Body text may break just before `Figure 2). The`, which no caption starts with."""
    first = paragraph.lines[0]
    return first.size == style.size and ")" in first.text[:14] and "(" not in first.text[:14]


def _is_heading(lines: list[Line], style: Style) -> bool:
    first, last = lines[0], lines[-1]
    if len(lines) > 4 or BULLET.match(first.text) or not _LETTERS.search(first.text):
        return False
    if last.text[-1] in ".,;。" and (len(lines) > 1 or len(last.text) > 40):
        return False
    if first.size > 1.14 * style.size:
        return True
    if len(lines) > 2 or first.size < 0.85 * style.size or first.text[0].islower():
        return False
    set_apart = first.font == last.font and first.font not in ("", style.font)
    if set_apart and _BOLD.search(first.font):
        return True
    brief = len(lines) == 1 and len(first.text) < 70 and first.text[-1] not in ".,;:)"
    return brief and first.size >= 0.94 * style.size and (set_apart or first.text.isupper())


def _small_print(
    paragraph: Paragraph, before: Kind | None, body: list[Line], after: list[Paragraph]
) -> Kind:
    """Small type is a footnote if it is marked as one and ends a column of body text."""
    first = paragraph.lines[0]
    column = [line for line in body if line.left < first.right and first.left < line.right]
    if paragraph.follows and before in ("caption", "footnote"):
        return before
    if not column or any(line.base > first.base for line in column):
        return "paragraph"
    marked = _NOTE_MARK.match(first.text) and _LETTERS.search(first.text)
    carried_over = first.text[0].islower() and ends_sentence(paragraph.lines[-1].text)
    if marked or (carried_over and after and _NOTE_MARK.match(after[0].lines[0].text)):
        return "footnote" if before != "heading" else "paragraph"
    return "paragraph"
