"""Text as the index holds it: words and punctuation marks, each followed by one space.

So spacing and line breaks never matter, and a match is made of whole words.
"""

import re
from collections import Counter
from collections.abc import Sequence

# In scripts without spaces (Thai to Burmese, Khmer, kana, Han), each character is a word.
UNSPACED = r"\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff"
LETTERS = rf"[^\W{UNSPACED}]"
# Vowel signs and accents, which `\w` leaves out: Latin, Hebrew, Arabic, then the Indic scripts.
MARKS = r"[\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff]"
WORD = re.compile(rf"{LETTERS}++(?:{MARKS}++{LETTERS}*+)*+|\S")

# Word curls the quotes that a keyboard types straight.
QUOTES = {"‘": "'", "’": "'", "“": '"', "”": '"'}


def without_marks(text: str) -> list[str]:
    """Only the words and numbers."""
    return [word for word in WORD.findall(text) if word[0].isalnum()]


def leading_marks(words: Sequence[str]) -> int:
    """A passage is placed at its first word, since a full stop before it may end another page."""
    return next((n for n, word in enumerate(words) if word[0].isalnum()), 0)


def words_removed(before: str, after: str) -> Counter[str]:
    return Counter(without_marks(before)) - Counter(without_marks(after))


def spaced(words: Sequence[str]) -> bytes:
    text = " ".join([*words, ""])
    for curly, straight in () if text.isascii() else QUOTES.items():
        text = text.replace(curly, straight)
    return text.encode(errors="replace")
