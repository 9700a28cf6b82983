"""The longest passages of a text that are also in the training corpus."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

from wellread.provenance.index import open_index
from wellread.provenance.suffixes import Place, Suffixes
from wellread.provenance.words import WORD, spaced

FEWEST_WORDS = 5  # counting punctuation marks; shorter runs are everywhere
LONG_RUN = 16  # inside a longer one, bisecting is quicker than searching from every word


class Match(NamedTuple):
    start: int  # characters of the traced text
    stop: int
    occurrences: int
    source: str  # this and the rest are of one occurrence
    id: str
    location: str


class Tracer:
    def __init__(self, shards: Iterable[Path], cache: Path) -> None:
        """Opens the corpus's index, and first builds whatever part of it is missing."""
        self.parts = open_index(list(shards), cache)

    def longest_runs(self, words: Sequence[str]) -> list[int]:
        """For each word, how many words from there on the corpus has in a row."""
        query, runs = spaced(words), [0] * len(words)
        starts = [0, *accumulate(len(word) + 1 for word in query.split(b" "))]
        for part in self.parts:
            runs = list(map(max, runs, _runs(part, query, starts)))
            part.release()
        return runs

    def passages(self, text: str, fewest_words: int = FEWEST_WORDS) -> list[tuple[int, int]]:
        """The start and stop of each. Where two would overlap, the shorter gives way."""
        words = list(WORD.finditer(text))
        runs = self.longest_runs([word[0] for word in words])
        spans = _apart(runs, fewest_words)
        return sorted((words[first].start(), words[stop - 1].end()) for first, stop in spans)

    def trace(self, text: str, fewest_words: int = FEWEST_WORDS) -> list[Match]:
        """The passages, the rarest first and then the longest."""
        matches = []
        for start, stop in self.passages(text, fewest_words):
            count, (place,) = self.find(text[start:stop], 1)
            matches.append(Match(start, stop, count, place.source, place.id, place.block.location))
        return sorted(matches, key=lambda match: (match.occurrences, match.start - match.stop))

    def find(self, passage: str, most: int) -> tuple[int, list[Place]]:
        """How often the corpus has a passage, and some of the places."""
        words = WORD.findall(passage)
        found = [(part, part.occurrences(spaced(words))) for part in self.parts]
        # A full stop that opens a passage may close the page before it.
        marks = next((n for n, word in enumerate(words) if word[0].isalnum()), 0)
        skip = len(spaced(words[:marks]))
        places = (part.place(at + skip) for part, positions in found for at in positions)
        return sum(len(positions) for _, positions in found), list(islice(places, most))

    def has(self, passage: str) -> bool:
        words = spaced(WORD.findall(passage))
        return any(part.has(words) for part in self.parts)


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
