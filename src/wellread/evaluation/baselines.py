"""What guessing without a model scores: evenly, by frequency, and from the token before."""

import numpy as np
from numpy.typing import NDArray

from wellread.tokens.store import Ids

CHUNK_TOKENS = 1 << 22


def baseline_losses(train: Ids, test: Ids, vocab_size: int) -> dict[str, NDArray[np.float64]]:
    """The loss of every test token but the first. Counts come from training, each plus one."""
    wanted, pair_of_token = np.unique(_pairs(test), return_inverse=True)
    singles, doubles = np.zeros(vocab_size), np.zeros(len(wanted))
    for start in range(0, len(train), CHUNK_TOKENS):
        singles += np.bincount(train[start : start + CHUNK_TOKENS], minlength=vocab_size)
        pairs = np.sort(_pairs(train[start : start + CHUNK_TOKENS + 1]))
        doubles += pairs.searchsorted(wanted, "right") - pairs.searchsorted(wanted, "left")
    leading = singles - (np.arange(vocab_size) == train[-1])
    return {
        "uniform": np.full(len(test) - 1, np.log(vocab_size)),
        "unigram": -np.log((singles[test[1:]] + 1) / (len(train) + vocab_size)),
        "bigram": -np.log((doubles[pair_of_token] + 1) / (leading[test[:-1]] + vocab_size)),
    }


def _pairs(tokens: Ids) -> NDArray[np.uint32]:
    return (tokens[:-1].astype(np.uint32) << 16 | tokens[1:]).astype(np.uint32, copy=False)
