"""The GPT's forward pass for writing: in NumPy, with a cache of keys and values.

One token is so little arithmetic that the time goes on calling operations and fetching weights,
and NumPy does both faster than PyTorch. Shapes are named as in gpt.py, with S cached positions
and G query heads to a key head.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wellread.model.gpt import GPT, ROPE_BASE
from wellread.model.kernels import EPSILON, LAYER_NORM_EPSILON

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

CHUNK = 256  # tokens read at once, so that memory does not grow as the context squared
NEVER, ALLOWED = np.float32(-np.inf), np.float32(0)


class Reader:
    """Rows of tokens, which the caller extends, and the model's guess at what follows each."""

    def __init__(self, model: GPT, rows: Sequence[Sequence[int]]) -> None:
        self._rows, self._network = rows, _Network(model, batched=len(rows) > 1)
        self._context = model.params.context
        self._cached = [range(0)] * len(rows)
        self.open_rows = list(range(len(rows)))  # in the order of the cache, and of the logits
        p = model.params
        shape = p.layers, 2, len(rows), p.key_heads, p.context, p.head_width
        self._cache = np.zeros(shape, np.float32)

    def next_logits(self) -> Floats:
        """(B, V). The last tokens of all the open rows are read together."""
        positions = np.array([self._catch_up(*each) for each in enumerate(self.open_rows)])[:, None]
        tokens = np.array([self._rows[number][-1] for number in self.open_rows])[:, None]
        return self._network.logits(self._network.read(tokens, positions, self._cache))

    def close_row(self, number: int) -> None:
        """Spend no more on a row. The last one takes its place, so only that one is copied."""
        place = self.open_rows.index(number)
        self.open_rows[place], self._cache[:, :, place] = self.open_rows[-1], self._cache[:, :, -1]
        self.open_rows, self._cache = self.open_rows[:-1], self._cache[:, :, :-1]

    def _catch_up(self, place: int, number: int) -> int:
        """Cache what comes before a row's last token, and give that token's position."""
        row, cached = self._rows[number], self._cached[number]
        # Past the context, the oldest quarter is dropped and the rest is read again.
        stride = self._context // 4
        start, last = max(0, math.ceil((len(row) - self._context) / stride)) * stride, len(row) - 1
        for first in range(cached.stop if start == cached.start else start, last, CHUNK):
            tokens = np.array([row[first : min(first + CHUNK, last)]])
            positions = np.arange(tokens.size)[None] + first - start
            self._network.read(tokens, positions, self._cache[:, :, place : place + 1])
        self._cached[number] = range(start, len(row))
        return last - start


class _Network:
    def __init__(self, model: GPT, batched: bool) -> None:
        self._params = params = model.params
        self._weights = weights = {n: w.numpy(force=True) for n, w in model.state_dict().items()}
        self._head = _Linear(model.head_weight.numpy(force=True), None, batched)
        self._linear = {
            name: _Linear(weights[f"{name}.weight"], weights.get(f"{name}.bias"), batched)
            for name, _ in model.named_modules()
            if name.endswith(("inner", "outer"))
        }
        rates = ROPE_BASE ** -(np.arange(0, params.head_width, 2) / params.head_width)
        angles = np.outer(range(params.context), rates)[:, None]
        self._turns = np.exp(1j * angles).astype(np.complex64)  # (context, 1, D/2)

    def read(self, tokens: Ints, positions: Ints, cache: Floats) -> Floats:
        """(B, T) tokens to (B * T, C) features. They join the (layers, 2, B, K, S, D) cache."""
        x: Floats = self._weights["embedding.weight"][tokens.ravel()]
        if not self._params.modern:
            x += self._weights["positions.weight"][positions.ravel()]
        S = positions.max() + 1
        mask = np.where(np.arange(S) > positions[:, None, None, :, None], NEVER, ALLOWED)
        activation = _swiglu if self._params.modern else _gelu
        for number, memory in enumerate(cache[..., :S, :]):
            attention, feed = f"layers.{number}.attention", f"layers.{number}.feed"
            heads = self._inner(attention, x)
            x += self._linear[f"{attention}.outer"](self._attend(heads, positions, mask, memory))
            x += self._linear[f"{feed}.outer"](activation(self._inner(feed, x)))
        return x

    def logits(self, features: Floats) -> Floats:
        return self._head(self._norm("norm", features))

    def _inner(self, block: str, x: Floats) -> Floats:
        return self._linear[f"{block}.inner"](self._norm(f"{block}_norm", x))

    def _norm(self, name: str, x: Floats) -> Floats:
        if self._params.modern:
            return _rms_norm(x)
        x = _rms_norm(x - x.mean(-1, keepdims=True), LAYER_NORM_EPSILON)
        x *= self._weights[f"{name}.weight"]
        x += self._weights[f"{name}.bias"]
        return x

    def _attend(self, heads: Floats, positions: Ints, mask: Floats, memory: Floats) -> Floats:
        B, T = positions.shape
        H, K, D = self._params.heads, self._params.key_heads, self._params.head_width
        heads = heads.reshape(B, T, H + 2 * K, D)
        if self._params.modern:
            qk = heads[:, :, : H + K]
            np.multiply(_rms_norm(qk).view("c8"), self._turns[positions], out=qk.view("c8"))
        kv = heads[:, :, H:].reshape(B, T, 2, K, D)
        memory[:, np.arange(B)[:, None], :, positions] = kv
        q = heads[:, :, :H].reshape(B, T, K, -1, D).transpose(0, 2, 3, 1, 4)  # (B, K, G, T, D)
        scores = (q * D**-0.5) @ memory[0, :, :, None].mT + mask  # (B, K, G, T, S)
        odds = np.exp(scores - scores.max(-1, keepdims=True))
        mixed: Floats = odds @ memory[1, :, :, None] / odds.sum(-1, keepdims=True)
        return mixed.transpose(0, 3, 1, 2, 4).reshape(B * T, H * D)


class _Linear:
    """Memory serves several streams faster than one, so neither product walks down the rows."""

    def __init__(self, weight: Floats, bias: Floats | None, batched: bool) -> None:
        outputs, inputs = weight.shape
        # Only a batch wins back the time that a transposed copy takes.
        self._transposed = np.ascontiguousarray(weight.T) if batched else weight.T
        # One token meets four far-apart rows at a time, which needs no copy.
        self._bands = weight.reshape(math.gcd(outputs, 4), -1, inputs).swapaxes(0, 1)
        self._bias = bias

    def __call__(self, x: Floats) -> Floats:
        y = (self._bands @ x[0]).T.reshape(1, -1) if len(x) == 1 else x @ self._transposed
        return y if self._bias is None else y + self._bias


def _rms_norm(x: Floats, epsilon: float = EPSILON) -> Floats:
    root: Floats = np.sqrt(np.vecdot(x, x)[..., None] / x.shape[-1] + epsilon)
    return x / root


def _swiglu(x: Floats) -> Floats:
    hidden = x.shape[1] // 2
    half = x[:, :hidden] * np.float32(0.5)
    silu: Floats = half + half * np.tanh(half)  # unlike exp, tanh cannot overflow
    return silu * x[:, hidden:]


def _gelu(x: Floats) -> Floats:
    from scipy.special import ndtr  # slow to import, and only the classic shape needs it

    share: Floats = ndtr(x)
    return x * share
