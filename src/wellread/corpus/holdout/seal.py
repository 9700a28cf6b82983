"""The seal: ids, hashes and settings that say exactly which text is locked, but hold none of it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa
from pydantic import BaseModel, ValidationError

from wellread.corpus.holdout.pieces import SPLITS, Piece
from wellread.corpus.shards import read_shard
from wellread.disk import short_hash, write_json
from wellread.document import Document
from wellread.errors import UserError


class Seal(BaseModel):
    hashes: dict[str, str]
    pieces: dict[str, list[Piece]]
    # The settings that the text was cut under, so that it can be cut again after they change.
    clean: dict[str, Any]
    scrub: dict[str, Any]

    def matches(self, texts: dict[str, list[Document]]) -> bool:
        return all(
            text_hash(texts[split]) == self.hashes.get(split)
            and [d.id for d in texts[split]] == [piece.id for piece in self.pieces.get(split, ())]
            for split in SPLITS
        )


class Seals(BaseModel):
    """Every version is kept, so that lowering `holdout.version` returns to the earlier text."""

    format: Literal[1] = 1
    versions: dict[int, Seal] = {}


def text_hash(documents: Iterable[Document]) -> str:
    return short_hash(*(document.text for document in documents))


def read_seals(path: Path) -> Seals:
    try:
        return Seals.model_validate_json(path.read_bytes()) if path.exists() else Seals()
    except ValidationError:
        raise UserError(f"{path} is damaged. Restore it with `git checkout {path}`.") from None


def write_seals(path: Path, seals: Seals) -> None:
    write_json(path, seals.model_dump(mode="json"))


def split_file(folder: Path, split: str) -> Path:
    return folder / f"{split}.parquet"


def read_locked(folder: Path) -> dict[str, list[Document]]:
    """Each split's text. One that is missing or cannot be read is empty, and matches no seal."""
    texts = {}
    for split in SPLITS:
        try:
            texts[split] = read_shard(split_file(folder, split))
        except (OSError, TypeError, ValueError, pa.ArrowException):
            texts[split] = []
    return texts
