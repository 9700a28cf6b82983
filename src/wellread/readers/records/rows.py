"""Rows of named fields to records, alike for JSON, CSV and Parquet."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.records.dates import to_date
from wellread.readers.records.exports import OTHER_PEOPLE
from wellread.readers.text import wikitext
from wellread.readers.text.unwrap import paragraphs

Row = Mapping[str, object]

NO_TEXT_COLUMN = "it has no one column of text; name the column in ingest.text_column"

_TEXT = {"content", "contents", "body", "full_text", "post", "article", "essay", "transcript"}
_DATES = ("date", "published", "published_at", "created", "created_at", "created_utc", "timestamp")
# A file of messages that was moved out of its export still has these.
_MESSAGES = {"sender_name", "sender_profile_url", "conversation_title"}


class Columns(NamedTuple):
    text: str
    date: str | None


@lru_cache(maxsize=64)
def columns(names: tuple[str, ...], chosen: str | None) -> Columns | None:
    """The text column is the chosen one, or `text`, or the only one with a name like it."""
    spelled = {_plain(name): name for name in reversed(names)}
    if not _MESSAGES.isdisjoint(spelled):
        raise Unreadable(OTHER_PEOPLE)
    likely = _TEXT.intersection(spelled)
    choices = (_plain(chosen or "text"), "text", *(likely if len(likely) == 1 else ()))
    text = next((spelled[name] for name in choices if name in spelled), None)
    date = next((spelled[name] for name in _DATES if name in spelled), None)
    return None if text is None else Columns(text, date)


def _plain(name: str) -> str:
    return "_".join(name.lower().split())


def records(rows: Iterable[Row | None], params: ReadParams) -> Iterator[Record]:
    """A record for each row with text, then notes on the rest. None is a row that is malformed."""
    unread, undated, total = _Tally("could not be read"), _Tally("had no clear date"), 0
    for total, row in enumerate(rest := iter(rows), 1):
        found = columns(tuple(row), params.text_column) if row else None
        if not row or not found or (text := _text(row[found.text])) is None:
            unread.add(total)
        elif total <= 2 and wikitext.is_wikitext(text):  # published with a row for each line
            lines = (_text(line.get(found.text)) or "" for line in rest if line)
            yield from wikitext.articles(chain([text], lines))
            return
        elif text.strip():
            written = row[found.date] if found.date else None
            if (date := to_date(written)) is None and written:
                undated.add(total)
            yield Record(paragraphs(text), f"record {total}", date)
    if total and unread.count == total:
        raise Unreadable(NO_TEXT_COLUMN)
    if notes := [tally.note(total) for tally in (unread, undated) if tally.count]:
        yield Record([], note="; ".join(notes))


def _text(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        value = "\n\n".join(value)
    if isinstance(value, str):
        return value.replace("\r\n", "\n")
    return "" if value is None else None


class _Tally:
    """Rows that share a fault."""

    def __init__(self, fault: str) -> None:
        self.fault, self.count, self.first = fault, 0, 0

    def add(self, number: int) -> None:
        self.count, self.first = self.count + 1, self.first or number

    def note(self, total: int) -> str:
        return f"{self.count} of {total} records {self.fault}, the first being record {self.first}"
