"""The longest passages of a text that are also in the training corpus."""

from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.shards import shards_in
from wellread.disk import file_hash, remove, short_hash
from wellread.errors import UserError
from wellread.provenance import suffixes
from wellread.provenance.suffixes import WORD, Suffixes, spaced
from wellread.workers import parallel_map

SHARDS_PER_INDEX = 4
FEWEST_WORDS = 5  # counting punctuation marks; shorter runs are everywhere


class Match(NamedTuple):
    start: int  # characters of the traced text
    stop: int
    occurrences: int
    source: str  # this and the rest are of one occurrence
    id: str
    location: str


class Tracer:
    def __init__(self, corpus: Path, cache: Path) -> None:
        """Opens the corpus's index, and first builds whatever part of it is missing."""
        shards = shards_in(corpus)
        if not shards:
            raise UserError(f"There is no corpus in {corpus} yet. Run `dvc repro` first.")
        groups = [shards[n : n + SHARDS_PER_INDEX] for n in range(0, len(shards), SHARDS_PER_INDEX)]
        code = file_hash(Path(suffixes.__file__))
        wanted = {cache / short_hash(code, *map(file_hash, group)): group for group in groups}
        for stale in set(cache.glob("*")) - wanted.keys():
            remove(stale)
        list(parallel_map(_build, [item for item in wanted.items() if not item[0].exists()]))
        self._parts = [Suffixes(folder) for folder in wanted]

    def longest_runs(self, words: list[str]) -> list[int]:
        """For each word, how many words from there on the corpus has in a row."""
        query = spaced(words)
        starts = [0, *accumulate(len(spaced([word])) for word in words)][:-1]
        sizes = [0] * len(words)
        for part in self._parts:
            sizes = [
                max(size, part.longest(query, s)) for size, s in zip(sizes, starts, strict=True)
            ]
            part.release()
        return [query.count(b" ", s, s + size) for s, size in zip(starts, sizes, strict=True)]

    def trace(self, text: str, fewest_words: int = FEWEST_WORDS) -> list[Match]:
        """Passages that do not overlap, the rarest first. Where two would, the longer is kept."""
        found = list(WORD.finditer(text))
        words = [word[0] for word in found]
        runs = self.longest_runs(words)
        free, matches = [True] * len(words), []
        for first in sorted(range(len(words)), key=lambda first: -runs[first]):
            last = first + runs[first] - 1
            if runs[first] >= fewest_words and free[first] and free[last]:
                free[first : last + 1] = [False] * runs[first]
                passage = spaced(words[first : last + 1])
                matches.append(self._match(passage, found[first].start(), found[last].end()))
        return sorted(matches, key=lambda match: (match.occurrences, match.start - match.stop))

    def _match(self, passage: bytes, start: int, stop: int) -> Match:
        found = [(part, part.occurrences(passage)) for part in self._parts]
        place = next(part.place(positions[0]) for part, positions in found if positions)
        return Match(start, stop, sum(len(positions) for _, positions in found), *place[:3])


def _build(job: tuple[Path, list[Path]]) -> None:
    folder, shards = job
    suffixes.build(shards, folder)
