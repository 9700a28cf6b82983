"""Looking inside a model: how sure it is, where it looks, and what its weights hold."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, starmap
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional as F

from wellread.errors import UserError
from wellread.model.gpt import GPT
from wellread.tokens.prompts import unwritable
from wellread.tokens.tokenizer import Tokenizer

RIVALS = 5
REMEMBERED_WINDOWS = 256
NEIGHBOURS = 12
MAP_SIDE = 48
FULL_COLOUR = 0.99  # this share of the weights lies inside a heatmap's scale

PARTS = {
    "embedding": "Token embedding",
    "positions": "Position embedding",
    "attention.inner": "queries, keys and values",
    "attention.outer": "attention's output",
    "feed.inner": "feed-forward, in",
    "feed.outer": "feed-forward, out",
    "head": "Output head",
}


class Guess(NamedTuple):
    """What the model expected where a token came."""

    chance: float
    rank: int  # 1 if no token was likelier
    favourites: list[tuple[int, float]]


class Heatmap(NamedTuple):
    cells: list[list[float]]
    spread: float  # the root mean square of the whole matrix


class Heatmaps(NamedTuple):
    shape: tuple[int, ...]
    limit: float  # one scale for all, so that growth shows
    maps: list[Heatmap]


class Guesser:
    """Keep one while a text is typed: it reads again only the windows that have changed."""

    def __init__(self, model: GPT, tokenizer: Tokenizer) -> None:
        self._model, self._barred = model, torch.from_numpy(unwritable(tokenizer))
        self._remembered = lru_cache(REMEMBERED_WINDOWS)(self._read)

    def guesses(self, ids: Sequence[int]) -> list[Guess]:
        """For each token but the first, with the chances that writing would have had there."""
        windows = _windows(tuple(ids), self._model.params.context)
        return list(chain.from_iterable(starmap(self._remembered, windows)))

    @torch.inference_mode()
    def _read(self, ids: tuple[int, ...], new: int) -> list[Guess]:
        window = torch.tensor(ids)
        features = self._model(window[None, :-1])[0, -new:]
        chances = (self._model.logits(features) - self._barred).softmax(1)  # (new, V)
        own = chances.gather(1, window[-new:, None])
        ranks, top = (chances > own).sum(1) + 1, chances.topk(min(RIVALS, len(self._barred)))
        favourites = map(list, map(zip, top.indices.tolist(), top.values.tolist()))
        return list(map(Guess, own[:, 0].tolist(), ranks.tolist(), favourites))


def attention_of_last(model: GPT, ids: Sequence[int]) -> list[list[list[float]]]:
    """(layers, H, T): the share that the last token takes from each, itself included."""
    return model.attention(torch.tensor(ids))[:, :, -1].tolist()


def matrices(model: GPT) -> dict[str, str]:
    """The name of each matrix, and what to call it."""
    names = (name for name, weight in model.named_parameters() if weight.ndim == 2)
    return {name: _title(name.removesuffix(".weight")) for name in names}


@torch.inference_mode()
def heatmaps(models: Sequence[GPT], name: str) -> Heatmaps:
    """Evenly spaced rows and columns of one matrix. Averages of blocks would cancel to nothing."""
    if name not in matrices(models[0]):
        raise UserError("This model has no such matrix. Choose another.")
    whole = [model.get_parameter(name) for model in models]
    rows, columns = (torch.linspace(0, n - 1, min(n, MAP_SIDE)).long() for n in whole[0].shape)
    cells = torch.stack([weight[rows][:, columns] for weight in whole])
    spreads = [float(weight.square().mean().sqrt()) for weight in whole]
    limit = float(cells.abs().flatten(1).quantile(FULL_COLOUR, dim=1).max())
    return Heatmaps(tuple(whole[0].shape), limit, list(map(Heatmap, cells.tolist(), spreads)))


@torch.inference_mode()
def neighbours(model: GPT, tokenizer: Tokenizer, id: int) -> list[tuple[int, float]]:
    """The tokens whose embeddings have the highest cosine with this one's."""
    if id >= model.vocab_size:
        raise UserError(f"This model's tokens are numbered from 0 to {model.vocab_size - 1:,}.")
    rows = model.embedding.weight
    rows = F.normalize(rows - rows.mean(0))  # what all share would make every pair look close
    cosines = (rows @ rows[id]).numpy() - unwritable(tokenizer)
    cosines[id] = -np.inf
    nearest = np.argsort(-cosines)[:NEIGHBOURS].tolist()
    return [(other, float(cosines[other])) for other in nearest if cosines[other] > -np.inf]


def _windows(ids: tuple[int, ...], context: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each window with the token after it, and how many of its guesses are new.

    Like a Reader, it drops a quarter of the context at a time.
    """
    start, done = 0, 1
    while done < len(ids):
        stop = min(start + context + 1, len(ids))
        yield ids[start:stop], stop - done
        start, done = start + context // 4, stop


def _title(name: str) -> str:
    if not name.startswith("layers."):
        return PARTS.get(name, name)
    _, number, part = name.split(".", 2)
    return f"Layer {int(number) + 1}: {PARTS.get(part, part)}"
