"""Typed rows in Parquet files."""

import typing
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

Row = TypeVar("Row", bound=NamedTuple)

ARROW_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
BATCH_ROWS = 65_536


def write_rows(path: Path, row_type: type[Row], rows: Iterable[Row]) -> None:
    """Write named tuples, a batch at a time. Each field is a plain type or an optional one."""
    hints = typing.get_type_hints(row_type)
    types = {
        name: ARROW_TYPES[(typing.get_args(hint) or [hint])[0]] for name, hint in hints.items()
    }
    schema = pa.schema(types, metadata={"format": "1"})
    path.parent.mkdir(parents=True, exist_ok=True)
    remaining = iter(rows)
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        while batch := list(islice(remaining, BATCH_ROWS)):
            writer.write_batch(pa.record_batch(list(zip(*batch, strict=True)), schema=schema))


def read_rows(path: Path, row_type: type[Row]) -> Iterator[Row]:
    with pq.ParquetFile(path) as file:
        for batch in file.iter_batches(BATCH_ROWS, columns=row_type._fields, use_threads=False):
            columns = [column.to_pylist() for column in batch.columns]
            yield from map(row_type._make, zip(*columns, strict=True))
