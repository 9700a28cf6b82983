"""Text as hashed words, and as hashed runs of words ("shingles").

Case, accents, ligatures, punctuation and spacing leave no trace, so that one text gives the same
hashes whatever format it came in. All of it is array arithmetic modulo 2**64, with no loop over
words.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]

BASE = 0x9E3779B97F4A7C15  # odd, so that its powers have inverses
CHUNK = 1 << 16  # characters at a time: the arrays stay in the processor's cache

# What a character does to words. Scripts without spaces have no words to find, so every other
# letter of their alphabets opens one, wherever it stands. The pieces are about as long as words.
UNKNOWN, SILENT, GAP, LETTER, OPENER, FOLLOWER = range(6)

SILENT_CHARACTER = regex.compile(r"(?!\u200b)['‘’ʼ`´\p{Cf}\p{Variation_Selector}\u0300-\u036f]")
NOT_SPELLING = regex.compile(r"[^\p{L}\p{N}\p{M}]|[\u0300-\u036f]")
IDEOGRAPH = regex.compile(r"[\p{Han}\p{Yi}]")
# Kana, and the scripts that need a dictionary to break a line: Thai, Lao, Khmer, Burmese...
UNSPACED = regex.compile(r"[\p{scx=Hiragana}\p{scx=Katakana}\p{Line_Break=Complex_Context}]")

# By code point, filled in as characters turn up: the role, and the spelling's hash and length.
_roles = np.zeros(0x110000, np.uint8)
_values = np.zeros(0x110000, np.uint64)
_lengths = np.zeros(0x110000, np.uint8)


class Words(NamedTuple):
    hashes: Hashes
    starts: NDArray[np.int32]  # in characters


def shingles(text: str, words: int = 8) -> Hashes:
    """The hash of each run of `words` words, in order. A shorter text has none."""
    return runs_of(words_in(text).hashes, words)


def words_in(text: str) -> Words:
    return Words(*map(np.concatenate, zip(*_chunks(text), strict=True)))


def runs_of(hashes: Hashes, words: int) -> Hashes:
    count = max(0, len(hashes) - words + 1)
    runs = hashes[:count].copy()
    for offset in range(1, words):
        runs *= np.uint64(BASE)
        runs += hashes[offset : offset + count]
    return runs


def _chunks(text: str) -> Iterator[Words]:
    offset = 0
    while True:
        hashes, starts = _words(text[offset : offset + CHUNK])
        starts += offset
        if offset + CHUNK >= len(text):
            yield Words(hashes, starts)
            return
        # The last word may go on, so the next chunk begins with it.
        again = len(starts) > 0 and starts[-1] > offset
        yield Words(hashes[:-1], starts[:-1]) if again else Words(hashes, starts)
        offset = int(starts[-1]) if again else offset + CHUNK


def _words(text: str) -> Words:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)
    starts = _word_starts(_roles_of(codes))
    lengths = _lengths.take(codes)
    places = np.cumsum(lengths, dtype=np.intp) - lengths
    powers, inverses = _powers(int(places[-1]).bit_length() if text else 0)
    # A polynomial in the word's letters, which is the same for "ﬁ" as for "fi".
    sums = np.add.reduceat(_values.take(codes) * powers.take(places), starts)
    return Words(_mix(sums * inverses.take(places.take(starts))), starts.astype(np.int32))


def _word_starts(roles: NDArray[np.uint8]) -> NDArray[np.intp]:
    heard = roles != SILENT
    roles = roles[heard]
    opens = roles == LETTER
    opens[1:] &= roles[:-1] != LETTER
    opens |= roles == OPENER
    heard[heard.copy()] = opens
    return np.flatnonzero(heard)


def _roles_of(codes: NDArray[np.intp]) -> NDArray[np.uint8]:
    roles = _roles.take(codes)
    if roles.all():
        return roles
    for code in set(codes[roles == UNKNOWN].tolist()):
        role, spelling = _describe(chr(code))
        _values[code] = sum(ord(letter) * BASE**i for i, letter in enumerate(spelling)) % 2**64
        _lengths[code], _roles[code] = len(spelling), role
    return _roles.take(codes)


def _describe(character: str) -> tuple[int, str]:
    """A character's role, and the plain letters that it stands for."""
    if SILENT_CHARACTER.match(character):
        return SILENT, ""
    spelling = NOT_SPELLING.sub("", unicodedata.normalize("NFKD", character).casefold())
    if not spelling:
        return GAP, ""
    if IDEOGRAPH.match(spelling):
        return OPENER, spelling
    if UNSPACED.match(spelling):
        opens = spelling[0].isalpha() and ord(spelling[0]) % 2 == 0
        return OPENER if opens else FOLLOWER, spelling
    return LETTER, spelling


@cache
def _powers(bits: int) -> tuple[Hashes, Hashes]:
    powers, inverses = (np.full(1 << bits, pow(BASE, sign, 2**64), np.uint64) for sign in (1, -1))
    return powers.cumprod(), inverses.cumprod()


def _mix(hashes: Hashes) -> Hashes:
    """Spread every bit over the whole hash, so that sums of word hashes do not collide."""
    for _ in range(2):
        hashes ^= hashes >> np.uint64(32)
        hashes *= np.uint64(BASE)
    return hashes ^ (hashes >> np.uint64(29))
