"""The race's baseline, to nanoGPT's recipe: GPT-2 blocks, AdamW, fp32, a cosine schedule.

Usage: python benchmarks/plain_gpt.py RATE TOKENS DEADLINE LOSSES

It is a peer as race.py describes one, and shares no code with wellread.
"""

import json
import math
import sys
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

LAYERS, HEADS, WIDTH, CONTEXT, BATCH = 4, 4, 128, 128, 16
WARM_UP_STEPS = 100


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first_norm, self.second_norm = (nn.LayerNorm(WIDTH, bias=False) for _ in range(2))
        self.qkv, self.mix = nn.Linear(WIDTH, 3 * WIDTH, False), nn.Linear(WIDTH, WIDTH, False)
        self.up, self.down = nn.Linear(WIDTH, 4 * WIDTH, False), nn.Linear(4 * WIDTH, WIDTH, False)

    def forward(self, x: Tensor) -> Tensor:
        parts = self.qkv(self.first_norm(x)).chunk(3, dim=2)
        q, k, v = (part.unflatten(2, (HEADS, -1)).transpose(1, 2) for part in parts)
        heard = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + self.mix(heard.transpose(1, 2).flatten(2))
        return x + self.down(F.gelu(self.up(self.second_norm(x))))


class PlainGPT(nn.Module):
    def __init__(self, vocab_size: int) -> None:
        super().__init__()
        self.tokens, self.places = nn.Embedding(vocab_size, WIDTH), nn.Embedding(CONTEXT, WIDTH)
        self.body = nn.Sequential(
            *(Block() for _ in range(LAYERS)), nn.LayerNorm(WIDTH, bias=False)
        )
        for name, weight in self.named_parameters():
            if weight.ndim == 2:
                residual = name.endswith(("mix.weight", "down.weight"))
                nn.init.normal_(weight, std=0.02 / math.sqrt(2 * LAYERS if residual else 1))

    def forward(self, windows: Tensor) -> Tensor:
        """The loss of each token of (B, T + 1) but the first."""
        features = self.body(self.tokens(windows[:, :-1]) + self.places.weight)
        logits = F.linear(features, self.tokens.weight).flatten(0, 1)
        return F.cross_entropy(logits, windows[:, 1:].flatten(), reduction="none")


def train(model: PlainGPT, tokens: np.ndarray, rate: float, shares: Iterable[float]) -> None:
    """One step for each share, which says how much of the run is over."""
    groups = [
        {"params": [w for w in model.parameters() if w.ndim == n], "weight_decay": decay}
        for n, decay in ((2, 0.1), (1, 0))
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99))
    for step, share in enumerate(shares, 1):
        cosine = 0.55 + 0.45 * math.cos(math.pi * share)
        for group in optimizer.param_groups:
            group["lr"] = rate * min(step / WARM_UP_STEPS, cosine)
        starts = torch.randint(len(tokens) - CONTEXT, [BATCH]).numpy()
        model(windows(tokens, starts)).mean().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()


def windows(tokens: np.ndarray, starts: np.ndarray) -> Tensor:
    places = starts[:, None] + np.arange(CONTEXT + 1)
    return torch.from_numpy(tokens.take(places, mode="clip").astype(np.int64))


@torch.inference_mode()
def losses(model: PlainGPT, tokens: np.ndarray) -> np.ndarray:
    batches = windows(tokens, np.arange(0, len(tokens) - 1, CONTEXT)).split(BATCH)
    return torch.cat([model(batch) for batch in batches]).numpy()[: len(tokens) - 1]


def main(rate: str, folder: str, deadline: str, out: str) -> None:
    torch.manual_seed(1)
    model = PlainGPT(json.loads(Path(folder, "index.json").read_bytes())["vocab_size"])
    start = time.time()
    shares = iter(lambda: min(1, (time.time() - start) / (float(deadline) - start)), 1)
    train(model, np.fromfile(Path(folder, "train.bin"), np.uint16), float(rate), shares)
    np.save(out, losses(model, np.fromfile(Path(folder, "test.bin"), np.uint16)))


if __name__ == "__main__":
    main(*sys.argv[1:])
