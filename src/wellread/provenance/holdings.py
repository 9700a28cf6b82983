"""Which documents are inside each output, or stand behind it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wellread.corpus.holdout.pieces import SPLITS, document_of
from wellread.corpus.holdout.seal import split_file
from wellread.corpus.ingest.filelist import first_origins
from wellread.document import SEPARATOR
from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.revisions import Missing
from wellread.provenance.runs import Run, origins
from wellread.tokens.encoding import Span
from wellread.tokens.store import INDEX, Index


class Holding(NamedTuple):
    run: Run  # whose file lists name it
    source: str
    id: str  # empty where only a source's total is known
    bytes: int
    use: str


def holdings(run: Run, path: Path) -> list[Holding]:
    """An output that is not in the table, such as a score, rests on the model and the test."""
    find = next((find for folder, find in FINDERS if path.is_relative_to(folder)), _scored)
    return list(find(run, path))


def in_tokens(run: Run, path: Path, start: int, stop: int) -> list[Holding]:
    if path.parent != layout.TOKENS or path.suffix != ".bin":
        raise UserError(f"--tokens needs a file of tokens, such as {layout.TOKENS}/train.bin.")
    tokens = np.memmap(run.file(path), np.uint16, mode="r")
    if not 0 <= start < stop <= len(tokens):
        raise UserError(f"--tokens: {path} has {len(tokens):,}. Give a range in 0:{len(tokens)}.")
    sizes = np.array(Index.model_validate_json(run.read(layout.TOKENS / INDEX)).piece_bytes)
    use = _use(path.stem)
    return [
        Holding(run, source, document_of(id), int(sizes[part].sum()), use)
        for source, id, first, end in run.rows(layout.ENCODE_LEDGER / f"{path.stem}.parquet", Span)
        if len(part := tokens[max(start, first) : min(stop, end)])
    ]


def _listed(run: Run, path: Path) -> Iterator[Holding]:
    """What a file list or a ledger tells of: a source's documents, as they were read."""
    named = {*path.parts[2:], path.stem.removeprefix("ingest-")}
    for source in [name for name in run.sources if name in named] or run.sources:
        for id, origin in first_origins(origins(run, source)).items():
            yield Holding(run, source, id, origin.size, "described")


def _of_ledger(run: Run, path: Path) -> Iterator[Holding]:
    return _listed(run, Path("data", *path.parts[2:]))  # a source may be called "clean"


def _in_shards(run: Run, path: Path, use: str = "held") -> Iterator[Holding]:
    for shard in run.files(path).values():
        with pq.ParquetFile(shard) as file:
            source, id, text, blocks = file.read(["source", "id", "text", "block_lengths"]).columns
        columns = source, id, pc.binary_length(text), pc.list_value_length(blocks)
        for name, piece, size, count in zip(*(c.to_pylist() for c in columns), strict=True):
            yield Holding(run, name, document_of(piece), size - len(SEPARATOR) * (count - 1), use)


def _corpus(run: Run, path: Path = layout.CORPUS) -> Iterator[Holding]:
    try:
        yield from _in_shards(run, path, "training")
    except Missing:
        if path != layout.CORPUS:
            raise
        for source, counts in run.json(layout.CORPUS_METRICS)["sources"].items():
            yield Holding(run, source, "", counts["dedup"]["bytes"], "training")


def _split(run: Run, path: Path) -> Iterator[Holding]:
    """One split, where the file is named after it, or else all that the folder has."""
    splits = SPLITS if path in (layout.HOLDOUT, layout.SEAL) else ("train", *SPLITS)
    for split in [path.stem] if path.stem in splits else splits:
        if split == "train":
            yield from _corpus(run)
        else:
            yield from _in_shards(run, split_file(layout.HOLDOUT, split), split)


def _bases(run: Run, path: Path) -> Iterator[Holding]:
    if path.is_relative_to(layout.BASE_TOKENIZER) or not run.bases():
        yield from _borrowed_tokenizer(run)
        return
    for base in run.bases():
        yield from (each._replace(use=f"training of round {base.name}") for each in _corpus(base))


def _borrowed_tokenizer(run: Run) -> list[Holding]:
    pinned = run.snapshot("base")[1].get("tokenizer")
    lenders = run.bases() or ([Run(pinned["round"], pinned["commit"])] if pinned else [])
    return list(_tokenizer(lenders[0], layout.TOKENIZER)) if lenders else []


def _tokenizer(run: Run, path: Path) -> Iterator[Holding]:
    own = (each._replace(use=f"tokenizer of {run.name}") for each in _corpus(run))
    yield from _borrowed_tokenizer(run) or own


def _model(run: Run, path: Path) -> Iterator[Holding]:
    yield from _corpus(run)
    if run.bases():
        yield from _bases(run, layout.BASE)


def _scored(run: Run, path: Path) -> Iterator[Holding]:
    yield from _model(run, path)
    yield from _split(run, layout.HOLDOUT)


def _use(split: str) -> str:
    return "training" if split == "train" else split


# The first folder that holds a path decides.
FINDERS: tuple[tuple[Path, Callable[[Run, Path], Iterator[Holding]]], ...] = (
    (layout.SCAN, _listed),
    (layout.FILES, _listed),
    (layout.CORPUS_METRICS, _listed),
    (layout.CLEAN_LEDGER, _of_ledger),
    (layout.SCRUB_LEDGER, _of_ledger),
    (layout.DEDUP_LEDGER, _of_ledger),
    (layout.INGEST, _in_shards),
    (layout.CLEAN, _in_shards),
    (layout.SCRUB, _in_shards),
    (layout.CORPUS, _corpus),
    (layout.HOLDOUT, _split),
    (layout.SEAL, _split),
    (layout.TOKENS, _split),
    (layout.ENCODE_LEDGER, _split),
    (layout.BASE, _bases),
    (layout.TOKENIZER, _tokenizer),
    (layout.MODELS, _model),
)
