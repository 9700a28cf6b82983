"""The terminal. Markup is off, so brackets in a user's text stay text."""

import json
from collections.abc import Mapping

from rich.console import Console

from wellread.errors import plain

__all__ = ["console", "count", "inline", "one_line", "place", "plain", "size"]

console = Console(markup=False, emoji=False, highlight=False)


def size(bytes_: float) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("KB", 1e3)):
        if abs(bytes_) >= scale:
            return f"{bytes_ / scale:.1f} {unit}"
    return f"{bytes_:.0f} B"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_line(text: str) -> str:
    return plain(text).replace("\n", " ")


def place(source: str | None, path: str | None, location: str | None) -> str:
    """As in "essays/tides.pdf, page 3". The file part is a name that `wellread audit` takes."""
    file = "/".join(filter(None, (source, path)))
    return one_line(", ".join(filter(None, (file, location))))


def inline(setting: object) -> str:
    """A setting, or a section of them, on one line."""
    if isinstance(setting, Mapping):
        return ", ".join(f"{key} {_bare(value)}" for key, value in setting.items())
    return _bare(setting)


def _bare(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
