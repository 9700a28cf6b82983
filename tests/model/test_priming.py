import numpy as np
import torch

from wellread.model.priming import primed_embedding


def test_tokens_with_the_same_followers_start_close_together():
    random = np.random.default_rng(0)
    groups = np.arange(40_000) % 10  # ten groups of 20 tokens take turns
    windows = (20 * groups + random.integers(20, size=len(groups))).reshape(-1, 40)
    torch.manual_seed(0)
    rows = primed_embedding(windows, 210, 16)
    nearest = (rows[:200] @ rows[:200].T).fill_diagonal_(-99).argmax(dim=1)
    assert (nearest // 20 == torch.arange(200) // 20).all()
    assert rows.isfinite().all()  # ten tokens never occur
    assert len(rows.unique(dim=0)) == 210
