"""Lines that many different documents share, such as a signature or a course's banner."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from wellread.corpus.clean.edits import Rule, each_block, lines_of, without_lines
from wellread.corpus.shards import read_texts
from wellread.document import SEPARATOR
from wellread.readers.words import UNSPACED
from wellread.workers import parallel_map

FEWEST_DOCUMENTS = 4
# Anything longer is someone's paragraph, and dedup keeps one copy of those.
LONGEST_LINE = 300
SHORTEST_LINE = 16
FEWEST_WORDS = 4
UNSPACED_WORDS = re.compile(f"[{UNSPACED}]{{8}}")
SPEECH = "\"'“‘«„—–「"

Keys = NDArray[np.uint64]
# One row for each distinct line of each document.
ROW = np.dtype([("key", np.uint64), ("length", np.uint32), ("document", np.uint32), ("fit", bool)])


def repeated_lines(shards: Sequence[Path]) -> frozenset[int]:
    """The keys of a source's repeated lines."""
    found = list(parallel_map(_rows_of, shards))
    needed = max(FEWEST_DOCUMENTS, math.sqrt(sum(documents for _, documents in found)))
    keys, copies = _shared([rows["key"] for rows, _ in found])
    votes = np.zeros(len(keys))
    for rows, _ in found if len(keys) else ():  # shard by shard, to spare memory
        line = np.searchsorted(keys, rows["key"]).clip(max=len(keys) - 1)
        shared = keys[line] == rows["key"]
        np.add.at(votes, line, shared * _votes(rows, np.where(shared, copies[line], 1)))
    return frozenset(keys[votes >= needed].tolist())


def repeated_rule(keys: frozenset[int]) -> Rule:
    def remove(text: str) -> str:
        return without_lines(text, lambda line: _key(line) in keys)

    return Rule(each_block(remove, spare=("code", "table", "heading")))


def _shared(columns: list[Keys]) -> tuple[Keys, NDArray[np.intp]]:
    """The lines that are in more than one document, and in how many."""
    keys = np.concatenate([np.empty(0, np.uint64), *columns])
    keys.sort()
    shared, repeats = np.unique(keys[1:][keys[1:] == keys[:-1]], return_counts=True)
    return shared, repeats + 1


def _votes(rows: NDArray[np.void], copies: NDArray[np.intp]) -> NDArray[np.float64]:
    """Each document votes for its lines, as far as the rest of its text is its own.

    Ten drafts of one essay then have about one vote between them, and lose nothing.
    """
    length = rows["length"].astype(float)
    own = length / copies
    rest = np.bincount(rows["document"], length)[rows["document"]] - length
    own_rest = np.bincount(rows["document"], own)[rows["document"]] - own
    return np.asarray(rows["fit"] * own_rest / np.maximum(rest, 1))


def _rows_of(shard: Path) -> tuple[NDArray[np.void], int]:
    texts = [text for _, _, text in read_texts(shard)]
    rows = (
        (_key(line), len(line), number, _could_be_junk(line))
        for number, text in enumerate(texts)
        for line in dict.fromkeys(_stripped_lines(text))
    )
    return np.fromiter(rows, ROW), len(texts)


def _stripped_lines(text: str) -> Iterator[str]:
    lines = (line for block in text.split(SEPARATOR) for line in lines_of(block))
    return filter(None, map(str.strip, lines))


def _could_be_junk(line: str) -> bool:
    """Not a common heading, a line of dialogue, a greeting or a paragraph."""
    if len(line) > LONGEST_LINE or line[0] in SPEECH or line[-1] in ":,":
        return False
    if len(line) >= SHORTEST_LINE and len(line.split(maxsplit=FEWEST_WORDS)) >= FEWEST_WORDS:
        return True
    return not line.isascii() and bool(UNSPACED_WORDS.search(line))


def _key(line: str) -> int:
    return xxh3_64_intdigest(line.encode())
