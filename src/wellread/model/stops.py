"""Stop strings: where a piece of writing is complete.

White space that comes first never counts, so a stop of " " gives one word, and "\\n" one line.
"""

import re
from collections.abc import Sequence
from string import whitespace


def unescaped(stop: str) -> str:
    """A shell, and YAML in single quotes, hand over a line break as a backslash and an n."""
    return stop.replace("\\n", "\n").replace("\\t", "\t")


def split_at_stop(text: str, stops: Sequence[str]) -> tuple[str, str]:
    """The text before the first stop, and that stop. Without one, the whole text and nothing."""
    start = len(text) - len(text.lstrip(whitespace))
    found = re.compile("|".join(map(re.escape, stops))).search(text, start) if stops else None
    return (text[: found.start()], found[0]) if found else (text, "")


class Watch:
    """One text as it is written. A stop may lie inside a token, or across several."""

    def __init__(self, stops: Sequence[str]) -> None:
        self._stops, self._tail = [stop.encode() for stop in stops], b""
        self._longest = max(map(len, self._stops), default=1)

    def is_ended_by(self, piece: bytes) -> bool:
        self._tail = self._tail[-self._longest :] + piece if self._tail else piece.lstrip()
        return any(stop in self._tail for stop in self._stops)
