"""Dates as tables and exports write them."""

import datetime
import re
from contextlib import suppress
from functools import lru_cache

from dateutil import parser

_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d*)?")  # in seconds or milliseconds
_EARLY, _LATE = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)


def to_date(value: object) -> datetime.date | None:
    """The day, if only one can be meant: 01/02/2024 has none. Unix time is taken as UTC."""
    text = str(value).strip()
    with suppress(ValueError, OverflowError):
        if written := _YEAR_FIRST.match(text):
            return datetime.date(*map(int, written.groups()))
        if stamp := _UNIX_TIME.fullmatch(text):
            return datetime.datetime.fromtimestamp(int(stamp[1]), datetime.UTC).date()
        if value and len(text) < 50:
            return _agreed(text)
    return None


@lru_cache(maxsize=4096)
def _agreed(text: str) -> datetime.date | None:
    """Parse under opposite assumptions, so that whatever had to be guessed shows."""
    one = parser.parse(text, default=_EARLY, dayfirst=True, ignoretz=True).date()
    other = parser.parse(text, default=_LATE, dayfirst=False, ignoretz=True).date()
    return one if one == other else None
