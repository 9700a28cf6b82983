from collections import Counter

import numpy as np

from wellread.corpus.dedup import index


def test_repeats_agree_with_a_counter(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "BATCH", 500)
    rng = np.random.default_rng(1)
    stock = rng.integers(2**64, size=2000, dtype=np.uint64)
    texts = [rng.choice(stock, 100) for _ in range(30)] + [
        np.array([0, 2**64 - 1] * 300, np.uint64)
    ]
    counts = Counter(np.concatenate(texts).tolist())
    hashes, times = index.repeats_in(texts, tmp_path)
    expected = sorted((value, min(count, 255)) for value, count in counts.items() if count > 1)
    assert list(zip(hashes.tolist(), times.tolist(), strict=True)) == expected


def test_look_up_is_exact_even_for_neighbouring_hashes():
    shingles = index.ShingleIndex(np.array([5, 9, 2**63], np.uint64))
    wanted = np.array([9, 6, 2**63 + 1, 5, 0, 2**63, 2**64 - 1], np.uint64)
    assert shingles.slots(wanted).tolist() == [1, -1, -1, 0, -1, 2, -1]
