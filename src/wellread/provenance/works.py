"""The works that the training text cites, and how a citation stands against them."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from wellread.disk import read_json
from wellread.provenance.citations import Cited
from wellread.provenance.suffixes import Place, Suffixes

Verdict = Literal["found", "wrong_year", "near_miss", "invented"]

SIMILAR = 0.75  # one slip in a name of four letters, two in one of eight


class Work(NamedTuple):
    names: list[str]
    year: str
    text: str
    position: int
    part: Suffixes

    @property
    def place(self) -> Place:
        return self.part.place(self.position)


class Ruling(NamedTuple):
    verdict: Verdict
    nearest: Work | None = None
    resembles: str | None = None  # for a near miss, the real name
    years: Sequence[str] = ()  # for a wrong year, the real ones


class Works:
    def __init__(self, parts: Sequence[Suffixes]) -> None:
        self._parts = parts

    @cached_property
    def _by_author(self) -> dict[str, list[Work]]:
        works = defaultdict(list)
        for part in self._parts:
            for work in (Work._make([*row, part]) for row in read_json(part.folder / "works")):
                for name in work.names:
                    works[_key(name)].append(work)
        return dict(works)

    def judge(self, cited: Cited) -> Ruling:
        keys = list(map(_key, cited.names))
        if unknown := [key for key in keys if key not in self._by_author]:
            return self._misspelt(unknown, keys, cited.year)
        works = self._by_author[keys[0]]
        same = [work for work in works if _is_by(work, keys)]
        if found := [work for work in same if work.year == cited.year]:
            return Ruling("found", _nearest(found, keys, cited.year))
        nearest = _nearest(same or works, keys, cited.year)
        if nearest.year == cited.year:  # real people and a real year, but not this team
            return Ruling("near_miss", nearest, nearest.names[0])
        return Ruling("wrong_year", nearest, years=sorted({work.year for work in same or works}))

    def _misspelt(self, unknown: list[str], keys: list[str], year: str) -> Ruling:
        alike = [self._like(key) for key in unknown]
        if not all(alike):
            return Ruling("invented")
        works = [work for key in alike[0] for work in self._by_author[key]]
        nearest = _nearest(works, keys, year)
        return Ruling("near_miss", nearest, next(n for n in nearest.names if _key(n) in alike[0]))

    def _like(self, key: str) -> list[str]:
        """The real names that are closest to this one, if any is close."""
        similarity, names = OSA.normalized_similarity, self._by_author.keys()
        found = process.extract(key, names, scorer=similarity, score_cutoff=SIMILAR, limit=None)
        return [name for name, score, _ in found if score == found[0][1]]


def _is_by(work: Work, keys: list[str]) -> bool:
    authors = list(map(_key, work.names))
    return authors[0] == keys[0] and set(keys) <= set(authors)


def _nearest(works: list[Work], keys: list[str], year: str) -> Work:
    def distance(work: Work) -> tuple[float, int, int]:
        both = work.year.isdigit() and year.isdigit()
        apart = abs(int(work.year) - int(year)) if both else float(work.year != year) * 1e3
        return apart, -len(set(keys).intersection(map(_key, work.names))), len(work.names)

    return min(works, key=distance)


@lru_cache(maxsize=1 << 16)
def _key(name: str) -> str:
    """People write Müller as Muller, and O’Neil as O'Neil."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name.casefold())))
