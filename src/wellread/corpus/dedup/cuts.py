"""Carrying out a verdict on a document, and accounting for every byte."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wellread.corpus.dedup.layout import block_starts
from wellread.corpus.dedup.passages import Copy, Cut, Verdict
from wellread.corpus.ledger import Entry, Outcome
from wellread.corpus.shingles import words_in
from wellread.document import Block, Document

Key = tuple[str, str]  # a document's source and id

# Where to part two words, best first, so that each side keeps its own quotes and bullets.
SEAMS = [
    re.compile(seam, re.DOTALL) for seam in (r".*\n\n", r".*\n", r".*[。！？][」』”）]*", r".*\s")
]


class Ruling(NamedTuple):
    """A verdict with all that its entries need, so that it can be sent to a worker."""

    verdict: Verdict
    holders: dict[int, Key]
    reason: str


def ruling(verdict: Verdict, keys: Sequence[Key], whole: str, part: str) -> Ruling:
    """`whole` and `part` are the ledger's reasons for dropping a document, and for cutting it."""
    if isinstance(verdict, Copy):
        return Ruling(verdict, {verdict.holder: keys[verdict.holder]}, whole)
    return Ruling(verdict, {cut.holder: keys[cut.holder] for cut in verdict}, part)


def carry_out(ruling: Ruling, before: Outcome) -> Outcome:
    document, (verdict, holders, reason) = before.document, ruling

    def entry(removed: int, block: int | None, times: int, by: Copy | Cut) -> Entry:
        other = holders[by.holder]
        return Entry(
            document.source, document.id, reason, removed, block, times, *other, by.overlap
        )

    if isinstance(verdict, Copy):
        dropped = entry(document.size, None, 1, verdict)
        return Outcome(document.with_blocks([]), [*before.entries, dropped])
    blocks, entries = dict(enumerate(document.blocks)), list(before.entries)
    for place, spans in _spans_by_block(document, verdict).items():
        block = blocks.pop(place)
        if (rest := _without(block, list(spans.values()))).text:
            blocks[place] = rest
        largest = max(spans, key=lambda cut: cut.stop - cut.start)
        entries.append(entry(block.size - rest.size, block.number, len(spans), largest))
    return Outcome(document.with_blocks(blocks[place] for place in sorted(blocks)), entries)


def _spans_by_block(document: Document, cuts: list[Cut]) -> dict[int, dict[Cut, tuple[int, int]]]:
    """Each cut in characters, counted from the start of its block."""
    text, offsets = document.text, block_starts(document)
    starts = words_in(text).starts

    def seam_before(word: int, first: int, last: int, block: Block, offset: int) -> int:
        if word == first:
            return 0
        if word == last:
            return len(block.text)
        return _seam(text, int(starts[word - 1]), int(starts[word])) - offset

    words = starts.searchsorted(offsets).tolist()
    places = offsets.searchsorted(starts[[cut.start for cut in cuts]], side="right") - 1
    spans: dict[int, dict[Cut, tuple[int, int]]] = defaultdict(dict)
    for cut, place in zip(cuts, places.tolist(), strict=True):
        block = words[place], words[place + 1], document.blocks[place], int(offsets[place])
        spans[place][cut] = seam_before(cut.start, *block), seam_before(cut.stop, *block)
    return spans


def _seam(text: str, previous_word: int, word: int) -> int:
    matches = (seam.match(text, previous_word, word) for seam in SEAMS)
    return next((match.end() for match in matches if match), word)


def _without(block: Block, spans: list[tuple[int, int]]) -> Block:
    edges = [0, *(edge for span in spans for edge in span), len(block.text)]
    kept = (block.text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))
    return block._replace(text="".join(kept).rstrip())
