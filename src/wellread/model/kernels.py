"""The model's operations. On a CPU, PyTorch builds some of them from many passes over memory, so
those have their gradients written out here. A GPU runs PyTorch's own fused forms.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

EPSILON = 1e-6
LAYER_NORM_EPSILON = 1e-5

SHORT_CONTEXT = 128  # up to here, whole matrices of scores beat flash attention
CHUNK_LOGITS = 1 << 19  # scored at a time: 2 MB, which stays in the processor's cache


def rms_norm(x: Tensor) -> Tensor:
    if x.is_cpu:
        return _RMSNorm.apply(x)  # type: ignore[no-any-return]
    return F.rms_norm(x, x.shape[-1:], eps=EPSILON)


def attend(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    """Causal attention of (B, H, T, D) queries over (B, K, T, D) keys and values."""
    (B, H, T, D), K = q.shape, k.shape[1]
    if not q.is_cpu or T > SHORT_CONTEXT:
        return F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=H > K)
    return (attention_shares(q, k) @ v.reshape(B * K, T, D)).view(B, H, T, D)


def attention_shares(q: Tensor, k: Tensor) -> Tensor:
    """(B * K, H / K * T, T): how much each query takes from each position up to its own."""
    (B, H, T, D), K = q.shape, k.shape[1]
    future = q.new_full([T, T], -torch.inf).triu(1).repeat(H // K, 1)
    q, k = q.reshape(B * K, -1, D), k.reshape(B * K, T, D)
    return torch.baddbmm(future, q, k.mT, alpha=D**-0.5).softmax(dim=2)


def head_loss(
    x: Tensor, weight: Tensor, bias: Tensor | None, targets: Tensor, shares: Tensor
) -> Tensor:
    """The mean cross-entropy of (N, C) features under a (V, C) head.

    Each row has (S,) targets, which count by (S,) shares that add up to one.
    """
    if x.is_cpu:
        return _HeadLoss.apply(x, weight, bias, targets, shares)  # type: ignore[no-any-return]
    logs = F.linear(x, weight, bias).float().log_softmax(dim=1)
    return -(logs.gather(1, targets).mean(0) * shares).sum()


class _HeadLoss(torch.autograd.Function):
    """Each chunk of logits becomes its own gradient, in place, before the next is made."""

    @staticmethod
    def forward(
        ctx: Any, x: Tensor, weight: Tensor, bias: Tensor | None, targets: Tensor, shares: Tensor
    ) -> Tensor:
        chunks = -(-len(x) * len(weight) // CHUNK_LOGITS)
        chances, x_gradients, weight_gradient = [], [], torch.zeros_like(weight)
        for rows, wanted in zip(x.chunk(chunks), targets.chunk(chunks), strict=True):
            guess = F.linear(rows, weight, bias)  # (n, V)
            torch.softmax(guess, dim=1, out=guess)
            chances.append(guess.gather(1, wanted))
            guess.scatter_add_(1, wanted, -shares.to(guess.dtype).expand_as(wanted))
            x_gradients.append(guess @ weight)
            weight_gradient += guess.T @ rows
        ctx.save_for_backward(torch.cat(x_gradients), weight_gradient)
        return -(torch.cat(chances).float().clamp(min=1e-30).log().mean(0) * shares).sum()

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None, None, None]:
        x_gradient, weight_gradient = ctx.saved_tensors
        scale = gradient / len(x_gradient)
        return x_gradient * scale, weight_gradient * scale, None, None, None


class _RMSNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor) -> Tensor:
        length = torch.linalg.vector_norm(x, dim=-1, keepdim=True)
        scale = (length.square() / x.shape[-1] + EPSILON).rsqrt()
        y: Tensor = x * scale
        ctx.save_for_backward(y, scale)
        return y

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        y, scale = ctx.saved_tensors
        along = (gradient * y).mean(dim=-1, keepdim=True)
        return torch.addcmul(gradient, y, along, value=-1).mul_(scale)
