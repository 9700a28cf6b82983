"""Paragraphs out of plain text, whether it is hard-wrapped or has one on each line.

A line break is removed only where wrapping explains it: the text has a margin, and the next
word would not have fitted before it. Verse, plays, lists and code fail that test and keep theirs.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from wellread.document import Block, Kind
from wellread.readers.pdf.mending import Vocabulary
from wellread.readers.words import UNSPACED

_SAMPLE_LINES = 2_000
_WIDTHS = range(30, 161)
_FULL = 0.75  # share of the width that a wrapped line reaches; people wrap by eye too
_LONGER_THAN_VERSE = 100  # characters
_LONGER_THAN_A_PARAGRAPH = 60  # lines
_LONGER_THAN_A_STANZA = 200  # lines

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
_ITEM = r"(?:[-*+•◦▪]|\d{1,3}[.)]|\(?[a-z]\)|[A-Z][A-Z.' ]{1,25}:|[A-Z][a-z]{1,15}:)[ \t]"
_STARTS_ITEM = re.compile(rf"\s*{_ITEM}")
# A line that starts like this may be more than the rest of a sentence.
_UNUSUAL_START = re.compile(rf"\n(?:[ \t]|{_ITEM})")
_CONTINUES = re.compile(r"\n\s*[^\sA-Z\"'“‘]")
_UNDERLINE = re.compile(r"([=~^*#-])\1{2,}")
_CODE_END = ("{", "}", ");", "):")
_CODE_START = re.compile(
    r"\s*(?:>>> |\$ |#include|import \w|(?:def|return) |[\w.\[\]]+ [-+*]?= \S|[\w.]+\(.*\)$)"
)
_COLUMNS = re.compile(r"[^\s.?!:](?: {3,}|\t+)\S|\|.*\|")
SENTENCE_ENDS = tuple(".!?\"'”’)。！？")
_SOFT_HYPHEN = "\xad"
_BROKEN_WORD = re.compile(r"\b([^\W\d_]++)-\n([a-zà-ÿ]++)")
_UNSPACED = re.compile(f"[{UNSPACED}]")


def paragraphs(text: str) -> list[Block]:
    chunks = _BLANK_LINES.split(text.rstrip())
    width = _wrap_width(chunks) if len(chunks) <= text.count("\n") else 0
    if width and _is_typeset(text):
        chunks = _with_soft_hyphens(chunks)
    blocks: list[Block] = []
    for chunk in chunks:
        chunk = chunk.lstrip("\n")
        if "\n" not in chunk:
            blocks.append(Block(chunk))
        elif width and len(chunks) > 1 and _is_simply_wrapped(chunk, width):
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
    usual = lengths[len(lengths) // 2]
    near = [length for length in lengths if usual * 0.8 <= length <= usual * 1.2]
    width = near[len(near) * 9 // 10]
    return width if width in _WIDTHS and len(near) >= len(lengths) * 0.6 else 0


def _is_typeset(text: str) -> bool:
    """Text from a scan or a PDF breaks words far more often than compounds fall at a margin."""
    return text.count("-\n") - text.count("--\n") > 10 + text.count("\n") * 0.05


def _with_soft_hyphens(chunks: list[str]) -> list[str]:
    vocabulary = Vocabulary(chunks)

    def mark(word: re.Match[str]) -> str:
        real = vocabulary.keeps_hyphen(word[1].lower(), word[2])
        return word[0] if real else f"{word[1]}{_SOFT_HYPHEN}\n{word[2]}"

    return [_BROKEN_WORD.sub(mark, chunk) for chunk in chunks]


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
        and len(lengths) < _LONGER_THAN_A_PARAGRAPH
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
        lines = _unwrapped(lines, width, alone or len(lines) > _LONGER_THAN_A_PARAGRAPH)
    yield from map(Block, _grouped(lines) if _is_prose(lines, alone) else ["\n".join(lines)])


def _layout_kind(lines: list[str]) -> Kind | None:
    sample = [line[:200] for line in lines[:50]]
    if sum(map(_is_code, sample)) * 2 >= len(sample):
        return "code"
    if sum(map(_has_columns, sample)) * 3 > len(sample) * 2:
        return "table"
    return None


def _is_code(line: str) -> bool:
    return line.endswith(_CODE_END) or bool(_CODE_START.match(line))


def _has_columns(line: str) -> bool:
    return ("   " in line or "\t" in line or "|" in line) and bool(_COLUMNS.search(line, 8))


def _unwrapped(lines: list[str], width: int, run_together: bool) -> list[str]:
    """`run_together` is for lines among which paragraphs end with no blank line to say so."""
    if len(lines) > 2 and sum(map(_breaks_off, lines, lines[1:])) * 2 >= len(lines):
        # A quotation or preface may be wrapped more narrowly than the rest.
        width = min(width, max(*map(_length, lines), _WIDTHS.start))
    indents = run_together and any(_indent(line) > _indent(lines[-1]) for line in lines[:3])
    joined = [[lines[0]]]
    for line, following in pairwise(lines):
        opens = _opens(line, following, bool(_STARTS_ITEM.match(joined[-1][0])), indents)
        if not opens and _is_full(line, following.lstrip(), width, run_together):
            joined[-1] += (_joint(line, following.lstrip()), following.lstrip())
        else:
            joined.append([following])
    return ["".join(pieces) for pieces in joined]


def _opens(line: str, following: str, in_list: bool, indents: bool) -> bool:
    """Whether a marker or an indent shows that the following line starts something new."""
    ended = line.endswith((*SENTENCE_ENDS, ":"))
    if _STARTS_ITEM.match(following) and (
        ended or (in_list and _indent(following) <= _indent(line))
    ):
        return True
    return (indents or (ended and not in_list)) and _indent(following) > _indent(line)


def _is_full(line: str, following: str, width: int, strictly: bool) -> bool:
    """Whether the next word would have overrun the margin."""
    needed = _length(line) + 1 + len(following.partition(" ")[0])
    if _breaks_off(line, following):
        return needed > width * _FULL
    return needed > width * (1 if strictly else _FULL) and _length(line) <= width / _FULL


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _joint(line: str, following: str) -> str:
    """Wrapping also breaks after a hyphen or dash, and between characters that take no space."""
    dash = line.endswith(("-", "—", _SOFT_HYPHEN)) and not line.rstrip("-—").endswith(" ")
    if dash and not (line[-2:-1].isalnum() and following.startswith(("and ", "or "))):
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
