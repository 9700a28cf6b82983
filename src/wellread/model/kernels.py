"""The model's operations."""

from torch import Tensor
from torch.nn import functional as F

EPSILON = 1e-6


def rms_norm(x: Tensor) -> Tensor:
    return F.rms_norm(x, x.shape[-1:], eps=EPSILON)


def swiglu(x: Tensor) -> Tensor:
    gate, value = x.chunk(2, dim=-1)
    return F.silu(gate) * value


def attend(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    """Causal attention, for as many queries as keys or for one query that follows them all."""
    grouped = q.shape[1] != k.shape[1]
    return F.scaled_dot_product_attention(q, k, v, is_causal=q.shape[2] > 1, enable_gqa=grouped)


def head_loss(features: Tensor, weight: Tensor, targets: Tensor) -> Tensor:
    return F.cross_entropy(F.linear(features, weight).float(), targets)
