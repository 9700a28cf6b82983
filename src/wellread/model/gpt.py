"""The GPT, in two shapes. `classic` is GPT-2. `modern` is Qwen3: RoPE, RMSNorm, QK-norm, SwiGLU
and grouped-query attention.

Shapes: B sequences, T positions, C width, H query heads, K key heads, D head width, V vocabulary.
"""

import warnings
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wellread.model.kernels import LAYER_NORM_EPSILON, attend, attention_shares, rms_norm
from wellread.model.params import ModelParams

ROPE_BASE = 1000.0


class RMSNorm(nn.Module):
    """It has no gain: the matrix that follows can learn the same thing."""

    def forward(self, x: Tensor) -> Tensor:
        return rms_norm(x)


def norm(params: ModelParams) -> nn.Module:
    return RMSNorm() if params.modern else nn.LayerNorm(params.width, LAYER_NORM_EPSILON)


class Stacked(nn.Linear):
    """Several matrices in one weight. Applied one by one, they spare the backward pass a copy."""

    def __init__(self, inputs: int, outputs: list[int], unit: int, bias: bool) -> None:
        super().__init__(inputs, sum(outputs), bias)
        self.outputs, self.unit = outputs, unit  # the optimiser steps `unit` rows as one matrix

    def apart(self, x: Tensor) -> list[Tensor]:
        biases = repeat(None) if self.bias is None else self.bias.split(self.outputs)
        return list(map(F.linear, repeat(x), self.weight.split(self.outputs), biases))


class Attention(nn.Module):
    def __init__(self, params: ModelParams) -> None:
        super().__init__()
        self.head_width, keys = params.head_width, params.key_heads * params.head_width
        outputs = [params.width, keys, keys]
        self.inner = Stacked(params.width, outputs, self.head_width, not params.modern)
        self.outer = nn.Linear(params.width, params.width, not params.modern)

    def forward(self, x: Tensor, turns: Tensor | None) -> Tensor:
        mixed = attend(*self.project(x, turns)).transpose(1, 2)
        return self.outer(mixed.reshape(x.shape))  # type: ignore[no-any-return]

    def project(self, x: Tensor, turns: Tensor | None) -> tuple[Tensor, Tensor, Tensor]:
        """(B, H, T, D) queries, and (B, K, T, D) keys and values."""
        q, k, v = (part.unflatten(2, (-1, self.head_width)) for part in self.inner.apart(x))
        if turns is not None:
            q, k = _turned(rms_norm(q), turns), _turned(rms_norm(k), turns)
        return q.transpose(1, 2), k.transpose(1, 2), v.transpose(1, 2)


class FeedForward(nn.Module):
    def __init__(self, params: ModelParams) -> None:
        super().__init__()
        hidden = [params.hidden_width] * (2 if params.modern else 1)
        self.inner = Stacked(params.width, hidden, hidden[0], not params.modern)
        self.outer = nn.Linear(params.hidden_width, params.width, not params.modern)

    def forward(self, x: Tensor) -> Tensor:
        gate, *value = self.inner.apart(x)
        out: Tensor = self.outer(F.silu(gate) * value[0] if value else F.gelu(gate))
        return out


class Layer(nn.Module):
    def __init__(self, params: ModelParams, dropout: float) -> None:
        super().__init__()
        self.attention_norm, self.attention = norm(params), Attention(params)
        self.feed_norm, self.feed = norm(params), FeedForward(params)
        self.dropout = nn.Dropout(dropout)

    def forward(self, x: Tensor, turns: Tensor | None) -> Tensor:
        x = x + self.dropout(self.attention(self.attention_norm(x), turns))
        return x + self.dropout(self.feed(self.feed_norm(x)))  # type: ignore[no-any-return]


