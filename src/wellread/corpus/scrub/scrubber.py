"""Finds personal data in text.

Almost all text has none. So each detector names cheap clues, such as an @ or six digits close
together, and reads only the text around them.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from wellread.corpus.scrub.characters import plainly
from wellread.corpus.scrub.clues import Clue, email_clues, ipv6_clues, number_clues
from wellread.corpus.scrub.emails import emails_in
from wellread.corpus.scrub.ips import ipv6s_in
from wellread.corpus.scrub.numbers import numbers_in
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.spans import Edited, Span, hidden, merged, paragraphs
from wellread.document import SEPARATOR

MARGIN = 200  # characters around a clue: enough for a value and its context


Finder = Callable[[str], Iterable[Span]]


class Detector(NamedTuple):
    clues: Callable[[str], Iterable[Clue]]  # in order
    find: Finder  # is given plain characters


_DETECTORS = (
    Detector(email_clues, emails_in),
    Detector(number_clues, numbers_in),
    Detector(ipv6_clues, ipv6s_in),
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
            from wellread.corpus.scrub.terms import load_terms  # Slow to import.

            terms = load_terms(path)
            self._detectors.append(Detector(terms.clues, terms.find))

    def scrub(self, text: str, *, across: bool = False) -> str:
        while spans := self._first_sight(text, across):
            text = hidden(text, spans).text
        return text

    def find(self, text: str, *, across: bool = False) -> list[Span]:
        """What `scrub` replaces, in order."""
        # Hiding one value can bring another out of a long run of digits, or nearer to a label.
        passes: list[tuple[list[Span], Edited]] = []
        while spans := self._first_sight(text, across):
            passes.append((spans, scrubbed := hidden(text, spans)))
            text = scrubbed.text
        for earlier, scrubbed in reversed(passes):
            spans = merged([*earlier, *map(scrubbed.origin, spans)])
        return spans

    def _first_sight(self, text: str, across: bool) -> list[Span]:
        spans = [span for each in self._detectors for span in self._detect(each, text, across)]
        return spans and merged(spans)

    def _detect(self, detector: Detector, text: str, across: bool) -> list[Span]:
        spans: list[Span] = []
        for first, last in _clusters(detector.clues(text)):
            start = max(0, first - MARGIN)
            passage = text[start : last + MARGIN]
            divided = SEPARATOR in passage
            found = _find_plainly(detector.find, passage) if across or not divided else []
            # Further from the clues, telling context may have been cut off.
            near = [
                span.moved(start)
                for span in found
                if span.kind in self._kinds and first - span.end < start < last - span.start
            ]
            spans += near or (self._detect_apart(detector, passage, start) if divided else [])
        return spans

    def _detect_apart(self, detector: Detector, passage: str, start: int) -> list[Span]:
        return [
            span.moved(place)
            for place, paragraph in paragraphs(passage, start)
            for span in self._detect(detector, paragraph, across=False)
        ]


def _find_plainly(find: Finder, passage: str) -> Iterable[Span]:
    if passage.isascii():
        return find(passage)
    plain = plainly(passage)
    return map(plain.origin, find(plain.text))


def _clusters(clues: Iterable[Clue]) -> list[Clue]:
    """Clues that are close enough to be read in one passage."""
    clusters: list[Clue] = []
    for start, end in clues:
        if clusters and start < clusters[-1][1] + MARGIN:
            clusters[-1] = clusters[-1][0], max(end, clusters[-1][1])
        else:
            clusters.append((start, end))
    return clusters
