"""Documents on disk: Parquet shards with fixed names and row order."""

from collections.abc import Container, Iterable, Iterator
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
REPETITIVE = ["source", "block_kinds.list.element", "block_locations.list.element"]


def shards_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("part-*.parquet"))


def shard_file(folder: Path, number: int) -> Path:
    return folder / f"part-{number:05}.parquet"


def write_shard(path: Path, documents: Iterable[Document]) -> None:
    """Write one file, leaving out the documents that have no blocks."""
    rows = [_row(document) for document in documents if document.blocks]
    columns = [[row[column] for row in rows] for column in range(len(SCHEMA))]
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(
        pa.table(columns, schema=SCHEMA),
        path,
        compression="zstd",
        compression_level=1,
        use_dictionary=REPETITIVE,
        write_statistics=False,  # they would copy the first and last text into the footer
    )


def read_shard(path: Path) -> list[Document]:
    return [_document(*row) for row in zip(*_columns(path, SCHEMA.names), strict=True)]


def read_texts(path: Path) -> list[tuple[str, str, str]]:
    """Each document's id, source and text: much quicker than `read_shard`."""
    return list(zip(*_columns(path, ["id", "source", "text"]), strict=True))


def read_ids(path: Path) -> list[str]:
    return _columns(path, ["id"])[0]


def read_sizes(path: Path) -> list[tuple[str, str, int]]:
    """Each document's id, source and `Document.size`."""
    rows = zip(*_columns(path, ["id", "source", "text", "block_lengths"]), strict=True)
    return [
        (id, source, len(text.encode()) - len(SEPARATOR) * (len(lengths) - 1))
        for id, source, text, lengths in rows
    ]


def unpacked_bytes(path: Path) -> int:
    """A little more than the size of its text, from the footer alone."""
    footer = pq.read_metadata(path)
    groups = map(footer.row_group, range(footer.num_row_groups))
    return sum(group.total_byte_size for group in groups if group.num_rows)


def write_documents(folder: Path, documents: Iterable[Document]) -> None:
    """Write a stream of documents as numbered shards. There is always at least one."""
    batch: list[Document] = []
    characters = number = 0
    for document in documents:
        if characters >= SHARD_CHARACTERS:
            write_shard(shard_file(folder, number), batch)
            batch, characters, number = [], 0, number + 1
        batch.append(document)
        characters += sum(len(block.text) for block in document.blocks)
    write_shard(shard_file(folder, number), batch)


def read_documents(*folders: Path) -> Iterator[Document]:
    for folder in folders:
        for shard in shards_in(folder):
            yield from read_shard(shard)


def find_documents(folder: Path, ids: Container[str]) -> Iterator[Document]:
    """Those with these ids. The others' blocks are never made."""
    for shard in shards_in(folder):
        if rows := [row for row, id in enumerate(read_ids(shard)) if id in ids]:
            with pq.ParquetFile(shard) as file:
                table = file.read(SCHEMA.names, use_threads=False)
            yield from (_document(*table.slice(row, 1).to_pylist()[0].values()) for row in rows)


def _columns(path: Path, names: list[str]) -> list[list[Any]]:
    with pq.ParquetFile(path) as file:
        return [column.to_pylist() for column in file.read(names, use_threads=False).columns]


def _row(document: Document) -> tuple[object, ...]:
    texts, *details = zip(*document.blocks, strict=True)
    return document.id, document.source, document.text, list(map(len, texts)), *details


def _document(id: str, source: str, text: str, lengths: list[int], *details: list[Any]) -> Document:
    texts, start = [], 0
    for length in lengths:
        texts.append(text[start : start + length])
        start += length + len(SEPARATOR)
    return Document(id, source, tuple(map(Block, texts, *details)))
