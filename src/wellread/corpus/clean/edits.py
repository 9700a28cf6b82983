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
CLOSES = re.compile(r"[\n)\]]|[.,;:!?](?!\w)")
WRAPPED_WIDTHS = range(55, 121)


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
    if "\n" not in text:
        return [text]
    groups: list[list[str]] = []
    for line in text.split("\n"):
        if groups and _wraps(groups[-1][-1].rstrip(), line.lstrip()):
            groups[-1].append(line)
        else:
            groups.append([line])
    return ["\n".join(group) for group in groups]


def _wraps(line: str, following: str) -> bool:
    if len(line) not in WRAPPED_WIDTHS or not following or following[0] in "©•*-–":
        return False
    return following[0].islower() or line[-1].islower() or line[-1] in ",;-"


def without_lines(text: str, is_junk: Callable[[str], object]) -> str:
    return "\n".join(line for line in lines_of(text) if not is_junk(line.strip()))


def cut(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Take out ordered spans, closing each gap as an editor would and touching nothing else."""
    kept: list[str] = []
    start = 0
    for begin, end in spans:
        if end > max(begin, start):
            _append(kept, text[start:begin], first=start == 0)
            start = end
    if start == 0:
        return text
    _append(kept, text[start:], first=False)
    closed = "".join(kept)
    return closed if text[start:].strip() else closed.rstrip()


def _append(kept: list[str], piece: str, first: bool) -> None:
    if not first:
        before = kept[-1][-1] if kept else "\n"
        if before in SPACES or before in "\n([":
            piece = piece.lstrip(SPACES)
        if before == "\n":
            piece = piece.removeprefix("\n")
        elif CLOSES.match(piece):
            piece = kept.pop().rstrip(SPACES) + piece
    if piece:
        kept.append(piece)


def without(pattern: re.Pattern[str], text: str) -> str:
    """Cut every match. A block with no letter or digit left goes altogether."""
    return unless_bare(cut(text, (match.span() for match in pattern.finditer(text))), text)


def unless_bare(edited: str, text: str) -> str:
    return edited if edited == text or any(map(str.isalnum, edited)) else ""
