"""The longest passages of a text that are also in the training corpus."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from wellread.provenance.index import open_index
from wellread.provenance.suffixes import Place, Suffixes
from wellread.provenance.words import WORD, leading_marks, spaced

FEWEST_WORDS = 5  # counting punctuation marks; shorter runs are everywhere
MOST_PLACES = 4
LONG_RUN = 16  # inside a longer one, bisecting is quicker than searching from every word


class Match(NamedTuple):
    start: int  # characters of the traced text
    stop: int
    occurrences: int
    places: list[Place]  # the first few


class Tracer:
    """Each method puts all its questions to one part before the next, so only one is in memory."""

    def __init__(self, shards: Iterable[Path], cache: Path) -> None:
        """Opens the corpus's index, and first builds whatever part of it is missing."""
        self.parts = open_index(list(shards), cache)

    def longest_runs(self, words: Sequence[str]) -> list[int]:
        """For each word, how many words from there on the corpus has in a row."""
        query, runs = spaced(words), [0] * len(words)
        starts = [0, *accumulate(len(word) + 1 for word in query.split(b" "))]
        for part in self._in_turn():
            runs = list(map(max, runs, _runs(part, query, starts)))
        return runs

    def passages(self, text: str, fewest_words: int = FEWEST_WORDS) -> list[tuple[int, int]]:
        """The start and stop of each. Where two would overlap, the shorter gives way."""
        words = list(WORD.finditer(text))
        runs = self.longest_runs([word[0] for word in words])
        spans = _apart(runs, fewest_words)
        return sorted((words[first].start(), words[stop - 1].end()) for first, stop in spans)

    def trace(self, text: str, fewest_words: int = FEWEST_WORDS) -> list[Match]:
        """The passages, the rarest first and then the longest."""
        spans = self.passages(text, fewest_words)
        found = self.find([text[start:stop] for start, stop in spans])
        matches = (Match(*span, *each) for span, each in zip(spans, found, strict=True))
        return sorted(matches, key=lambda match: (match.occurrences, match.start - match.stop))

    def find(self, passages: Sequence[str]) -> list[tuple[int, list[Place]]]:
        """How often the corpus has each passage, and the first few places."""
        split = list(map(WORD.findall, passages))
        counts, places = [0] * len(split), [list[Place]() for _ in split]
        for part in self._in_turn():
            for n, words in enumerate(split):
                positions = part.occurrences(spaced(words))
                counts[n] += len(positions)
                if wanted := positions[: MOST_PLACES - len(places[n])]:
                    skip = len(spaced(words[: leading_marks(words)]))
                    places[n] += (part.place(position + skip) for position in wanted)
        return list(zip(counts, places, strict=True))

    def known(self, passages: Iterable[str]) -> set[str]:
        """Those that the corpus has."""
        wanted = unseen = {passage: spaced(WORD.findall(passage)) for passage in passages}
        for part in self._in_turn():
            unseen = {passage: words for passage, words in unseen.items() if not part.has(words)}
        return wanted.keys() - unseen.keys()

    def _in_turn(self) -> Iterator[Suffixes]:
        for part in self.parts:
            yield part
            part.release()


def _runs(part: Suffixes, query: bytes, starts: list[int]) -> Iterator[int]:
    first, words = 0, len(starts) - 2
    while first < words:
        stop = bisect_left(starts, starts[first] + part.longest(query, starts[first]), first)
        following = first + 1
        if stop - first > LONG_RUN:
            following = stop if stop == words else _first_to_pass(part, query, starts, first, stop)
        yield from range(stop - first, stop - following, -1)
        first = following


def _first_to_pass(part: Suffixes, query: bytes, starts: list[int], first: int, stop: int) -> int:
    """The first word of a run from which the text also has the word that ended the run."""
    end = starts[stop + 1]
    return bisect_left(starts, True, first + 1, stop, key=lambda start: part.has(query[start:end]))


def _apart(runs: list[int], fewest: int) -> Iterator[tuple[int, int]]:
    """Runs of words, longest first, each cut short where it meets one that was already taken."""
    waiting = sorted((-run, first) for first, run in enumerate(runs) if run >= fewest)
    taken = bytearray(len(runs))
    while waiting:
        negative, first = heapq.heappop(waiting)
        stop = first - negative
        if (met := taken.find(1, first, stop)) < 0:
            taken[first:stop] = b"\1" * (stop - first)
            yield first, stop
        elif met - first >= fewest:
            heapq.heappush(waiting, (first - met, first))