class GPT(nn.Module):
    turns: Tensor | None  # (context, 1, D/2, 2): RoPE's cosines and sines

    def __init__(self, params: ModelParams, vocab_size: int, dropout: float = 0) -> None:
        super().__init__()
        self.params, self.vocab_size = params, vocab_size
        self.embedding = nn.Embedding(vocab_size, params.width)
        self.positions = None if params.modern else nn.Embedding(params.context, params.width)
        self.dropout = nn.Dropout(dropout)
        self.layers = nn.ModuleList(Layer(params, dropout) for _ in range(params.layers))
        self.norm = norm(params)
        self.head = None if params.tied else nn.Linear(params.width, vocab_size, bias=False)
        self.register_buffer("turns", _turns(params) if params.modern else None, persistent=False)
        self._run_layer: Callable[..., Tensor] = Layer.forward
        self._initialise()

    def forward(self, tokens: Tensor) -> Tensor:
        """(B, T) tokens to (B, T, C) features."""
        x, turns = self._embed(tokens)
        whole = self.training and tokens.shape[1] == self.params.context
        for layer in self.layers:
            x = self._run_layer(layer, x, turns) if whole else layer(x, turns)
        return self.norm(x)  # type: ignore[no-any-return]

    @torch.inference_mode()
    def attention(self, tokens: Tensor) -> Tensor:
        """(layers, H, T, T): how much each of (T,) tokens takes from each position."""
        (x, turns), T, shares = self._embed(tokens[None]), len(tokens), []
        for layer in cast(Iterable[Layer], self.layers):
            q, k, _ = layer.attention.project(layer.attention_norm(x), turns)
            shares.append(attention_shares(q, k).view(-1, T, T))
            x = layer(x, turns)
        return torch.stack(shares)

    def logits(self, features: Tensor) -> Tensor:
        return F.linear(features, self.head_weight).float()  # (..., V)

    @property
    def head_weight(self) -> Tensor:
        return (self.head or self.embedding).weight

    @property
    def size(self) -> int:
        return sum(weight.numel() for weight in self.parameters())

    def compile_layers(self) -> None:
        """All layers share the code. It serves only training on whole windows: one shape."""
        self._run_layer = torch.compile(Layer.forward, dynamic=False)
        torch._dynamo.config.suppress_errors = True  # a compiler that fails costs only the gain
        warnings.filterwarnings("ignore", ".*complex operators")

    @torch.no_grad()
    def start_embedding(self, rows: Tensor) -> None:
        """All (V, C) rows get a part in common, which serves the matrices as a bias."""
        common = torch.randn(self.params.width)
        self.embedding.weight.copy_(rms_norm(rows + common) * self._embedding_scale)

    def _embed(self, tokens: Tensor) -> tuple[Tensor, Tensor | None]:
        T = tokens.shape[1]
        x = self.embedding(tokens)
        if self.positions:
            x = x + self.positions.weight[:T]
        turns = None if self.turns is None else torch.view_as_complex(self.turns[:T])
        return self.dropout(x), turns

    @property
    def _embedding_scale(self) -> float:
        return 0.5 / self.params.width if self.params.tied else 0.5

    def _initialise(self) -> None:
        """Every layer starts by adding nothing, and the first guess is close to uniform."""
        for name, weight in self.named_parameters():
            if name.endswith(("outer.weight", "bias", "head.weight")):
                nn.init.zeros_(weight)
            elif name.endswith("inner.weight"):
                nn.init.normal_(weight, std=0.75 * self.params.width**-0.5)
        if self.positions:
            nn.init.normal_(self.positions.weight, std=self._embedding_scale)
        self.start_embedding(torch.randn_like(self.embedding.weight))


def _turned(x: Tensor, turns: Tensor) -> Tensor:
    """RoPE turns each pair of channels of (B, T, H, D) by an angle that grows with position."""
    pairs = torch.view_as_complex(x.float().unflatten(3, (-1, 2)))
    return torch.view_as_real(pairs * turns).flatten(3).to(x.dtype)


def _turns(params: ModelParams) -> Tensor:
    rates = ROPE_BASE ** -(torch.arange(0, params.head_width, 2) / params.head_width)
    angles = torch.outer(torch.arange(params.context), rates)[:, None]
    return torch.stack([angles.cos(), angles.sin()], dim=-1)
