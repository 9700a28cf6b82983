"""The records that the steps of PDF reading hand to each other.

Coordinates are points from the top left of a page that has been turned until its text is upright,
and mirrored if its script runs from right to left. So every step sees one kind of page.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from wellread.readers.words import word_set

INDENT = 0.55  # the least that counts as one, in ems
SMALL_PRINT = 0.94  # the largest that counts as such, as a share of the body's size
CELL = "\t"  # stands in a line's text for a gap too wide to be a space

BULLETS = "•◦▪▫■□●○◆◇❖‣⁃∙·►▶▸➢➤➔→✓✔☐\ue000-\uf8ff"  # symbol fonts map theirs to private use
BULLET = re.compile(rf"[{BULLETS}]|[-–*o§](?:\s|$)")
NUMBERING = re.compile(r"(?:\[\d{1,3}\]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)])(?:\s|$)")
CAPTION = re.compile(
    r"(?i:fig(?:ure|ura|\.)?|table|tab\.|tabl(?:a|eau)|tabelle|abb(?:ildung|\.)|scheme|plate|chart)"
    r"\s*[A-Z]?(?:\d+(?:[.-]\d+)*|[IVX]+)(?:$|\s?[.:|—–]\s|[.:—–]?\s*[A-Z|(—–])|[图圖図表]\s?\d+\s"
)
_MONOSPACED = re.compile(r"(?i:mono(?!type)|courier|consol|menlo|typewriter)|CMTT|SFTT")
# Words that no paragraph ends with, so that a capital after one need not be a fresh start.
_DANGLING = word_set(
    "the a an of and or to in by for with from as at than Dr. Mr. Mrs. Ms."
    " der die des und von de du la le les et el los las del"
)
_SENTENCE_END = re.compile(
    r"(?:[.!?:…。！？：؟।]|[^\W\d][.!?][\d,–]+|\.\s?\[[\d,–]+\])[\"'”’»)\]」]*$"
)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


@dataclass(slots=True, eq=False)
class Line:
    """A line, or a piece of one. Not a tuple, whose fields are slower to read and to hash."""

    text: str
    left: float
    right: float
    base: float  # of the baseline, which unlike a glyph's box is the same in every font
    size: float
    font: str  # empty when the line mixes fonts
    drawn: int  # the place of its first piece in the order in which the page was drawn
    until: int  # and of its last

    @property
    def width(self) -> float:
        return self.right - self.left


class View(NamedTuple):
    """How a page was turned and mirrored to make its text upright."""

    turns: int = 0
    mirrored: bool = False


class Page(NamedTuple):
    number: int
    width: float
    height: float
    lines: list[Line]
    askew: Sequence[tuple[str, Box]] = ()  # text at an angle to the rest
    view: View = View()
    garbled: bool = False


class Style(NamedTuple):
    """How the body text of some pages is set."""

    size: float
    font: str
    pitch: float  # from one baseline to the next, in multiples of the size


def bounds(lines: Sequence[Line]) -> Box:
    first = lines[0]
    left, right, base = first.left, first.right, first.base
    for line in lines:  # a third of the cost of min and max, and it is asked for every paragraph
        left = line.left if line.left < left else left
        right = line.right if line.right > right else right
        base = line.base if line.base > base else base
    return Box(left, first.base - 0.75 * first.size, right, base + 0.2 * lines[-1].size)


def body_style(pages: Iterable[Page]) -> Style:
    """The size, font and line spacing that most of the prose has."""
    sizes: defaultdict[float, int] = defaultdict(int)
    # Down each column in turn, whatever the order of drawing.
    columns = (sorted(page.lines, key=lambda line: (line.left // 60, line.base)) for page in pages)
    prose = [line for lines in columns for line in lines if CELL not in line.text]
    for line in prose:
        sizes[line.size] += len(line.text)
    if not sizes:
        return Style(10, "", 1.2)
    # Notes and references can outweigh the body, but they are never set larger than it.
    # Slides shrink their text to fit, so their titles can outweigh any one size of it.
    most, middle = max(sizes.values()), median_low([line.size for line in prose])
    heavy = [size for size, weight in sizes.items() if weight >= 0.6 * most]
    size = max((size for size in heavy if size < 1.45 * middle), default=middle)
    body = [line for line in prose if line.size == size]
    font = Counter([line.font for line in body if line.font]).most_common(1)
    return Style(size, font[0][0] if font else "", _pitch(body))


def _pitch(lines: list[Line]) -> float:
    """Only lines that break in mid-sentence count, since no paragraph spacing lies between them."""
    steps = Counter(
        round((below.base - above.base) / above.size, 1)
        for above, below in pairwise(lines)
        if 0.8 < (below.base - above.base) / above.size < 3.2 and runs_on(below.text)
    )
    return steps.most_common(1)[0][0] if steps else 1.2


def hangs(first: Line, later: Line) -> bool:
    return later.left - first.left > INDENT * first.size


def ends_sentence(text: str) -> bool:
    ends = not text[-1].isalpha() and _SENTENCE_END.search(text[-12:]) is not None
    return ends and not (text[-2:] in ("r.", "s.") and dangles(text))


def dangles(text: str) -> bool:
    return len(text) > 12 and text[text.rfind(" ") + 1 :] in _DANGLING


def runs_on(text: str) -> bool:
    """Could this be the middle of a sentence? In a script without capitals it always could."""
    return text[0].isalpha() and not text[0].isupper()


def in_turn(one: Line, other: Line) -> bool:
    """Was one drawn straight after the other?"""
    return other.drawn <= one.until + 1 and one.drawn <= other.until + 1


def is_code(line: Line, style: Style) -> bool:
    """Monospaced type marks code, except in a typescript, where it marks nothing."""
    return line.font != style.font and _is_monospaced(line.font) and not _is_monospaced(style.font)


@lru_cache(256)
def _is_monospaced(font: str) -> bool:
    return _MONOSPACED.search(font) is not None


def similar(size: float, other: float) -> bool:
    return abs(size - other) <= 0.06 * size
