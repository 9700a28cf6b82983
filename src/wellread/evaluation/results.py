"""What eval leaves in a seed's folder. Reading it needs no torch."""

import math
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from wellread.model.stored import History

RESULT = "result.json"
BLOCKS = "blocks.parquet"


class Score(NamedTuple):
    """A total loss, and the tokens and bytes that it was counted over."""

    nats: float
    tokens: int
    bytes: int

    @property
    def loss(self) -> float:
        return self.nats / self.tokens

    @property
    def bits_per_byte(self) -> float:
        return self.nats / self.bytes / math.log(2)


class BlockScore(NamedTuple):
    """One block of the test, with the blank line that follows it."""

    source: str
    id: str
    block: int
    kind: str
    bytes: int
    nats: float


class Sample(BaseModel):
    prompt: str
    text: str


class Result(BaseModel):
    score: Score
    history: History
    samples: list[Sample]
    # What followed the first prompt, by step and by temperature.
    eras: dict[int, str] = {}
    sweep: dict[float, str] = {}


def read_result(folder: Path) -> Result:
    return Result.model_validate_json((folder / RESULT).read_bytes())
