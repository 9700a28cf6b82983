"""Paragraphs out of plain text, whether it is hard-wrapped or has one on each line.

A line break is removed only where wrapping explains it: the text has a margin, and the next
word would not have fitted before it. Verse, plays, lists and code fail that test and keep theirs.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from wellread.document import Block, Kind

_SAMPLE_LINES = 2_000
_WIDTHS = range(30, 161)
_FULL = 0.75  # share of the width that a wrapped line reaches; people wrap by eye too
_LONGER_THAN_VERSE = 100
_LONGER_THAN_A_STANZA = 200

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
_ITEM = r"(?:[-*+•◦▪]|\d{1,3}[.)]|\(?[a-z]\)|[A-Z][A-Z.' ]{1,25}:|[A-Z][a-z]{1,15}:)[ \t]"
_STARTS_ITEM = re.compile(rf"\s*{_ITEM}")
# A line that starts like this may be more than the rest of a sentence.
_UNUSUAL_START = re.compile(rf"\n(?:[ \t]|{_ITEM})")
_CONTINUES = re.compile(r"\n\s*[^\sA-Z\"'“‘]")
_UNDERLINE = re.compile(r"([=~^*#-])\1{2,}")
_CODE_LINE = re.compile(
    r"[{}]$|\)[;:]$|^\s*(?:>>> |\$ |#include|import \w|(?:def|return) |[\w.\[\]]+ [-+*]?= \S)"
    r"|^\s*[\w.]+\(.*\)$"
)
_COLUMNS = re.compile(r"[^\s.?!:](?: {3,}|\t+)\S|\|.*\|")
SENTENCE_ENDS = tuple(".!?\"'”’)。！？")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")


def paragraphs(text: str) -> list[Block]:
    chunks = _BLANK_LINES.split(text.rstrip())
    width = _wrap_width(chunks) if len(chunks) <= text.count("\n") else 0
    blocks: list[Block] = []
    for chunk in chunks:
        chunk = chunk.lstrip("\n")
        if "\n" not in chunk:
            blocks.append(Block(chunk))
        elif width and _is_simply_wrapped(chunk, width):
            blocks.append(Block(chunk.replace("\n", " ")))
        else:
            blocks += _chunk_blocks(chunk, width, alone=len(chunks) == 1)
    return blocks


def _wrap_width(chunks: list[str]) -> int:
    """The margin at which sentences break off, or 0 if the text is not wrapped."""
    step = 1 + len(chunks) // (_SAMPLE_LINES // 8)
    sample = [chunk.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] for chunk in chunks[::step]]
    breaks = [pair for lines in sample for pair in pairwise(lines)]
    lengths = sorted(_length(line) for line, following in breaks if _breaks_off(line, following))
    if len(lengths) * 5 <= len(breaks):
        return 0
    width, usual = lengths[len(lengths) * 9 // 10], lengths[len(lengths) // 2]
    return width if width in _WIDTHS and usual >= width * 0.8 else 0


def _breaks_off(line: str, following: str) -> bool:
    first = following.lstrip()[:1]
    return first.isalpha() and not first.isupper() and not line.rstrip().endswith(SENTENCE_ENDS)


def _length(line: str) -> int:
    """Columns, of which Chinese and Japanese characters take two."""
    return len(line.rstrip()) + (0 if line.isascii() else len(_UNSPACED.findall(line)))


def _is_simply_wrapped(chunk: str, width: int) -> bool:
    """The common case, settled without looking at each line in Python."""
    lengths = list(map(len, chunk.split("\n")[:-1]))
    return (
        width * _FULL <= min(lengths) <= max(lengths) <= width / _FULL
        and len(lengths) < 60
        and "-\n" not in chunk
        and not _UNUSUAL_START.search(chunk)
        and bool(_CONTINUES.search(chunk))
        and "   " not in chunk[8:]
        and (chunk.isascii() or not ("—\n" in chunk or _UNSPACED.search(chunk)))
    )


def _chunk_blocks(chunk: str, width: int, alone: bool) -> Iterator[Block]:
    lines = [line.rstrip() for line in chunk.split("\n")]
    if _UNDERLINE.fullmatch(lines[0]) and lines[2:3] == lines[:1]:
        del lines[0]
    if _UNDERLINE.fullmatch(lines[1]):
        yield Block(lines[0], "heading")
        if not (lines := lines[2:]):
            return
    if kind := _layout_kind(lines):
        yield Block("\n".join(lines), kind)
        return
    if width and (len(lines) < 4 or _CONTINUES.search(chunk)):  # verse capitalises every line
        lines = _unwrapped(lines, width)
    yield from map(Block, _grouped(lines) if _is_prose(lines, alone) else ["\n".join(lines)])


def _layout_kind(lines: list[str]) -> Kind | None:
    sample = lines[:50]
    if sum(bool(_CODE_LINE.search(line[:200])) for line in sample) * 2 >= len(sample):
        return "code"
    if sum(bool(_COLUMNS.search(line[:200], 8)) for line in sample) * 3 > len(sample) * 2:
        return "table"
    return None


def _unwrapped(lines: list[str], width: int) -> list[str]:
    # A quotation or preface may be wrapped more narrowly than the rest.
    own = max(map(_length, lines))
    if len(lines) > 2 and sum(map(_breaks_off, lines, lines[1:])) * 2 >= len(lines):
        width = min(width, max(own, _WIDTHS.start))
    full = width * (_FULL if len(lines) < 60 else 0.95)
    joined = [[lines[0]]]
    for line, following in pairwise(lines):
        if _is_wrap(line, following, width, full, in_list=bool(_STARTS_ITEM.match(joined[-1][0]))):
            joined[-1] += (_joint(line, following.lstrip()), following.lstrip())
        else:
            joined.append([following])
    return ["".join(pieces) for pieces in joined]


def _is_wrap(line: str, following: str, width: int, full: float, in_list: bool) -> bool:
    length, word = _length(line), following.lstrip().partition(" ")[0]
    if _breaks_off(line, following) and not _STARTS_ITEM.match(following):
        return length + len(word) >= width * _FULL
    ended = line.endswith((*SENTENCE_ENDS, ":"))
    if _STARTS_ITEM.match(following) and (ended or in_list):
        return False
    if ended and not in_list and _indent(following) > _indent(line):
        return False
    return length + 1 + len(word) > (full if ended else width * _FULL) and length <= width / _FULL


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _joint(line: str, following: str) -> str:
    """Wrapping also breaks after a hyphen or dash, and between characters that take no space."""
    dash = line.endswith(("-", "—")) and not line.rstrip("-—").endswith(" ")
    if dash and not (line[-2:-1].isalpha() and following.startswith(("and ", "or "))):
        return ""
    return "" if _UNSPACED.match(line[-1:]) and _UNSPACED.match(following) else " "


def _is_prose(lines: list[str], alone: bool) -> bool:
    """Whether each line is a paragraph, though no blank line says so."""
    if len(lines) > _LONGER_THAN_A_STANZA or max(map(len, lines)) > _LONGER_THAN_VERSE:
        return True
    return alone and sum(line.endswith(SENTENCE_ENDS) for line in lines) * 3 >= len(lines) * 2


def _grouped(lines: list[str]) -> Iterator[str]:
    """A paragraph for each line, except that a speaker's name stays with the speech."""
    label = ""
    for line in lines:
        if not label and line.endswith(":") and len(line) < 30:
            label = line + "\n"
        else:
            yield label + line
            label = ""
    yield label
