"""Carry paragraphs over the ends of columns and pages, past whatever lies in between."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wellread.document import Kind
from wellread.readers.pdf.layout import (
    BULLET,
    INDENT,
    NUMBERING,
    SMALL_PRINT,
    Box,
    Line,
    View,
    dangles,
    ends_sentence,
    hangs,
    similar,
)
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
    next_up: bool = True  # has nothing but smaller type come since?


def join_parts(parts: Iterable[Part]) -> list[Passage]:
    """Each size of type is a flow of its own, so that a note or sidebar never ends the body's."""
    passages: list[Passage] = []
    waiting: list[_Open] = []
    for passage, paragraph, body_size in parts:
        if paragraph is None or not _flows(passage.kind, paragraph, body_size):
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
        prose = passage.kind != "heading"
        waiting = [
            one._replace(next_up=one.next_up and prose and _is_minor(one, paragraph))
            for one in waiting
            if one is not earlier and _outlasts(one, passage, paragraph, body_size)
        ]
        last = paragraph.lines[-1]
        if paragraph.closes and prose and last.width > 6 * last.size:
            waiting.append(_Open(passage, paragraph, hangs(paragraph.lines[0], last)))
    return passages


def _flows(kind: Kind, paragraph: Paragraph, body_size: float) -> bool:
    """A long caption may run into a second column, but only its size tells that from the body."""
    if kind == "caption":
        return len(paragraph.lines) > 1 and paragraph.lines[0].size < SMALL_PRINT * body_size
    return kind in ("paragraph", "heading", "footnote")


def _is_minor(one: _Open, paragraph: Paragraph) -> bool:
    return paragraph.lines[0].size < SMALL_PRINT * one.paragraph.lines[-1].size


def _outlasts(one: _Open, passage: Passage, paragraph: Paragraph, body_size: float) -> bool:
    """May `one` still be continued after this paragraph has come between?"""
    last, first = one.paragraph.lines[-1], paragraph.lines[0]
    if passage.kind == "heading" and first.size > 0.85 * last.size and ends_sentence(last.text):
        return False
    if _is_minor(one, paragraph) or one.passage.kind == "footnote" != passage.kind:
        return True
    # A sentence cut short waits out a pull quote, a narrow sidebar or a figure's labels.
    cut_short = not ends_sentence(last.text) and one.paragraph.room < 3 * last.size
    aside = not similar(first.size, last.size) or first.width < 0.6 * last.width
    return cut_short and aside and similar(last.size, body_size)


def _continues(one: _Open, passage: Passage, paragraph: Paragraph) -> bool:
    last, first = one.paragraph.lines[-1], paragraph.lines[0]
    if passage.kind in ("heading", "caption") or not paragraph.opens:
        return False
    if not similar(last.size, first.size):
        return False
    if (BULLET.match(first.text) and first.text[0] != "o") or NUMBERING.match(first.text):
        return False
    ended, lower = ends_sentence(last.text), first.text[0].islower()
    full = not would_fit(first_word_width(first), one.paragraph.room, last.size, ended)
    if lower and not ended and not (BULLET.match(first.text) and BULLET.match(one.passage.text)):
        return full or last.text.endswith("-") or _resumes_under_picture(one, first)
    if not full or one.passage.kind != passage.kind or passage.kind == "footnote":
        return False
    if not (one.next_up or dangles(last.text)) or not _is_next_column(one, passage, paragraph):
        return False
    indent, alone = paragraph.indent / first.size, len(paragraph.lines) == 1
    if one.hangs:  # an entry's last lines lie flush, or to the right of the next entry's first
        return indent > INDENT or (
            indent > -INDENT and (not alone or (paragraph.closes and not ended))
        )
    if alone:  # a paragraph's last line lies flush, to the left of the next one's first
        return not ended or indent < -INDENT
    return abs(indent) < INDENT


def _resumes_under_picture(one: _Open, first: Line) -> bool:
    """A picture or formula set in the text cuts a line short, and a full line takes it up."""
    lines = one.paragraph.lines
    return one.next_up and len(lines) > 1 and abs(first.width - lines[-2].width) < 4 * first.size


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
        return ends_sentence(paragraph.lines[0].text) or widths[1] > 0.8 * widths[0]
    return widths[1] > 0.8 * widths[0]
