"""Parquet tables with a column of text."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from wellread.readers import limits
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.records.rows import NO_TEXT_COLUMN, Row, columns, records

_BATCH_ROWS = 256


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    try:
        with path.open("rb") as file:
            yield from records(_rows(pq.ParquetFile(file, buffer_size=limits.MB), params), params)
    except pa.ArrowException as error:
        raise Unreadable("it is damaged or no Parquet file; save or download it again") from error


def _rows(table: pq.ParquetFile, params: ReadParams) -> Iterator[Row]:
    if not (found := columns(tuple(table.schema_arrow.names), params.text_column)):
        raise Unreadable(NO_TEXT_COLUMN)
    size = 0
    for batch in table.iter_batches(_BATCH_ROWS, columns=list(filter(None, found))):
        size += batch.nbytes
        limits.check_unpacked(size, limits.MAX_STREAMED)
        # As text, since Python's dates cannot hold the nanoseconds that pandas writes.
        kinds = [
            (f.name, pa.string() if pa.types.is_temporal(f.type) else f.type) for f in batch.schema
        ]
        yield from batch.cast(pa.schema(kinds)).to_pylist()
