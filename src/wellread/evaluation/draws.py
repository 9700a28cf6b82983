"""Many samples from one model, enough to measure how it writes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.tables import read_rows
from wellread.tokens.store import Ids
from wellread.tokens.tokenizer import Tokenizer, decode

DRAWS = "draws.parquet"

# Samples are cut to one length, so that rounds with different tokenizers can be compared.
DRAW_BYTES = 500
LEAD_IN_TOKENS = 12
TEMPERATURES = (0.2, 0.6, 1.0, 1.4)

# Writing a token costs two or three times what training on one does.
TOKENS_READ_PER_TOKEN_DRAWN = 40
# For each era or temperature. Writing stays on the CPU, so it must not grow with a GPU's training.
FEWEST_DRAWS, MOST_DRAWS = 2, 32
MAIN_SHARE = 6  # the best weights, at the settings in params.yaml, get this many times as many


class Draw(NamedTuple):
    """With neither `step` nor `temperature`: the best weights, at the settings in params.yaml."""

    step: int | None
    temperature: float | None
    text: str


class Batch(NamedTuple):
    step: int | None
    temperature: float | None
    draws: int


def plan(tokens_read: int, tokens_per_draw: int, eras: Sequence[int]) -> list[Batch]:
    """A count that follows the training's size and never the clock, so a rerun gives the same."""
    affordable = tokens_read // (TOKENS_READ_PER_TOKEN_DRAWN * tokens_per_draw)
    each = affordable // (MAIN_SHARE + len(eras) + len(TEMPERATURES))
    each = min(max(each, FEWEST_DRAWS), MOST_DRAWS)
    return [
        Batch(None, None, MAIN_SHARE * each),
        *(Batch(None, temperature, each) for temperature in TEMPERATURES),
        *(Batch(step, None, each) for step in eras),
    ]


def lead_ins(corpus: Ids, tokenizer: Tokenizer, count: int) -> list[str]:
    """A few words for each sample to follow, from evenly spaced places in the training text.

    The samples then start in each kind of text as often as the model met it. From one fixed
    prompt, those at a low temperature would be one sample many times.
    """
    starts = (len(corpus) * (2 * n + 1) // (2 * count) for n in range(count))
    texts = (decode(tokenizer, corpus[at : at + LEAD_IN_TOKENS].tolist()) for at in starts)
    return [text.rpartition(" ")[0] or text for text in texts]


def read_draws(folder: Path) -> list[Draw]:
    return list(read_rows(folder / DRAWS, Draw))


def cut_to_size(text: str) -> str:
    return text.encode()[:DRAW_BYTES].decode(errors="ignore")
