"""Say what each paragraph of a page is: a heading, caption, table, footnote, code or prose."""

import re
from heapq import nlargest

from wellread.document import Kind
from wellread.readers.pdf.layout import (
    BULLET,
    CAPTION,
    CELL,
    SMALL_PRINT,
    Line,
    Style,
    ends_sentence,
    is_code,
)
from wellread.readers.pdf.paragraphs import Paragraph

_REFERENCES = re.compile(
    r"(?i)(?:\d+\.?\s*)?(?:references|bibliography|works cited|literature cited|reference list):?"
)
_NOTE_MARK = re.compile(r"\d{1,3}(?![\d.)])|[*∗†‡§¶¹²³⁴⁵⁶⁷⁸⁹]|[a-h] ?[A-Z]")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|medi)|CMBX|SFBX|[-.]B(?:d|I|$)")
_MOST_LINES = 200  # of those lowest on the page: enough to show where its columns end
_LETTERS = re.compile(r"[^\W\d_]{2}")


def page_kinds(paragraphs: list[Paragraph], style: Style) -> list[Kind]:
    kinds = [_kind(paragraph, style) for paragraph in paragraphs]
    _mark_figures(kinds, paragraphs, style)
    _mark_small_print(kinds, paragraphs, style)
    return kinds


def _mark_figures(kinds: list[Kind], paragraphs: list[Paragraph], style: Style) -> None:
    """The words in a figure go with its caption, so work backwards from each."""
    caption = None
    for at in reversed(range(len(kinds) - 1)):
        if CAPTION.match(paragraphs[at + 1].lines[0].text):
            caption = paragraphs[at + 1]
        if caption and kinds[at + 1] == "caption" and _is_label(paragraphs[at], caption, kinds[at]):
            kinds[at] = "caption"
    for at, paragraph in enumerate(paragraphs):
        if caption and _is_lettering(paragraph, style):
            kinds[at] = "caption"


def _mark_small_print(kinds: list[Kind], paragraphs: list[Paragraph], style: Style) -> None:
    prose = {at: paragraphs[at].lines for at, kind in enumerate(kinds) if kind == "paragraph"}
    small = [at for at, lines in prose.items() if lines[0].size <= SMALL_PRINT * style.size]
    for at in small:
        del prose[at]
    ends = [line for lines in prose.values() for line in (lines[0], lines[-1])]
    body = nlargest(_MOST_LINES, ends, key=lambda line: line.base)
    for at in small:
        before = kinds[at - 1] if at else None
        kinds[at] = _small_print(paragraphs[at], before, body, paragraphs[at + 1 : at + 2])


def _kind(paragraph: Paragraph, style: Style) -> Kind:
    lines, first = paragraph.lines, paragraph.lines[0]
    if _REFERENCES.fullmatch(first.text) and len(lines) == 1:
        return "heading"
    if CAPTION.match(first.text) and not _mentions_figure(paragraph, style):
        return "caption"
    if all(is_code(line, style) for line in lines):
        return "paragraph" if first.text.startswith(("http", "www.")) else "code"
    if len(lines) == 1 and not paragraph.follows and not any(map(str.isalpha, first.text)):
        return "caption"  # the figures on an axis
    if len(lines) == 1 and first.text.count(CELL) > 1 and first.size < 1.1 * style.size:
        return "table"
    return "heading" if _is_heading(lines, style) else "paragraph"


def _is_label(paragraph: Paragraph, caption: Paragraph, kind: Kind) -> bool:
    """A few loose words before a figure's caption are the figure's own."""
    first, below = paragraph.lines[0], caption.lines[0]
    if below.text[:3].lower() == "tab" or BULLET.match(first.text) or ends_sentence(first.text):
        return False
    in_line = (
        kind == "heading" and abs(first.left - below.left) < below.size and len(first.text) > 3
    )
    return (
        len(paragraph.lines) == 1
        and first.text.count(" ") < 3
        and len(first.text) < 30
        and not in_line
    )


def _is_lettering(paragraph: Paragraph, style: Style) -> bool:
    """Scraps in very small type, on a page that has a figure, belong to the figure."""
    return all(
        line.size < 0.8 * style.size and len(line.text) < 30 and not ends_sentence(line.text)
        for line in paragraph.lines
    )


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
    if len(lines) == 2 and first.text.isupper() and last.text.isupper():
        return first.size >= style.size
    brief = len(lines) == 1 and len(first.text) < 70 and first.text[-1] not in ".,;:)"
    return brief and first.size >= 0.9 * style.size and (set_apart or first.text.isupper())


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
