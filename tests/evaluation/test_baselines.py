import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from wellread.evaluation import baselines


@pytest.mark.parametrize("chunk", [1, 7, 1000])
@pytest.mark.parametrize("vocab_size", [9, 65_536])
def test_baselines_equal_a_plain_count(monkeypatch, chunk, vocab_size):
    monkeypatch.setattr(baselines, "CHUNK_TOKENS", chunk)
    draw, ids = np.random.default_rng(0), [0, 1, 2, vocab_size - 1, 5]
    train = draw.choice(ids[:-1], 200, p=[0.6, 0.2, 0.1, 0.1]).tolist()
    test = draw.choice(ids, 80).tolist()  # with a token that training never had
    singles, pairs, leading = Counter(train), Counter(pairwise(train)), Counter(train[:-1])

    losses = baselines.baseline_losses(np.uint16(train), np.uint16(test), vocab_size)

    chances = {
        "uniform": [1 / vocab_size for _ in test[1:]],
        "unigram": [(singles[b] + 1) / (len(train) + vocab_size) for b in test[1:]],
        "bigram": [(pairs[a, b] + 1) / (leading[a] + vocab_size) for a, b in pairwise(test)],
    }
    for name, expected in chances.items():
        assert losses[name] == pytest.approx([-math.log(chance) for chance in expected])
