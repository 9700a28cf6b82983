"""Split lines that are in reading order into paragraphs, by the signs that a reader goes by."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wellread.readers.pdf.layout import (
    BULLET,
    CELL,
    NUMBERING,
    Line,
    Style,
    ends_sentence,
    runs_on,
    similar,
)
from wellread.readers.pdf.order import stacks

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u30ff\u3400-\u9fff\uff00-\uffef"
_FIRST_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|\S+")
_INDENT = 0.55  # the least that counts as one, in ems


class Paragraph(NamedTuple):
    """The part of a paragraph that lies in one column."""

    lines: list[Line]
    room: float  # left over at the end of the last line
    indent: float | None  # of the first line, from the line under it
    opens: bool  # is it the first of its size in its stack of lines?
    closes: bool  # or the last?
    follows: bool  # does it lie close under the paragraph before?


def into_paragraphs(lines: list[Line], style: Style) -> Iterator[Paragraph]:
    measure = [line for line in lines if line.width > 15 * line.size]
    for stack in stacks(lines, style.pitch + 1.2):
        yield from _split(stack, _margins(stack, measure), style)


def first_word_width(line: Line) -> float:
    word = _FIRST_WORD.match(line.text)
    return line.width * (word.end() if word else 1) / len(line.text)


def would_fit(word_width: float, room: float, size: float) -> bool:
    """A line that had room for the next word was ended on purpose."""
    return room > 1.2 * word_width + size


def _margins(stack: list[Line], measure: list[Line]) -> list[float]:
    """How far right each line could have run, to judge by its neighbours."""
    rights = [line.right for line in stack]
    if len(stack) < 4:  # too few to tell, so ask the page's other lines that start near there
        first = stack[0]
        kin = [o.right for o in measure if abs(o.left - first.left) < 3 * o.size]
        usual = sorted(kin)[len(kin) // 2] if kin else 0
        return [max(usual, *rights)] * len(stack)
    return [max(rights[max(0, at - 2) : at + 4]) for at in range(len(stack))]


def _split(stack: list[Line], margins: list[float], style: Style) -> Iterator[Paragraph]:
    start, hang = 0, None
    for at in range(1, len(stack) + 1):
        last = at == len(stack)
        room = margins[at - 1] - stack[at - 1].right
        if last or _breaks(stack, start, at, room, hang, style):
            indent = stack[start].left - stack[start + 1].left if start + 1 < len(stack) else None
            opens = start == 0 or not similar(stack[start].size, stack[start - 1].size)
            closes = last or not similar(stack[at - 1].size, stack[at].size)
            yield Paragraph(stack[start:at], room, indent, opens, closes, start > 0)
            if at - start > 1:
                hang = stack[start].left if _hangs(stack[start], stack[start + 1]) else None
            start = at


def _hangs(first: Line, second: Line) -> bool:
    return second.left - first.left > _INDENT * first.size


def _breaks(
    stack: list[Line], start: int, at: int, room: float, hang: float | None, style: Style
) -> bool:
    """Does line `at` begin a new paragraph? `hang` is where the last list entry began."""
    first, above, line = stack[start], stack[at - 1], stack[at]
    shift = (line.left - above.left) / line.size
    ended = ends_sentence(above.text)
    mid_sentence = not ended and line.text[0].islower()
    if not similar(above.size, line.size):
        return not (mid_sentence and 0.7 < above.size / line.size < 1.4 and room < 3 * line.size)
    if _is_spaced(stack, at, style, slack=0.6 if mid_sentence else 0.25):
        return True
    if BULLET.match(line.text) and (line.text[0] not in "-–o" or ended or BULLET.match(first.text)):
        return True
    if CELL in above.text or CELL in line.text:
        return _breaks_table(stack, start, at, mid_sentence)
    short = room > line.size and would_fit(first_word_width(line), room, line.size)
    if NUMBERING.match(line.text) and shift < _INDENT and not _is_initial(line, first):
        if ended or short or NUMBERING.match(first.text):
            return True
    if at - start > 1 and _hangs(first, above) and abs(line.left - first.left) < line.size / 2:
        return not _is_centred(above, line)
    if mid_sentence:
        return short and room > above.width and not above.text.endswith(("-", "/"))
    if _changes_face(first, above, line, style):
        return True
    if abs(shift) > _INDENT and _is_centred(above, line) and not ended:
        return False
    if short:
        return not (above.text[-1] in "-/" and room < above.width)
    return _is_indented(stack, start, at, shift, ended, hang)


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


def _breaks_table(stack: list[Line], start: int, at: int, mid_sentence: bool) -> bool:
    """Rows stay together, and apart from the prose around them."""
    above, line = stack[at - 1], stack[at]
    if CELL in line.text:
        return not mid_sentence and not any(
            CELL in row.text for row in stack[max(start, at - 3) : at]
        )
    return not mid_sentence and line.left < above.left + line.size


def _is_initial(line: Line, first: Line) -> bool:
    """`J. Smith` only looks like an item of a lettered list."""
    return line.text[0].isupper() and line.text[1] == "." and first.text[1:2] != "."


def _is_centred(above: Line, line: Line) -> bool:
    return abs(above.left + above.right - line.left - line.right) < 0.4 * line.size


def _changes_face(first: Line, above: Line, line: Line, style: Style) -> bool:
    """A heading in the body's size has only its font to set it apart."""
    if above.font == line.font:
        return False
    if above.font not in ("", style.font) and above.font == first.font:
        return bool(line.font) and above.width < 0.9 * line.width and above.text[-1] not in ",-"
    return False


def _is_indented(
    stack: list[Line], start: int, at: int, shift: float, ended: bool, hang: float | None
) -> bool:
    """The line above is full, so only the left edge can show a new paragraph or entry."""
    above, line = stack[at - 1], stack[at]
    if at - start > 1:
        return shift < -_INDENT or (shift > _INDENT and ended)
    if abs(shift) > _INDENT:
        return False  # the second line under an indented or a hanging first
    # After a paragraph of one line, the line below shows whether this one is a first line too.
    below = stack[at + 1] if at + 1 < len(stack) else line
    if hang is not None and abs(above.left - hang) < line.size / 2:
        return ended or _hangs(line, below)
    return ended and not runs_on(line.text) and _hangs(below, line)
