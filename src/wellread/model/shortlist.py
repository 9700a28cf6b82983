"""A sampled softmax. In a small model the head is nearly half of the arithmetic, and most of that
goes on tokens that the batch does not hold.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

STRANGERS = 0.1  # the share of the absent tokens that is scored all the same
STEP = 64  # oneDNN generates code for each new shape, so the list has few lengths


class Shortlist:
    def __init__(self, batches: NDArray[np.integer], vocab_size: int) -> None:
        """(N, B, T + 1) batches show how often each token is among a batch's targets."""
        seen = np.zeros((len(batches), vocab_size), bool)
        np.put_along_axis(seen, batches[:, :, 1:].reshape(len(batches), -1), True, axis=1)
        self._presence = torch.from_numpy(seen.mean(axis=0, dtype=np.float32))

    def draw(self, targets: Tensor) -> tuple[Tensor, Tensor]:
        """The tokens to score, which include the targets, and a bias for each.

        The bias undoes each token's chance of being listed, so the model learns the same odds
        as it would against the whole vocabulary.
        """
        present = torch.bincount(targets).nonzero()[:, 0]
        absent = len(self._presence) - len(present)
        length = STEP * round((len(present) + max(STEP, STRANGERS * absent)) / STEP)
        drawn = min(absent, length - len(present))
        lots = torch.rand_like(self._presence).index_fill_(0, present, -1)
        listed = torch.cat([present, lots.topk(drawn, sorted=False).indices])
        missed = (1 - self._presence[listed]) * (absent - drawn) / max(1, absent)
        return listed, -torch.log1p(-missed)
