"""What can be counted in samples alone."""

from collections.abc import Sequence
from statistics import fmean

import regex

WINDOW = 12  # characters

# Letters, with any apostrophes inside. In a script without spaces, each character.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTERS = rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+"
WORD = regex.compile(rf"(?V1)\b{LETTERS}(?:['’]{LETTERS})*(?!\d)|[\p{{L}}&&[{UNSPACED}]]")


def whole_words(text: str) -> list[str]:
    """A sample starts and ends anywhere, so a word at either edge may be half of one."""
    return [word[0] for word in WORD.finditer(text) if word.start() and word.end() < len(text)]


def loops(texts: Sequence[str]) -> dict[str, float]:
    """Each is counted within a sample and then averaged, so more samples do not move it."""
    windows = ([text[at : at + WINDOW] for at in range(len(text) - WINDOW + 1)] for text in texts)
    words = (whole_words(text.lower()) for text in texts)
    return {
        "repeated_windows": fmean(1 - _distinct(each) for each in windows),
        "distinct_words": fmean(map(_distinct, words)),
    }


def _distinct(items: list[str]) -> float:
    return len(set(items)) / len(items) if items else 1
