"""The GPT, in two shapes. `classic` is GPT-2. `modern` is Qwen3: RoPE, RMSNorm, QK-norm, SwiGLU
and grouped-query attention.

Shapes: B sequences, T positions, C width, H query heads, K key heads, D head width, V vocabulary.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wellread.model.kernels import attend, head_loss, rms_norm, swiglu
from wellread.model.params import ModelParams

ROPE_BASE = 1000.0


class Memory:
    """One layer's keys and values so far, so that writing a token does not reread the others."""

    def __init__(self, context: int) -> None:
        self.length, self._context = 0, context
        self._store: Tensor | None = None  # (2, B, K, context, D)

    def extend(self, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        B, K, T, D = keys.shape
        if self._store is None:
            self._store = keys.new_empty(2, B, K, self._context, D)
        start, self.length = self.length, self.length + T
        all_keys, all_values = self._store[:, :, :, : self.length]
        all_keys[:, :, start:], all_values[:, :, start:] = keys, values
        return all_keys, all_values


class RMSNorm(nn.Module):
    """It has no gain: the matrix that follows can learn the same thing."""

    def forward(self, x: Tensor) -> Tensor:
        return rms_norm(x)


def norm(params: ModelParams) -> nn.Module:
    return RMSNorm() if params.modern else nn.LayerNorm(params.width)


class Attention(nn.Module):
    def __init__(self, params: ModelParams) -> None:
        super().__init__()
        self.heads = H, K = params.heads, params.key_heads
        self.inner = nn.Linear(params.width, (H + 2 * K) * params.head_width, not params.modern)
        self.outer = nn.Linear(params.width, params.width, not params.modern)

    def forward(self, x: Tensor, turns: Tensor | None, memory: Memory | None) -> Tensor:
        B, T, C = x.shape
        H, K = self.heads
        qk, v = self.inner(x).view(B, T, H + 2 * K, -1).split([H + K, K], dim=2)
        if turns is not None:
            # RoPE turns each pair of channels by an angle that grows with position.
            pairs = torch.view_as_complex(rms_norm(qk).float().view(B, T, H + K, -1, 2))
            qk = torch.view_as_real(pairs * turns).flatten(3).to(v.dtype)
        q, k = qk.transpose(1, 2).split([H, K], dim=1)  # (B, H, T, D), (B, K, T, D)
        v = v.transpose(1, 2)
        if memory:
            k, v = memory.extend(k, v)
        mixed: Tensor = self.outer(attend(q, k, v).transpose(1, 2).reshape(B, T, C))
        return mixed


class FeedForward(nn.Module):
    def __init__(self, params: ModelParams) -> None:
        super().__init__()
        self.gated, hidden = params.modern, params.hidden_width
        self.inner = nn.Linear(params.width, 2 * hidden if self.gated else hidden, not self.gated)
        self.outer = nn.Linear(hidden, params.width, not self.gated)

    def forward(self, x: Tensor) -> Tensor:
        x = self.inner(x)
        out: Tensor = self.outer(swiglu(x) if self.gated else F.gelu(x))
        return out


class Layer(nn.Module):
    def __init__(self, params: ModelParams, dropout: float) -> None:
        super().__init__()
        self.attention_norm, self.attention = norm(params), Attention(params)
        self.feed_norm, self.feed = norm(params), FeedForward(params)
        self.dropout = nn.Dropout(dropout)

    def forward(self, x: Tensor, turns: Tensor | None, memory: Memory | None) -> Tensor:
        x = x + self.dropout(self.attention(self.attention_norm(x), turns, memory))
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
        self._initialise()

    def forward(self, tokens: Tensor, memories: list[Memory] | None = None) -> Tensor:
        """(B, T) tokens to (B, T, C) features. With memories, the tokens follow what they hold."""
        start = memories[0].length if memories else 0
        here = slice(start, start + tokens.shape[1])
        x = self.embedding(tokens)
        if self.positions:
            x = x + self.positions.weight[here]
        turns = None if self.turns is None else torch.view_as_complex(self.turns[here])
        x = self.dropout(x)
        for number, layer in enumerate(self.layers):
            x = layer(x, turns, memories[number] if memories else None)
        return self.norm(x)  # type: ignore[no-any-return]

    def logits(self, features: Tensor) -> Tensor:
        return F.linear(features, self.head_weight).float()  # (..., V)

    def loss(self, windows: Tensor) -> Tensor:
        """The mean loss, in nats, of guessing each token of (B, T + 1) from those before it."""
        features = self(windows[:, :-1])
        return head_loss(features.flatten(0, 1), self.head_weight, windows[:, 1:].flatten())

    @property
    def head_weight(self) -> Tensor:
        return (self.head or self.embedding).weight

    @property
    def size(self) -> int:
        return sum(weight.numel() for weight in self.parameters())

    def _initialise(self) -> None:
        """Every layer starts by adding nothing, and the first guess is close to uniform."""
        for name, weight in self.named_parameters():
            if name.endswith(("outer.weight", "bias", "head.weight")):
                nn.init.zeros_(weight)
            elif name.endswith("inner.weight"):
                nn.init.normal_(weight, std=0.5 * self.params.width**-0.5)
            elif weight.ndim == 2:
                nn.init.normal_(weight, std=1 / self.params.width if self.params.tied else 1)


def _turns(params: ModelParams) -> Tensor:
    rates = ROPE_BASE ** -(torch.arange(0, params.head_width, 2) / params.head_width)
    angles = torch.outer(torch.arange(params.context), rates)[:, None]
    return torch.stack([angles.cos(), angles.sin()], dim=-1)
