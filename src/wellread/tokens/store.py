"""Tokens on disk: one memory-mapped file of 16-bit ids per split, and an index."""

from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

INDEX = "index.json"

Ids = NDArray[np.uint16]


class Index(BaseModel):
    format: Literal[1] = 1
    vocab_size: int
    boundary: int
    sources: dict[str, tuple[int, int]]  # where each source starts and stops in the training tokens
    piece_bytes: list[int]
    hashes: dict[str, str]


def read_index(folder: Path) -> Index:
    return Index.model_validate_json((folder / INDEX).read_bytes())


def token_file(folder: Path, split: str) -> Path:
    return folder / f"{split}.bin"


def read_tokens(folder: Path, split: str) -> Ids:
    return np.asarray(np.memmap(token_file(folder, split), np.uint16, mode="r"))
