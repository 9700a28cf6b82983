"""Tell a text layer that spells words from one that only numbers its glyphs."""

import re
import unicodedata
from collections import Counter

_SAMPLE = 2400
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]|\(cid:\d+\)")
_FILLER = re.compile(r"\s+|[.·_=*…-](?: ?[.·_=*…-]){2,}")  # dot leaders and blanks to fill in
_LATIN_WORD = re.compile(r"[A-Za-z]{3,}")


def is_garbled(text: str) -> bool:
    """The limits are wide, so that tables, code, formulas and every real language pass."""
    if len(text) > _SAMPLE:
        step = len(text) // 20
        text = " ".join(text[at : at + _SAMPLE // 20] for at in range(0, len(text), step))
    text = _UNPRINTABLE.sub("\ufffd", text)
    ink = _FILLER.sub("", text)
    if ink.count("\ufffd") > 0.12 * len(ink) + 3:
        return True
    if len(ink) < 100:
        return False
    spelling = sum(n for char, n in Counter(ink).items() if unicodedata.category(char)[0] in "LMN")
    return spelling < 0.4 * len(ink) or _lacks_vowels(text, len(ink))


def _lacks_vowels(text: str, ink: int) -> bool:
    """Letters mapped to the wrong letters keep the look of words but not their vowels."""
    words = _LATIN_WORD.findall(unicodedata.normalize("NFD", text))
    letters = "".join(words).lower()
    if len(letters) < 0.6 * ink or len(set(words)) < 20 or len(set(letters)) < 15:
        return False
    return sum(map(letters.count, "aeiouy")) < 0.24 * len(letters)
