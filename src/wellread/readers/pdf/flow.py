"""Carry paragraphs over the ends of columns and pages, past whatever lies in between."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wellread.document import Kind
from wellread.readers.pdf.layout import BULLET, NUMBERING, Box, View, ends_sentence, similar
from wellread.readers.pdf.paragraphs import Paragraph, first_word_width, would_fit


class Place(NamedTuple):
    page: int
    box: Box
    view: View


@dataclass(slots=True)
class Passage:
    """A block in the making. Its text still has the line breaks of the page."""

    text: str
    kind: Kind
    places: list[Place]


class Part(NamedTuple):
    passage: Passage
    paragraph: Paragraph | None = None  # furniture has none
    body_size: float = 0


class _Open(NamedTuple):
    """A passage that may yet go on, and its latest part."""

    passage: Passage
    paragraph: Paragraph
    hangs: bool


def join_parts(parts: Iterable[Part]) -> list[Passage]:
    """Each size of type is a flow of its own, so that a note or sidebar never ends the body's."""
    passages: list[Passage] = []
    waiting: list[_Open] = []
    for passage, paragraph, body_size in parts:
        if paragraph is None or passage.kind not in ("paragraph", "heading", "footnote"):
            passages.append(passage)
            continue
        page = passage.places[0].page
        waiting = [one for one in waiting[-6:] if page - one.passage.places[-1].page <= 3]
        earlier = next((one for one in waiting[::-1] if _continues(one, passage, paragraph)), None)
        if earlier:
            earlier.passage.text += "\n" + passage.text
            earlier.passage.places += passage.places
            passage = earlier.passage
        else:
            passages.append(passage)
        waiting = [
            one
            for one in waiting
            if one is not earlier and _outlasts(one, passage, paragraph, body_size)
        ]
        if paragraph.closes and passage.kind != "heading":
            waiting.append(_Open(passage, paragraph, _hangs(paragraph)))
    return passages


def _hangs(paragraph: Paragraph) -> bool:
    first, last = paragraph.lines[0], paragraph.lines[-1]
    return last.left - first.left > 0.55 * first.size


def _outlasts(one: _Open, passage: Passage, paragraph: Paragraph, body_size: float) -> bool:
    """May `one` still be continued after this paragraph has come between?"""
    last, first = one.paragraph.lines[-1], paragraph.lines[0]
    if first.size < 0.94 * last.size or one.passage.kind == "footnote" != passage.kind:
        return True
    # A sentence cut short waits out a box or a figure's labels, for a lower-case start only.
    cut_short = not ends_sentence(last.text) and len(one.paragraph.lines) > 1
    return cut_short and similar(last.size, body_size) and one.paragraph.room < 3 * last.size


def _continues(one: _Open, passage: Passage, paragraph: Paragraph) -> bool:
    last, first = one.paragraph.lines[-1], paragraph.lines[0]
    if not paragraph.opens or passage.kind == "heading" or not similar(last.size, first.size):
        return False
    if BULLET.match(first.text) or NUMBERING.match(first.text):
        return False
    ended, lower = ends_sentence(last.text), first.text[0].islower()
    full = not would_fit(first_word_width(first), one.paragraph.room, last.size)
    if lower and not ended:
        return full and last.width > 8 * last.size or last.text.endswith("-")
    if not full or one.passage.kind != passage.kind or passage.kind == "footnote":
        return False
    if not _is_next_column(one, passage, paragraph):
        return False
    indent = (paragraph.indent or 0) / first.size
    if one.hangs:  # an entry's last lines lie flush, or to the right of the next entry's first
        return indent > -0.55 and (indent > 0.55 or len(paragraph.lines) > 1 or not ended)
    return abs(indent) < 0.55 or (not ended and len(paragraph.lines) == 1)


def _is_next_column(one: _Open, passage: Passage, paragraph: Paragraph) -> bool:
    """Is this a later column or page, as wide as the one in which the passage broke off?"""
    before, after = one.passage.places[-1], passage.places[0]
    last = one.paragraph.lines[-1]
    if before.page == after.page and after.box.left < before.box.right:
        return False
    widths = before.box.right - before.box.left, after.box.right - after.box.left
    if last.width < 10 * last.size or widths[1] > 1.25 * widths[0]:
        return False
    if len(paragraph.lines) == 1:
        return not ends_sentence(last.text) and (
            ends_sentence(paragraph.lines[0].text) or widths[1] > 0.8 * widths[0]
        )
    return widths[1] > 0.8 * widths[0]
