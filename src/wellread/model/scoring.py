"""The loss of each token of a text."""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional as F

from wellread.model.gpt import GPT
from wellread.tokens.store import Ids

BATCH_TOKENS = 2048


@torch.inference_mode()
def window_losses(model: GPT, tokens: Ids, starts: NDArray[np.int64]) -> NDArray[np.float32]:
    """(windows, context) nats. Past the end of the tokens, a window repeats the last one."""
    context, device = model.params.context, model.head_weight.device
    windows = tokens.take(starts[:, None] + np.arange(context + 1), mode="clip").astype(np.int64)
    losses = []
    for batch in torch.from_numpy(windows).to(device).split(max(1, BATCH_TOKENS // context)):
        logits = model.logits(model(batch[:, :-1])).flatten(0, 1)
        losses.append(F.cross_entropy(logits, batch[:, 1:].flatten(), reduction="none"))
    return torch.cat(losses).view(-1, context).cpu().numpy()


def token_losses(model: GPT, tokens: Ids) -> NDArray[np.float32]:
    """The loss of every token but the first, each scored once, in windows laid end to end."""
    starts = np.arange(0, len(tokens) - 1, model.params.context)
    return window_losses(model, tokens, starts).ravel()[: len(tokens) - 1]


def estimate(model: GPT, tokens: Ids, piece_bytes: NDArray[np.int64], most_tokens: int) -> float:
    """Bits per byte, from windows spread evenly over the tokens."""
    context = model.params.context
    stride = context * math.ceil(len(tokens) / max(most_tokens, context))
    starts = np.arange(0, len(tokens) - 1, stride)
    targets = starts[:, None] + np.arange(1, context + 1)
    sizes = piece_bytes[tokens.take(targets, mode="clip")] * (targets < len(tokens))
    nats = window_losses(model, tokens, starts)[sizes > 0].sum(dtype=np.float64)
    return float(nats / sizes.sum() / math.log(2))
