"""Many samples from one model, enough to measure how it writes. Planning them needs no torch."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.tables import read_rows

DRAWS = "draws.parquet"

# Every sample is this long, so that rounds with different tokenizers can be compared.
DRAW_BYTES = 500
TEMPERATURES = (0.2, 0.6, 1.0, 1.4)

# Writing a token costs about three times what training on one does.
TOKENS_READ_PER_TOKEN_DRAWN = 40
FEWEST_DRAWS, MOST_DRAWS = 2, 100  # for each era or temperature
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


def read_draws(folder: Path) -> list[Draw]:
    return list(read_rows(folder / DRAWS, Draw))


def cut_to_size(text: str) -> str:
    return text.encode()[:DRAW_BYTES].decode(errors="ignore")
