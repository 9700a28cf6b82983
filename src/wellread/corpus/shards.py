"""Documents on disk: Parquet shards with fixed names and row order."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from wellread.document import SEPARATOR, Block, Document

SHARD_CHARACTERS = 4_000_000

# The text is stored once. A block is its length in characters and what is known about it.
SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "source": pa.string(),
        "text": pa.string(),
        "block_lengths": pa.list_(pa.int32()),
        "block_kinds": pa.list_(pa.string()),
        "block_locations": pa.list_(pa.string()),
        "block_numbers": pa.list_(pa.int32()),
    },
    metadata={"format": "1"},
)


def shards_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("part-*.parquet"))


def write_shard(path: Path, documents: Iterable[Document]) -> None:
    """Write one file, leaving out the documents that have no blocks."""
    rows = [_row(document) for document in documents if document.blocks]
    columns = [[row[column] for row in rows] for column in range(len(SCHEMA))]
    path.parent.mkdir(parents=True, exist_ok=True)
    # Statistics would copy the first and last text into the footer.
    table = pa.table(columns, schema=SCHEMA)
    pq.write_table(table, path, compression="zstd", compression_level=1, write_statistics=False)


def read_shard(path: Path) -> list[Document]:
    return [_document(*row) for row in zip(*_columns(path, SCHEMA.names), strict=True)]


def read_texts(path: Path) -> list[tuple[str, str, str]]:
    """Each document's id, source and text: much quicker than `read_shard`."""
    return list(zip(*_columns(path, ["id", "source", "text"]), strict=True))


def count_documents(path: Path) -> int:
    return int(pq.read_metadata(path).num_rows)


def write_documents(folder: Path, documents: Iterable[Document]) -> None:
    """Write a stream of documents as numbered shards. There is always at least one."""
    batch: list[Document] = []
    characters = number = 0
    for document in documents:
        if characters >= SHARD_CHARACTERS:
            write_shard(folder / f"part-{number:05}.parquet", batch)
            batch, characters, number = [], 0, number + 1
        batch.append(document)
        characters += sum(len(block.text) for block in document.blocks)
    write_shard(folder / f"part-{number:05}.parquet", batch)


def read_documents(*folders: Path) -> Iterator[Document]:
    for folder in folders:
        for shard in shards_in(folder):
            yield from read_shard(shard)


def _columns(path: Path, names: list[str]) -> list[list[Any]]:
    with pq.ParquetFile(path) as file:
        return [column.to_pylist() for column in file.read(names).columns]


def _row(document: Document) -> tuple[object, ...]:
    texts, *details = zip(*document.blocks, strict=True)
    return document.id, document.source, document.text, list(map(len, texts)), *details


def _document(id: str, source: str, text: str, lengths: list[int], *details: list[Any]) -> Document:
    texts, start = [], 0
    for length in lengths:
        texts.append(text[start : start + length])
        start += length + len(SEPARATOR)
    return Document(id, source, tuple(map(Block, texts, *details)))
