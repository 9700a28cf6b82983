"""Finds personal data in text.

Almost all text has none. So each detector names cheap clues, such as an @ or six digits close
together, and reads only the paragraphs that have one.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from wellread.corpus.scrub.characters import DASHES, INVISIBLE, OTHER_DIGITS, plainly
from wellread.corpus.scrub.emails import emails_in
from wellread.corpus.scrub.figures import REACH
from wellread.corpus.scrub.ips import ipv6s_in
from wellread.corpus.scrub.numbers import numbers_in
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.spans import Span, hidden, merged
from wellread.corpus.scrub.terms import Terms, read_terms
from wellread.document import SEPARATOR

MARGIN = 400  # characters: more than any value and its context

Clue = tuple[int, int]


class Detector(NamedTuple):
    clues: Callable[[str], Iterable[Clue]]
    find: Callable[[str], Iterable[Span]]  # is given plain characters


def _matches_of(*patterns: str) -> Callable[[str], list[Clue]]:
    """Separate patterns that each start with one literal or class: `re` skips ahead to those."""
    compiled = [re.compile(pattern) for pattern in patterns]
    return lambda text: sorted([m.span() for each in compiled for m in each.finditer(text)])


_DIGIT = f"[0-9{OTHER_DIGITS}]"
_GAP = rf"[-./()\s（）．／{DASHES}{INVISIBLE}]"
_AFTER_AT = rf"(?: ?[\])}}>_]|-\w+\.|\s+[-\w{DASHES}{INVISIBLE}]+(?:\.\s*[a-zA-Z]|\W+(?i:dot)\b))"
_DETECTORS = (
    Detector(
        _matches_of("@", "＠", "﹫", *(rf"{at}(?<![^\W_]..){_AFTER_AT}" for at in ("at", "A[Tt]"))),
        emails_in,
    ),
    Detector(
        _matches_of(rf"{_DIGIT}(?:(?:{_GAP}{{0,12}}+\d){{5,}}+|(?:\.\s*\d+){{3}})"), numbers_in
    ),
    Detector(_matches_of(r":(?::|(?:\s*[0-9A-Fa-f]{1,4}:){3})"), ipv6s_in),
)


class Scrubber:
    """Scrubbing twice equals scrubbing once.

    Each paragraph is judged alone, so scrubbed paragraphs stay scrubbed however they are joined.
    `across=True` also finds values, or a value and its label, with a blank line between.
    """

    def __init__(self, params: ScrubParams) -> None:
        self._kinds = {kind for kind, wanted in params if wanted is True} | {"name"}
        self._detectors = list(_DETECTORS)
        if path := params.terms_file:
            terms = Terms(read_terms(path))
            self._detectors.append(Detector(terms.clues, terms.find))

    def scrub(self, text: str, *, across: bool = False) -> str:
        while spans := self._first_sight(text, across):
            text = hidden(text, spans).text
        return text

    def find(self, text: str, *, across: bool = False) -> list[Span]:
        """What `scrub` replaces, in order."""
        spans = self._first_sight(text, across)
        if not spans:
            return spans
        # Hiding one value can bring another out of a long run of digits, or nearer to a label.
        scrubbed = hidden(text, spans)
        return merged([*spans, *map(scrubbed.origin, self.find(scrubbed.text, across=across))])

    def _first_sight(self, text: str, across: bool) -> list[Span]:
        spans: list[Span] = []
        for detector in self._detectors:
            if clues := list(detector.clues(text)):
                for start, end in _paragraphs(text, clues):
                    spans += _read(detector, text, start, end)
                if across:
                    spans += _read_seams(detector, text, clues)
        return spans and merged(span for span in spans if span.kind in self._kinds)


def _read(detector: Detector, text: str, start: int, end: int) -> list[Span]:
    passage = text[start:end]
    if passage.isascii() and "`" not in passage:
        return [span.moved(start) for span in detector.find(passage)]
    plain = plainly(passage)
    return [plain.origin(span).moved(start) for span in detector.find(plain.text)]


def _paragraphs(text: str, clues: list[Clue]) -> Iterator[Clue]:
    """Each paragraph that a clue touches, once."""
    done = 0
    for first, last in clues:
        if first > done and (seam := text.rfind(SEPARATOR, done, first)) >= 0:
            done = seam + len(SEPARATOR)
        while done < last:
            end = text.find(SEPARATOR, done)
            end = len(text) if end < 0 else end
            yield done, end
            done = end + len(SEPARATOR)


def _read_seams(detector: Detector, text: str, clues: list[Clue]) -> Iterator[Span]:
    """Read on through the blank lines that lie near a clue."""
    zones = (Span(max(0, start - REACH), end + REACH, "") for start, end in clues)
    for start, end, _ in merged(zones):
        if text.find(SEPARATOR, start, end) >= 0:
            found = _read(detector, text, max(0, start - MARGIN), end + MARGIN)
            yield from (span for span in found if span.start < end and span.end > start)
