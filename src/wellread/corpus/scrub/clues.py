"""Quick scans for the places that are worth reading.

Each pattern starts with one literal or one class of characters, which `re` can skip ahead to.
Several such scans are much quicker than one scan for their union.
"""

import re

from wellread.corpus.scrub.characters import DASHES, DOTS, INVISIBLE, OTHER_DIGITS, UNDECODED
from wellread.corpus.scrub.figures import DOI, YEAR

Clue = tuple[int, int]

_AFTER_AT = (
    rf"(?: ?[\])}}>*_]|[-\s]\s*+[\w{DASHES}{INVISIBLE}][-\w{DASHES}{INVISIBLE}]*+"
    r"(?:\.\s*[a-z]|\.[A-Z]|\W+(?i:dot)))"
)
_ATS = [
    # WikiText writes every hyphen as @-@.
    *(re.compile(rf"{sign}(?<!@[-.,]@)(?![-.,])") for sign in "@＠﹫"),
    *(re.compile(rf"{word}(?<![^\W_]..){_AFTER_AT}") for word in ("at", "A[Tt]")),
    *map(re.compile, ["%40", "&#64;", r"ät ?[\])]"]),
]

_GAP = rf"[-./()\s（）．／{UNDECODED}{DASHES}{DOTS}{INVISIBLE}]"
_DIGITS = re.compile(
    rf"[0-9{OTHER_DIGITS}]"
    rf"(?:(?<=\b1){DOI[1:]}|(?:{_GAP}{{0,12}}+\d){{5,}}+|(?:\.\s*\d+){{3}})"
)
# Most long figures in scholarly text: DOIs, decimals, and ranges of pages, years or decimals.
_DECIMAL = r"(?!\d{3,4}\.\d{4}\b)\d{1,6}\.\d{1,6}"
ORDINARY = re.compile(
    rf"\d{{1,2}}\.\d{{1,6}}(?:[ ()/\-{DASHES}]+\d{{1,2}}\.\d{{1,6}})+(?<!\d\d\.\d\d)|{_DECIMAL}"
    rf"|\d{{3}}–\d{{3}}|{YEAR}[\-{DASHES}](?:{YEAR}|\d\d)|{DOI}"
)

_COLONS = re.compile(r":(?:(?:\s*[0-9A-Fa-f]{1,4}:){2}|:(?:(?<=[0-9A-Fa-f]{2}::)|(?i:ffff)))")


def email_clues(text: str) -> list[Clue]:
    return sorted([match.span() for pattern in _ATS for match in pattern.finditer(text)])


def number_clues(text: str) -> list[Clue]:
    return [run.span() for run in _DIGITS.finditer(text) if not ORDINARY.fullmatch(run[0])]


def ipv6_clues(text: str) -> list[Clue]:
    return [match.span() for match in _COLONS.finditer(text)]
