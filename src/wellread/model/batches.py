"""The order in which training reads: the whole corpus, shuffled, before any of it twice."""

from collections.abc import Iterator, Mapping
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from wellread.tokens.store import Ids


def batches(
    tokens: Ids,
    spans: Mapping[tuple[int, int], float],
    shape: tuple[int, int],
    seed: int,
    first_step: int = 0,
) -> Iterator[NDArray[np.int64]]:
    """Batches of (B, T + 1) tokens, with each span of the corpus read as often as its weight."""
    size, context = shape
    offsets = np.arange(context + 1)
    for starts in islice(_starts(spans, size, context, seed), first_step, None):
        yield tokens.take(starts[:, None] + offsets, mode="wrap").astype(np.int64)


def _starts(
    spans: Mapping[tuple[int, int], float], size: int, context: int, seed: int
) -> Iterator[NDArray[np.int64]]:
    random = np.random.default_rng(seed)
    waiting = np.empty(0, np.int64)
    for _ in count():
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
