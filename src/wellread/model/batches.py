"""The order in which training reads: the whole corpus, shuffled, before any of it twice."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from wellread.tokens.store import Ids

TOGETHER = 4  # steps that share out the pieces of their windows


def batches(
    tokens: Ids,
    spans: Mapping[tuple[int, int], float],
    shape: tuple[int, int],
    seed: int,
    first_step: int = 0,
    cuts: Callable[[int], int] = lambda step: 1,
) -> Iterator[NDArray[np.int64]]:
    """Batches of (B, T + 1) tokens, with each span of the corpus read as often as its weight.

    Where `cuts` gives 2 or 4, a batch has that many times the windows, each that much shorter.
    """
    size, context = shape
    groups = enumerate(_starts(spans, TOGETHER * size, context, seed))
    for group, starts in islice(groups, first_step // TOGETHER, None):
        pieces = cuts(group * TOGETHER)
        length = context // pieces
        firsts = (starts + length * np.arange(pieces)[:, None]).reshape(TOGETHER, -1, 1)
        windows = tokens.take(firsts + np.arange(length + 1), mode="wrap").astype(np.int64)
        yield from windows[max(0, first_step - group * TOGETHER) :]


def _starts(
    spans: Mapping[tuple[int, int], float], size: int, context: int, seed: int
) -> Iterator[NDArray[np.int64]]:
    random = np.random.default_rng(seed)
    waiting = np.empty(0, np.int64)
    while True:
        one_pass = [_windows(*span, weight, context, random) for span, weight in spans.items()]
        waiting = np.concatenate([waiting, random.permutation(np.concatenate(one_pass))])
        while len(waiting) >= size:
            yield waiting[:size]
            waiting = waiting[size:]


def _windows(
    start: int, stop: int, weight: float, context: int, random: np.random.Generator
) -> NDArray[np.int64]:
    """Windows end to end, round and round from a random token, so each pass cuts them anew."""
    number = int(weight * (stop - start) / context + random.random())
    return start + (random.integers(stop - start) + context * np.arange(number)) % (stop - start)
