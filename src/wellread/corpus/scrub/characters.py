"""The many ways to type one character, reduced to the plain one."""

import re
import unicodedata
from functools import cache

from wellread.corpus.scrub.spans import Edited

# Each is the inside of a character class.
INVISIBLE = r"\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
SPACES = r"\xa0\u2000-\u200a\u202f\u205f\u3000"
DASHES = r"\u2010-\u2015\u2212\ufe58\ufe63\uff0d"
DOTS = r"\xb7\u2022\u2027\u30fb"  # raised ones, as on a business card
APOSTROPHES = r"\u2018\u2019\u02bb\u02bc\u2032\xb4"
# Arabic, Persian, Devanagari, Bengali, Thai and full-width. Quicker to scan for than \d.
OTHER_DIGITS = r"\u0660-\u0669\u06f0-\u06f9\u0966-\u096f\u09e6-\u09ef\u0e50-\u0e59\uff10-\uff19"
FULL_WIDTH = r"\uff01-\uff5e\ufe6b"
# Bytes that are not UTF-8, as `surrogateescape` carries them. They are read as Windows-1252.
UNDECODED = r"\udc80-\udcff"

# Scripts that put no space between words, or (Korean) none between a name and its particle.
# Only the regex package knows these names.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

_ODD = re.compile(
    f"[{UNDECODED}{INVISIBLE}{SPACES}{DASHES}{APOSTROPHES}{OTHER_DIGITS}{FULL_WIDTH}{DOTS}]"
    r"(?<![^\W\d]—)(?!(?<=—)[^\W\d])"  # Beside a word, an em dash is no hyphen.
    rf"(?<!\D[{DOTS}])(?!(?<=[{DOTS}])\D)"  # Only between digits is a raised dot a full stop.
)
_SHOWN_HYPHEN = re.compile(r"\xad(?= ?\r?\n)")  # A soft hyphen at the end of a line.
_STANDS_FOR = [
    (re.compile(f"[{members}]"), plain)
    for members, plain in [
        (INVISIBLE, ""),
        (SPACES, " "),
        (DASHES, "-"),
        (DOTS, "."),
        (APOSTROPHES, "'"),
    ]
]


def plainly(text: str) -> Edited:
    """The text with ASCII digits, spaces and punctuation, and nothing invisible."""
    text = _SHOWN_HYPHEN.sub("-", text)
    return Edited(text, [(*odd.span(), _plain(odd[0])) for odd in _ODD.finditer(text)])


@cache
def _plain(character: str) -> str:
    if "\udc80" <= character <= "\udcff":
        character = character.encode(errors="surrogateescape").decode("cp1252", "replace")
    for members, plain in _STANDS_FOR:
        if members.match(character):
            return plain
    if character.isdecimal():
        return str(int(character))
    return unicodedata.normalize("NFKC", character)[:1]
