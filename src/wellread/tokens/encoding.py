"""The corpus and the locked text become tokens. A boundary token comes before each document."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wellread.corpus.holdout.pieces import SPLITS
from wellread.corpus.holdout.seal import split_file
from wellread.corpus.shards import read_texts, shards_in
from wellread.corpus.tables import write_rows
from wellread.disk import file_hash, write_text
from wellread.tokens.store import INDEX, Ids, Index, token_file
from wellread.tokens.tokenizer import load_tokenizer
from wellread.workers import Progress, parallel_map, silently


class Span(NamedTuple):
    """A document's tokens in its split's file, the boundary included."""

    source: str
    id: str
    start: int
    stop: int


def encode(
    corpus: Path,
    holdout: Path,
    tokenizer_folder: Path,
    folder: Path,
    ledger: Path,
    progress: Progress = silently,
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    splits = {"train": shards_in(corpus), **{s: [split_file(holdout, s)] for s in SPLITS}}
    sources: dict[str, tuple[int, int]] = {}
    for split, shards in splits.items():
        encoded = _documents(shards, tokenizer_folder, progress if split == "train" else silently)
        spans = list(_write(token_file(folder, split), encoded))
        write_rows(ledger / f"{split}.parquet", Span, spans)
        for span in spans if split == "train" else ():
            sources[span.source] = sources.get(span.source, (span.start,))[0], span.stop
    tokenizer = load_tokenizer(tokenizer_folder)
    index = Index(
        vocab_size=len(tokenizer.pieces),
        boundary=tokenizer.boundary,
        sources=sources,
        piece_bytes=list(map(len, tokenizer.pieces)),
        hashes={split: file_hash(token_file(folder, split)) for split in splits},
    )
    write_text(folder / INDEX, index.model_dump_json())


def _documents(
    shards: list[Path], tokenizer_folder: Path, progress: Progress
) -> Iterator[tuple[str, str, Ids]]:
    for done, encoded in enumerate(parallel_map(partial(_encode, tokenizer_folder), shards), 1):
        progress(done, len(shards), "shards")
        yield from encoded


def _encode(tokenizer_folder: Path, shard: Path) -> list[tuple[str, str, Ids]]:
    tokenizer, rows = load_tokenizer(tokenizer_folder), read_texts(shard)
    boundary = np.array([tokenizer.boundary], np.uint16)
    encoded = tokenizer.encode_all([text for _, _, text in rows])
    return [
        (source, id, np.concatenate([boundary, ids]))
        for (id, source, _), ids in zip(rows, encoded, strict=True)
    ]


def _write(path: Path, documents: Iterable[tuple[str, str, Ids]]) -> Iterator[Span]:
    start = 0
    with path.open("wb") as file:
        for source, id, ids in documents:
            file.write(ids.data)
            yield Span(source, id, start, start + len(ids))
            start += len(ids)
