"""An embedding made by counting, in which tokens that are followed by the same tokens start close
together. Gradient descent would spend a quarter of a short run finding that out.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from wellread.model.kernels import rms_norm

ROUNDS = 3  # of subspace iteration
NOISE = 0.05  # tells apart the tokens that the counts do not


def primed_embedding(windows: NDArray[np.integer], vocab_size: int, width: int) -> Tensor:
    """(V, C) rows of unit mean square, from (..., T) windows of text."""
    affinity = _affinity(windows, vocab_size)
    backwards = affinity.T.coalesce()
    basis = torch.randn(vocab_size, width)
    for _ in range(ROUNDS):
        basis = torch.linalg.qr(affinity @ (backwards @ basis)).Q
    _, strengths, axes = torch.linalg.svd(backwards @ basis, full_matrices=False)
    # Turned at random, so that every channel carries as much as any other.
    turn = torch.nn.init.orthogonal_(torch.empty(len(strengths), width))
    meaning = rms_norm(basis @ axes.T * strengths.sqrt() @ turn)
    return rms_norm(meaning + NOISE * torch.randn(vocab_size, width))


def _affinity(windows: NDArray[np.integer], vocab_size: int) -> Tensor:
    """Sparse (V, V): how much more often than by chance one token follows another, on a log scale.

    Common tokens weigh more, as their counts are surer.
    """
    codes = windows[..., :-1].astype(np.uint32) * np.uint32(vocab_size) + windows[..., 1:]
    pairs, counts = np.unique(codes, return_counts=True)
    first, second = np.divmod(pairs.astype(np.int64), vocab_size)
    shares = [np.bincount(side, counts)[side] / codes.size for side in (first, second)]
    chance = shares[0] * shares[1]
    values = np.log1p(counts / codes.size / chance) * (chance * vocab_size**2) ** 0.25
    places, entries = torch.from_numpy(np.stack([first, second])), torch.from_numpy(values).float()
    shape = vocab_size, vocab_size
    return torch.sparse_coo_tensor(
        places, entries, shape, is_coalesced=True, check_invariants=False
    )
