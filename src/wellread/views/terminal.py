"""The terminal. Markup is off, so brackets in a user's text stay text."""

from rich.console import Console

from wellread.errors import plain

__all__ = ["console", "count", "plain", "size"]

console = Console(markup=False, emoji=False, highlight=False)


def size(bytes_: float) -> str:
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("KB", 1e3)):
        if abs(bytes_) >= scale:
            return f"{bytes_ / scale:.1f} {unit}"
    return f"{bytes_:.0f} B"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
