"""WikiText's own format: many articles in one file, with spaces around every token."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

from wellread.document import Block
from wellread.readers.normalise import plain_characters
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.unpack import read_lines

# A title or, in a later part of a dataset that was split, a heading or a tokenised paragraph.
_OPENING = re.compile(r"(?: *\n)*+ (?:(?:= )+[^=\n]+(?: =)+|[^\n]+ \.) +\n")
_TITLE = re.compile(r"= ([^=]+) =")
# A legend or a formula that was cut at its equals signs looks like a title, but follows a symbol.
_SYMBOL_LAST = re.compile(r"(?:^| )(?:[^\W\d]|[#A-Z]{2})$")
_HEADING = re.compile(r"(?:= ){2,}+(.+?)(?: =){2,6}")
_QUOTED = re.compile(r'" ([^"]*) "')
_JOINS = {
    **{f" @{mark}@ ": mark for mark in "-,."},
    **{f" {mark}": mark for mark in (*",.;:!?%)]", "n't ")},
    **{f" '{ending} ": f"'{ending} " for ending in ("s", "t", "d", "m", "ll", "re", "ve")},
    **{f"{mark} ": mark for mark in "([$£"},
}


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    lines = read_lines(path)
    opening = list(islice(lines, 5))
    if opening and not is_wikitext("".join(opening)):
        raise Unreadable("it is not in WikiText's format; if it is text, rename it to .txt")
    yield from articles(chain(opening, lines))


def is_wikitext(text: str) -> bool:
    return bool(_OPENING.match(text[:10_000].replace("\xa0", " ")))


def articles(lines: Iterable[str]) -> Iterator[Record]:
    blocks: list[Block] = []
    count = 0
    for before, line in pairwise(chain([""], (plain_characters(raw).strip() for raw in lines))):
        if not line:
            continue
        if (title := _TITLE.fullmatch(line)) and not _SYMBOL_LAST.search(before[-4:]):
            if blocks:
                yield Record(blocks, f"article {count}")
            blocks, count = [Block(_detokenised(title[1]), "heading")], count + 1
        elif heading := _HEADING.fullmatch(line):
            blocks.append(Block(_detokenised(heading[1]), "heading"))
        else:
            blocks.append(Block(_detokenised(line)))
    if blocks:
        yield Record(blocks, f"article {count}")


def _detokenised(line: str) -> str:
    """Punctuation as people write it, or the model would learn to write "guest @-@ star ."."""
    line = _QUOTED.sub(r'"\1"', line)
    for spaced, joined in _JOINS.items():
        line = line.replace(spaced, joined)
    return line
