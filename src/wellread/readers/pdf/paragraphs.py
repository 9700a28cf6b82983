"""Split lines that are in reading order into paragraphs, by the signs that a reader goes by."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from wellread.readers.pdf.layout import (
    BULLET,
    CELL,
    INDENT,
    NUMBERING,
    Line,
    Style,
    dangles,
    ends_sentence,
    hangs,
    is_code,
    runs_on,
    similar,
)
from wellread.readers.pdf.margins import Margins
from wellread.readers.pdf.order import stacks
from wellread.readers.words import UNSPACED

_FIRST_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|\S+")
_LEADER = re.compile(r"(?:\. ?){5}\s*\S{1,5}$")  # dots up to a page number
_COUNT = re.compile(r"(\d{1,3})(?: ?[^\W\d])")  # a footnote's mark, or a bare list number
_PICTURE = 6  # a margin that moves further than this is making way for one


class Paragraph(NamedTuple):
    """The part of a paragraph that lies in one column."""

    lines: list[Line]
    room: float  # left over at the end of the last line
    indent: float  # of the first line, from the line under it
    opens: bool  # is it the first of its size in its stack of lines?
    closes: bool  # or the last?
    follows: bool  # does it lie close under the paragraph before?


def into_paragraphs(lines: list[Line], margins: Margins, style: Style) -> Iterator[Paragraph]:
    for stack in stacks(lines, style.pitch + 1.2):
        yield from _split(stack, margins, style)


def first_word_width(line: Line) -> float:
    word = _FIRST_WORD.match(line.text)
    return line.width * (word.end() if word else 1) / len(line.text)


def would_fit(word_width: float, room: float, size: float, ended: bool) -> bool:
    """A line that had room for the next word was ended on purpose. Mid-sentence, make sure."""
    return room > (1.1 * word_width + 0.5 * size if ended else 1.3 * word_width + 1.5 * size)


def _split(stack: list[Line], margins: Margins, style: Style) -> Iterator[Paragraph]:
    start, hang = 0, None
    edge = _justified_edge(stack)
    for at in range(1, len(stack) + 1):
        last = at == len(stack)
        above = stack[at - 1]
        flush = edge is not None and -1 < above.right - edge < 1
        if not last and _plainly_continues(above, stack[at], flush, style):
            continue
        room = 0 if flush else _room(stack, at, edge is not None, margins)
        if last or _breaks(stack, start, at, room, hang, style):
            indent = stack[start].left - stack[start + 1].left if start + 1 < len(stack) else 0
            opens = start == 0 or not similar(stack[start].size, stack[start - 1].size)
            closes = last or not similar(stack[at - 1].size, stack[at].size)
            yield Paragraph(stack[start:at], room, indent, opens, closes, start > 0)
            if at - start > 1:
                hang = stack[start].left if hangs(stack[start], stack[start + 1]) else None
            start = at


def _justified_edge(stack: list[Line]) -> float | None:
    """Where the lines end, if most of them end in one place."""
    if len(stack) < 4:
        return None
    edge = sorted([line.right for line in stack])[len(stack) * 3 // 4]
    flush = [line for line in stack if -1 < line.right - edge < 1]
    prose = any(runs_on(line.text) for line in flush)
    return edge if prose and len(flush) >= max(4, 0.6 * len(stack)) else None


def _room(stack: list[Line], at: int, justified: bool, margins: Margins) -> float:
    """What is left of the line before `at`: infinite if it is sure to end its paragraph."""
    above, last = stack[at - 1], at == len(stack)
    if last and above.width < 6 * above.size:
        return math.inf  # no sentence goes on from a scrap, such as a label or a cell
    room, fresh = margins.room(stack, at - 1), last or not stack[at].text[0].islower()
    # In justified text, every line but a paragraph's last reaches the margin.
    ends = justified and fresh and room > above.size / 2 and ends_sentence(above.text)
    return math.inf if ends else room


def _plainly_continues(above: Line, line: Line, flush: bool, style: Style) -> bool:
    """Most lines are settled here: in mid-sentence, under a full line of the same setting."""
    size = line.size
    return (
        above.size == size
        and -1 < above.left - line.left < 1
        and line.right - above.right < 3 * size
        and above.right - above.left > 15 * size
        and line.base - above.base < (style.pitch + 0.1) * size
        and line.text[:2].isalpha()
        and (above.text[-1].islower() or above.text[-1] in ",-;")
        and (line.text[0].islower() or (flush and above.font == line.font))
    )


def _breaks(
    stack: list[Line], start: int, at: int, room: float, hang: float | None, style: Style
) -> bool:
    """Does line `at` begin a new paragraph? `hang` is where the last list entry began."""
    first, above, line = stack[start], stack[at - 1], stack[at]
    if _is_entry(first, above, line):
        return True
    ended = ends_sentence(above.text)
    mid_sentence = (not ended and line.text[0].islower()) or _is_awaited(above, line)
    if not similar(above.size, line.size):
        return not (mid_sentence and room < 3 * line.size and _are_close(above, line, style))
    if _is_spaced(stack, at, style, slack=0.6 if mid_sentence else 0.25):
        return True
    if is_code(first, style) and is_code(above, style):
        return not is_code(line, style) and not mid_sentence
    if CELL in above.text or CELL in line.text:
        return not mid_sentence

    # The two lines are set alike, so their ends have to tell.
    shift = (line.left - above.left) / line.size
    roomy = room > (line.size if ended else above.width / 7)
    short = roomy and would_fit(first_word_width(line), room, line.size, ended)
    numbered = NUMBERING.match(line.text) and shift < INDENT and not _is_initial(line, first)
    if numbered and (ended or short or NUMBERING.match(first.text)):
        return True
    if at - start > 1 and hangs(first, above) and abs(line.left - first.left) < line.size / 2:
        return not _is_centred(above, line) and (ended or shift > -_PICTURE)
    if not ended and line.size > 1.14 * style.size and above.font == line.font:
        return False  # titles are broken for their looks
    if mid_sentence:
        return short and room > above.width and not above.text.endswith(("-", "/"))
    if at - start == 1 and BULLET.match(above.text) and INDENT < shift < 3 and not ended:
        return False  # under the item's text, and not under its bullet
    if _changes_face(first, above, line, style):
        return True
    if abs(shift) > INDENT and _is_centred(above, line) and not ended:
        return False
    if short:
        return not (above.text[-1] in "-/" and room < above.width)
    return _is_indented(stack, start, at, shift, ended, hang)


def _is_awaited(above: Line, line: Line) -> bool:
    """After "the" or "of", even a capital carries the sentence on."""
    return dangles(above.text) and line.text[0].isalpha() and not NUMBERING.match(line.text)


def _are_close(above: Line, line: Line, style: Style) -> bool:
    """In size and in place, as when a formula or a change of font throws the measure off."""
    step = (style.pitch + 0.25) * max(above.size, line.size)
    return line.base - above.base < step and 0.7 < above.size / line.size < 1.4


def _is_spaced(stack: list[Line], at: int, style: Style, slack: float) -> bool:
    """Is there more space above this line than between the lines about it?"""
    size, step = stack[at].size, stack[at].base - stack[at - 1].base
    if step < 1.25 * size:
        return False
    near = [
        stack[other].base - stack[other - 1].base
        for other in (at - 2, at - 1, at + 1, at + 2)
        if 0 < other < len(stack) and stack[other].size == stack[other - 1].size == size
    ]
    body = style.pitch * size
    if similar(size, style.size) and abs(step - body) < 0.1 * size:
        return bool(near) and min(near) < 0.75 * step and not stack[at].text[0].islower()
    return step > min(near, default=max(body, 1.4 * size)) + slack * size or (
        step > body + 0.3 * size and similar(size, style.size) and ends_sentence(stack[at - 1].text)
    )


def _is_entry(first: Line, above: Line, line: Line) -> bool:
    """Is `line` the next item of a list, entry of a table of contents, or footnote?"""
    if BULLET.match(line.text):
        return _is_item(first, above, line)
    if (
        line.text[0].isdigit()
        and (count := _COUNT.match(line.text))
        and (previous := _COUNT.match(first.text))
    ):
        return int(count[1]) == int(previous[1]) + 1
    return above.text.count(".") > 4 and _LEADER.search(above.text[-20:]) is not None


def _is_item(first: Line, above: Line, line: Line) -> bool:
    """A dash may be punctuation, and `o` is a word in Portuguese, so these need a second sign."""
    if line.text[0] not in "-–o§" or line.text[:2] == first.text[:2] or above.text[-1] == ":":
        return True
    return not similar(above.size, line.size) or (hangs(above, line) and line.text[2:3].isupper())


def _is_initial(line: Line, first: Line) -> bool:
    """`J. Smith` only looks like an item of a lettered list."""
    return line.text[0].isupper() and line.text[1] == "." and first.text[1:2] != "."


def _is_centred(above: Line, line: Line) -> bool:
    return abs(above.left + above.right - line.left - line.right) < 0.4 * line.size


def _changes_face(first: Line, above: Line, line: Line, style: Style) -> bool:
    """A heading in the body's size has only its font to set it apart."""
    set_apart = above.font == first.font and above.font not in ("", style.font, line.font)
    return (
        set_apart
        and bool(line.font)
        and above.width < 0.9 * line.width
        and above.text[-1] not in ",-"
    )


def _is_indented(
    stack: list[Line], start: int, at: int, shift: float, ended: bool, hang: float | None
) -> bool:
    """The line above is full, so only the left edge can show a new paragraph or entry."""
    above, line = stack[at - 1], stack[at]
    if at - start > 1:
        return INDENT < abs(shift) < _PICTURE and (ended or shift < 0)
    if shift < -INDENT and BULLET.match(above.text):
        return True  # the text after a list
    if abs(shift) > INDENT:
        return False  # the second line under an indented or a hanging first
    # After a paragraph of one line, the line below shows whether this one is a first line too.
    below = stack[at + 1] if at + 1 < len(stack) else line
    if hang is not None and abs(above.left - hang) < line.size / 2:
        return ended or hangs(line, below)
    if hangs(line, below):
        return ended and (runs_on(below.text) or not ends_sentence(line.text))
    return ended and not runs_on(line.text) and hangs(below, line)
