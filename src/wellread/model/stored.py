"""What a training run leaves in its folder. Reading it needs no torch."""

from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel
from safetensors import SafetensorError, safe_open

from wellread.errors import UserError
from wellread.model.params import ModelParams

WEIGHTS = "model.safetensors"
HISTORY = "training.json"
ERAS = "eras"
HEADER_KEY = "wellread"


class Header(BaseModel):
    format: Literal[1] = 1
    model: ModelParams
    vocab_size: int


class Point(NamedTuple):
    """Losses at a step, in bits per byte."""

    step: int
    training: float
    validation: float


class History(BaseModel):
    parameters: int
    corpus_tokens: int
    tokens_read: int
    learning_rate: float
    weight_decay: float
    dropout: float
    curve: list[Point]

    @property
    def best(self) -> Point:
        return min(self.curve, key=lambda point: point.validation)


def read_header(path: Path) -> Header:
    if not path.is_file():
        raise UserError(
            f"There is no model at {path}. Run `dvc repro`, or `dvc pull --allow-missing`."
        )
    try:
        with safe_open(path, "numpy") as file:
            return Header.model_validate_json((file.metadata() or {}).get(HEADER_KEY, ""))
    except (SafetensorError, ValueError):
        raise UserError(f"{path} is damaged. Restore it with `dvc checkout --force`.") from None


def base_weights(folder: Path) -> Path | None:
    """The base round's model of the same seed, or else of another; None with no base."""
    found = [folder / WEIGHTS, *sorted(folder.parent.glob(f"seed-*/{WEIGHTS}"))]
    return next(filter(Path.exists, found), None)


def read_history(folder: Path) -> History:
    return History.model_validate_json((folder / HISTORY).read_bytes())


def era_file(folder: Path, step: int) -> Path:
    return folder / ERAS / f"step-{step}.safetensors"


def eras(folder: Path) -> list[int]:
    """The steps at which the weights were kept."""
    return sorted(int(path.stem.partition("-")[2]) for path in folder.glob(f"{ERAS}/step-*"))
