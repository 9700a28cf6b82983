"""JSON: a record on each line, or one list of records."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from wellread.readers import limits
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.records.exports import OTHER_PEOPLE
from wellread.readers.records.rows import Row, columns, records
from wellread.readers.unpack import read_lines, read_text


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    """Either suffix is used for either layout, so the opening lines decide."""
    lines = (line for line in read_lines(path) if line.strip())
    opening = list(islice(lines, 20))
    if (
        len(opening) > 1
        and any(map(_is_object, opening))
        and not opening[0].rstrip().endswith(("[", ","))
    ):
        yield from records(map(_line, chain(opening, lines)), params)
    elif opening:
        yield from records(map(_row, _listed(parse(read_text(path)), params)), params)


def _is_object(line: str) -> bool:
    return line.startswith("{") and line.rstrip().endswith("}")


def parse(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(f"it is not valid JSON at line {error.lineno}; mend that line") from None
    except RecursionError:
        raise limits.too_deep() from None


def _line(line: str) -> Row | None:
    try:
        return _row(parse(line.rstrip().removesuffix(",")))
    except (Unreadable, ValueError):  # Python refuses a number of thousands of digits
        return None


def _row(value: object) -> Row | None:
    if isinstance(value, str):
        return {"text": value}
    return value if isinstance(value, dict) else None


def _listed(value: object, params: ReadParams) -> list[object]:
    """The records: the list itself, the one list that an object wraps, or a lone object."""
    if isinstance(value, dict) and not columns(tuple(value), params.text_column):
        if "participants" in value:
            raise Unreadable(OTHER_PEOPLE)
        lists = [item for item in value.values() if isinstance(item, list) and item]
        if len(lists) == 1 and isinstance(lists[0][0], dict):
            return lists[0]
    return value if isinstance(value, list) else [value]
