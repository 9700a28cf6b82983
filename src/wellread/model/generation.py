"""Writing with a model, token by token."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from wellread.model.dials import Dials
from wellread.model.gpt import GPT
from wellread.model.reader import Reader
from wellread.model.stops import Watch, split_at_stop
from wellread.tokens.prompts import prompt_tokens, unwritable
from wellread.tokens.tokenizer import Tokenizer, decode

COLDEST = 1e-9  # a lower temperature is as good as none, and dividing by it may overflow
MOST_ROWS, MOST_CACHED_VALUES = 256, 2**25  # in a batch


def probabilities(logits: NDArray[np.float32], dials: Dials) -> NDArray[np.float64]:
    """The chance of each next token, after temperature, top-k and top-p. (V,) or (B, V)."""
    table = np.atleast_2d(logits)
    chances, rows = np.zeros(table.shape), np.arange(len(table))[:, None]
    if dials.temperature < COLDEST:
        chances[rows, table.argmax(1, keepdims=True)] = 1
        return chances.reshape(logits.shape)
    top_k = min(dials.top_k or table.shape[1], table.shape[1])
    ids = table.argpartition(-top_k)[:, -top_k:]
    scaled = table[rows, ids].astype(np.float64) / dials.temperature
    odds = np.exp(scaled - scaled.max(1, keepdims=True))
    if dials.top_p < 1:
        order = np.argsort(-odds)
        ids, odds = ids[rows, order], odds[rows, order]
        odds[odds.cumsum(1) - odds >= dials.top_p * odds.sum(1, keepdims=True)] = 0
    chances[rows, ids] = odds / odds.sum(1, keepdims=True)
    return chances.reshape(logits.shape)


class Writer:
    """Prompts that grow by a token at a time. Prompt `n` draws from seed `seed + n`."""

    def __init__(self, model: GPT, tokenizer: Tokenizer, prompts: Sequence[str], seed: int) -> None:
        self.rows = [prompt_tokens(tokenizer, prompt) for prompt in prompts]
        self._reader = Reader(model, self.rows)
        self._randoms = [np.random.default_rng(seed + number) for number in range(len(prompts))]
        self._penalties = np.tile(unwritable(tokenizer), (len(prompts), 1))
        self._written: set[tuple[int, int]] = set()
        self._logits: NDArray[np.float32] | None = None

    @property
    def open_rows(self) -> list[int]:
        """The prompts that `logits` and `write` speak of: all in order, until one is closed."""
        return self._reader.open_rows.copy()

    def logits(self) -> NDArray[np.float32]:
        """(B, V) for the next token, less the penalties."""
        if self._logits is None:
            self._logits = self._reader.next_logits() - self._penalties[self.open_rows]
        return self._logits

    def write(self, dials: Dials) -> list[int]:
        numbers = self.open_rows
        luck = [self._randoms[number].random() for number in numbers]
        tokens, self._logits = _draw(probabilities(self.logits(), dials), luck), None
        for number, token in zip(numbers, tokens, strict=True):
            new = (number, token) not in self._written
            if penalty := dials.frequency_penalty + new * dials.presence_penalty:
                self._penalties[number, token] += penalty
                self._written.add((number, token))
            self.rows[number].append(token)
        return tokens

    def close_row(self, number: int) -> None:
        self._reader.close_row(number)
        self._logits = None


def generate(
    model: GPT,
    tokenizer: Tokenizer,
    prompts: Sequence[str],
    dials: Dials,
    stops: Sequence[str] = (),
) -> Iterator[tuple[int, int]]:
    """Each new token with its prompt's number. A prompt ends with the token that makes a stop."""
    writer, watches = Writer(model, tokenizer, prompts, dials.seed), [Watch(stops) for _ in prompts]
    for _ in range(dials.tokens):
        if not (numbers := writer.open_rows):
            return
        for number, token in zip(numbers, writer.write(dials), strict=True):
            if stops and watches[number].is_ended_by(tokenizer.pieces[token]):
                writer.close_row(number)
            yield number, token


def continuations(
    model: GPT,
    tokenizer: Tokenizer,
    prompts: Sequence[str],
    dials: Dials,
    stops: Sequence[str] = (),
) -> list[str]:
    """What follows each of any number of prompts, up to and including the first stop."""
    shape = model.params
    cached = 2 * shape.layers * shape.context * shape.key_heads * shape.head_width
    size = min(MOST_ROWS, max(1, MOST_CACHED_VALUES // cached))
    written: list[list[int]] = [[] for _ in prompts]
    for done in range(0, len(prompts), size):
        these = dials.model_copy(update={"seed": dials.seed + done})
        for number, token in generate(model, tokenizer, prompts[done : done + size], these, stops):
            written[done + number].append(token)
    return ["".join(split_at_stop(decode(tokenizer, ids), stops)) for ids in written]


def _draw(chances: NDArray[np.float64], luck: Sequence[float]) -> list[int]:
    """A token for each row, from a number between 0 and 1 for each."""
    running = chances.cumsum(1)
    return list((running > np.array(luck)[:, None] * running[:, -1:]).argmax(1).tolist())
