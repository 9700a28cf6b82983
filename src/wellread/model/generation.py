"""Writing with a model, token by token."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from wellread.model.dials import Dials
from wellread.model.gpt import GPT
from wellread.model.reader import Reader
from wellread.tokens.tokenizer import Tokenizer, can_spell, decode

COLDEST = 1e-9  # a lower temperature is as good as none, and dividing by it may overflow


def probabilities(logits: NDArray[np.float32], dials: Dials) -> NDArray[np.float64]:
    """The chance of each next token, after temperature, top-k and top-p."""
    chances = np.zeros(len(logits))
    if dials.temperature < COLDEST:
        chances[logits.argmax()] = 1
        return chances
    top_k = min(dials.top_k or len(logits), len(logits))
    ids = logits.argpartition(-top_k)[-top_k:]
    scaled = logits[ids].astype(np.float64) / dials.temperature
    odds = np.exp(scaled - scaled.max())
    if dials.top_p < 1:
        order = np.argsort(-odds)
        before = odds[order].cumsum() - odds[order]
        odds[order[before >= dials.top_p * odds.sum()]] = 0
    chances[ids] = odds / odds.sum()
    return chances


def generate(
    model: GPT, tokenizer: Tokenizer, prompts: Sequence[str], dials: Dials
) -> Iterator[tuple[int, int]]:
    """Each new token with its prompt's number. Prompt `n` draws from seed `dials.seed + n`."""
    # An empty prompt asks for a new paragraph. Line breaks alone all look alike to the model,
    # which could not tell that it has had enough of them.
    opening = ".\n\n" if can_spell(tokenizer, ".") else "\n"
    rows = [tokenizer.encode(prompt or opening).tolist() for prompt in prompts]
    randoms = [np.random.default_rng(dials.seed + number) for number in range(len(rows))]
    unwritable = np.array([0 if piece else np.inf for piece in tokenizer.pieces], np.float32)
    penalties = np.tile(unwritable, (len(rows), 1))
    written: set[tuple[int, int]] = set()
    reader = Reader(model, rows)
    for _ in range(dials.tokens):
        for number, logits in enumerate(reader.next_logits() - penalties):
            token = _draw(probabilities(logits, dials), randoms[number])
            new = (number, token) not in written
            penalties[number, token] += dials.frequency_penalty + new * dials.presence_penalty
            written.add((number, token))
            rows[number].append(token)
            yield number, token


def continuations(
    model: GPT, tokenizer: Tokenizer, prompts: Sequence[str], dials: Dials
) -> list[str]:
    written: list[list[int]] = [[] for _ in prompts]
    for number, token in generate(model, tokenizer, prompts, dials):
        written[number].append(token)
    return [decode(tokenizer, ids) for ids in written]


def _draw(chances: NDArray[np.float64], random: np.random.Generator) -> int:
    """`random.choice` does the same, after checks that take longer than the draw."""
    running = chances.cumsum()
    return int(running.searchsorted(random.random() * running[-1], "right"))
