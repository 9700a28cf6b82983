"""What a rule is, and the few ways in which rules change text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from wellread.document import Block, Kind

# A block's position and its new text, which is empty to drop the block.
Change = tuple[int, str]
# Given a document's blocks and the positions worth a look, the changes to make.
Edit = Callable[[Sequence[Block], Sequence[int]], Iterable[Change]]

SPACES = " \t\u00a0"
SENTENCE_END = re.compile(r"""[.!?。！？؟।…]["'”’»)\]_*]*\s*$""")
CLOSES = re.compile(r"[\n)\]]|[.,;:!?](?![\w.])")
STRANDED = re.compile(r"\A[.,;]?(?:\n|\Z)")
# Readers undo most wrapping. What they leave shows as a long line, then a small letter.
LINE_BREAK = re.compile(r"\n(?:(?![a-zà-ÿа-я])|(?=https?:|www\.)|(?<![^\n]{40}\n))")


class Rule(NamedTuple):
    """An edit, and how to find its suspects quickly. With neither clue, every block is one."""

    edit: Edit
    hint: str | None = None  # an RE2 pattern found in every block that can set the rule off
    kind: Kind | None = None  # a kind of block that sets it off, whatever its text


def each_block(rewrite: Callable[[str], str], spare: tuple[Kind, ...] = ("code",)) -> Edit:
    """A rule that needs to see only one block's text at a time."""

    def edit(blocks: Sequence[Block], suspects: Sequence[int]) -> Iterator[Change]:
        return ((at, rewrite(blocks[at].text)) for at in suspects if blocks[at].kind not in spare)

    return edit


def lines_of(text: str) -> list[str]:
    """Split at the line breaks that an author meant, but not where a sentence merely wraps."""
    return LINE_BREAK.split(text) if "\n" in text else [text]


def without_lines(text: str, is_junk: Callable[[str], object]) -> str:
    return "\n".join(line for line in lines_of(text) if not is_junk(line.strip()))


def cut(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Take out ordered spans, closing each gap as an editor would and touching nothing else."""
    first, *pieces = _around(text, spans)
    kept = [first] if first else []
    for piece in pieces:
        before, after = _closed(kept.pop() if kept else "", piece)
        kept += filter(None, (before, after) if after.strip() else (before + after,))
    ends_in_gap = pieces and not pieces[-1].strip(". ")
    return "".join(kept).rstrip() if ends_in_gap else "".join(kept)


def _around(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[str]:
    start = 0
    for begin, end in spans:
        if end > max(begin, start):
            yield text[start:begin]
            start = end
    yield text[start:]


def _closed(before: str, after: str) -> tuple[str, str]:
    """The two sides of a gap, with no doubled space, empty line or stray stop between them."""
    if not before or before[-1] == "\n":
        return before, STRANDED.sub("", after.lstrip(SPACES), count=1)
    if before[-1] in SPACES + "([":
        after = after.lstrip(SPACES)
    if CLOSES.match(after):
        before = before.rstrip(SPACES)
        after = after.removeprefix(before[-1]) if before.endswith((".", ",", ";")) else after
    return before, after


def without(pattern: re.Pattern[str], text: str) -> str:
    """Cut every match. A block with no letter or digit left goes altogether."""
    return unless_bare(cut(text, (match.span() for match in pattern.finditer(text))), text)


def unless_bare(edited: str, text: str) -> str:
    return edited if edited == text or any(map(str.isalnum, edited)) else ""
