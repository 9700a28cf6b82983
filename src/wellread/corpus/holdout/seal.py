"""The seal: ids, hashes and settings that say exactly which text is locked, but hold none of it."""

import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

import pyarrow as pa
from pydantic import BaseModel, BeforeValidator, PlainSerializer, ValidationError

from wellread.corpus.holdout.pieces import SPLITS, Piece
from wellread.corpus.shards import read_shard, read_texts
from wellread.disk import short_hash, write_json
from wellread.document import Document
from wellread.errors import UserError

Texts = dict[str, list[Document]]  # by split

# One line for each piece, since a test made of posts has thousands: source/id:first-last+skip.
WRITTEN = re.compile(
    r"(?P<source>[^/]+)/(?P<document>[^:]+)(?::(?P<first>\d+)-(?P<last>\d+)(?:\+(?P<skip>\d+))?)?"
)


def _write_piece(piece: Piece) -> str:
    return f"{piece.source}/{piece.id}" + (f"+{piece.skip}" if piece.skip else "")


def _read_piece(value: object) -> object:
    if isinstance(value, str) and (match := WRITTEN.fullmatch(value)):
        return {name: part for name, part in match.groupdict().items() if part}
    return value


SealedPiece = Annotated[Piece, BeforeValidator(_read_piece), PlainSerializer(_write_piece)]


class Seal(BaseModel):
    hashes: dict[str, str]
    pieces: dict[str, list[SealedPiece]]
    # The settings that shaped the text, so that it can be cut again after they change.
    clean: dict[str, Any]
    scrub: dict[str, Any]

    @property
    def all_pieces(self) -> list[Piece]:
        return list(chain(*self.pieces.values()))

    def holds(self, split: str, documents: list[Document]) -> bool:
        sealed = [(piece.source, piece.id) for piece in self.pieces.get(split, ())]
        same_pieces = [(document.source, document.id) for document in documents] == sealed
        return same_pieces and text_hash(documents) == self.hashes.get(split)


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
        raise damaged(path) from None


def damaged(path: Path) -> UserError:
    return UserError(f"{path} is damaged. Restore it with `git checkout {path}`.")


def write_seals(path: Path, seals: Seals) -> None:
    write_json(path, seals.model_dump(mode="json"))


def split_file(folder: Path, split: str) -> Path:
    return folder / f"{split}.parquet"


def read_locked(folder: Path) -> Texts:
    """Each split's text. One that is missing or cannot be read is empty, and matches no seal."""
    return {split: _read_split(split_file(folder, split)) for split in SPLITS}


def _read_split(path: Path) -> list[Document]:
    try:
        documents, rows = read_shard(path), read_texts(path)
    except (OSError, TypeError, ValueError, pa.ArrowException):
        return []
    # Blocks are cut from the text by their lengths, which would hide an edit between or after them.
    return documents if rows == [(d.id, d.source, d.text) for d in documents] else []
