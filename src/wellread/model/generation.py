"""Writing with a model, token by token."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from wellread.model.dials import Dials
from wellread.model.gpt import GPT, Memory
from wellread.tokens.tokenizer import Tokenizer, decode


def probabilities(logits: NDArray[np.float32], dials: Dials) -> NDArray[np.float64]:
    """The chance of each next token, after temperature, top-k and top-p."""
    if dials.temperature == 0:
        return (np.arange(len(logits)) == logits.argmax()).astype(np.float64)
    odds: NDArray[np.float64] = np.exp(
        (logits - logits.max()).astype(np.float64) / dials.temperature
    )
    if 0 < dials.top_k < len(odds):
        odds[np.argpartition(logits, -dials.top_k)[: -dials.top_k]] = 0
    if dials.top_p < 1:
        order = np.argsort(-odds, kind="stable")
        before = np.cumsum(odds[order]) - odds[order]
        odds[order[before >= dials.top_p * odds.sum()]] = 0
    return odds / odds.sum()


class Reader:
    """Rows of tokens, all as long as each other, and the model's guess at what follows each."""

    def __init__(self, model: GPT) -> None:
        self._model, self._start = model, 0
        self._memories = [Memory(model.params.context) for _ in model.layers]

    @torch.inference_mode()
    def next_logits(self, rows: Sequence[Sequence[int]], length: int) -> NDArray[np.float32]:
        """(B, V) after the first `length` tokens of each row. `length` grows by one each call."""
        context = self._model.params.context
        # Past the context, the oldest quarter is dropped and the rest is read again.
        stride = max(1, context // 4)
        start = max(0, -((context - length) // stride) * stride)
        if start != self._start:
            self._start = start
            for memory in self._memories:
                memory.length = 0
        unread = [row[start + self._memories[0].length : length] for row in rows]
        tokens = torch.tensor(unread, device=self._model.head_weight.device)
        return self._model.logits(self._model(tokens, self._memories)[:, -1]).cpu().numpy()


def generate(
    model: GPT, tokenizer: Tokenizer, prompts: Sequence[str], dials: Dials
) -> Iterator[tuple[int, int]]:
    """Each new token with its prompt's number. Prompt `n` draws from seed `dials.seed + n`."""
    # An empty prompt asks for a new paragraph.
    rows = [tokenizer.encode(prompt or "\n").tolist() for prompt in prompts]
    ends = [len(row) + dials.tokens for row in rows]
    randoms = [np.random.default_rng(dials.seed + number) for number in range(len(rows))]
    written = np.zeros((len(rows), model.vocab_size), np.float32)
    unwritable = np.array([0 if piece else np.inf for piece in tokenizer.pieces], np.float32)
    reader = Reader(model)
    for length in range(min(map(len, rows)), max(ends)):
        logits = reader.next_logits(rows, length) - unwritable
        if dials.frequency_penalty or dials.presence_penalty:
            logits -= dials.frequency_penalty * written + dials.presence_penalty * (written > 0)
        for number, row in enumerate(rows):
            if length >= ends[number]:
                row.append(tokenizer.boundary)  # padding, until the longest prompt is done
            elif length == len(row):
                running = np.cumsum(probabilities(logits[number], dials))
                row.append(
                    int(running.searchsorted(randoms[number].random() * running[-1], "right"))
                )
                written[number, row[-1]] += 1
                yield number, row[-1]


def continuations(
    model: GPT, tokenizer: Tokenizer, prompts: Sequence[str], dials: Dials
) -> list[str]:
    written: list[list[int]] = [[] for _ in prompts]
    for number, token in generate(model, tokenizer, prompts, dials):
        written[number].append(token)
    return [decode(tokenizer, ids) for ids in written]
