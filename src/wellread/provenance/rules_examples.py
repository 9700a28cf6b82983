"""Excerpts that show what a rule does, and never a scrubbed value."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import Literal, NamedTuple

from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.scrub.stage import scrub_document
from wellread.document import Document

# An address is one token, or its dots would be matched with the full stop that it leaves behind.
WORD = "[A-Za-z0-9À-ԯ]+"
TOKEN = re.compile(rf"<[A-Z]+>|{WORD}(?:[./:_-]+{WORD})*|.", re.DOTALL)
CONTEXT = 50  # characters shown on each side of a change
LONGEST_CHANGE = 200
MOST_SEGMENTS = 9
MOST_TOKENS = 1_500  # comparing takes quadratic time


class Segment(NamedTuple):
    change: Literal["same", "removed", "added"]
    text: str


class Passage(NamedTuple):
    """One ingested block with its neighbours, which may be what shows a value to be personal."""

    original: Document
    number: int

    @classmethod
    def around(cls, document: Document, at: int) -> "Passage":
        blocks = document.blocks[max(0, at - 1) : at + 2]
        return cls(document.with_blocks(blocks), document.blocks[at].number)

    @property
    def location(self) -> str:
        return next(b.location for b in self.original.blocks if b.number == self.number)

    def scrubbed(self, text: str, scrubber: Scrubber) -> str:
        """An edit of the block as the scrub stage would leave it, even if it cut into a value."""
        if not text:
            return text
        edited = self.original.with_blocks(
            block._replace(text=text) if block.number == self.number else block
            for block in self.original.blocks
        )
        blocks = scrub_document(scrubber, edited, self.original).document.blocks
        return next(block.text for block in blocks if block.number == self.number)


def difference(before: str, after: str) -> list[Segment]:
    """The first few changes between two texts, word by word, with a little text around them."""
    segments = [segment for segment in _segments(before, after) if segment.text][:MOST_SEGMENTS]
    last = len(segments) - 1
    return [_shortened(segment, at == 0, at == last) for at, segment in enumerate(segments)]


def _segments(before: str, after: str) -> Iterator[Segment]:
    old, new = TOKEN.findall(before), TOKEN.findall(after)
    shared = sum(takewhile(bool, map(eq, old, new)))
    yield Segment("same", "".join(old[:shared]))
    old, new = old[shared : shared + MOST_TOKENS], new[shared : shared + MOST_TOKENS]
    opcodes = SequenceMatcher(str.isspace, old, new, autojunk=False).get_opcodes()
    # Where both were cut short, their ends differ for that reason alone.
    if len(old) == len(new) == MOST_TOKENS and len(opcodes) > 1 and opcodes[-1][0] != "equal":
        opcodes.pop()
    for tag, old_start, old_end, new_start, new_end in opcodes:
        yield Segment("same" if tag == "equal" else "removed", "".join(old[old_start:old_end]))
        if tag != "equal":
            yield Segment("added", "".join(new[new_start:new_end]))


def _shortened(segment: Segment, first: bool, last: bool) -> Segment:
    text = segment.text
    if segment.change != "same":
        head, tail = LONGEST_CHANGE - CONTEXT, CONTEXT
    else:
        head, tail = 0 if first else CONTEXT, 0 if last and not first else CONTEXT
    if len(text) <= head + tail + 1:
        return segment
    return segment._replace(text=f"{text[:head]}…{text[len(text) - tail :]}")
