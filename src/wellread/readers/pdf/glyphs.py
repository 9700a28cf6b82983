"""Ask pdfium where a page's words are.

A call into pdfium for every character would cost as much as parsing the page. So only the first
and last character of each word is measured, and fonts are looked up a line at a time.
"""

import ctypes
import re
import unicodedata
from collections import deque
from ctypes import byref
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def _unchecked(function: Any, returns: Any = ctypes.c_int) -> Any:
    """The same C function without ctypes' checks of its arguments, which cost more than it does."""
    unchecked = ctypes.cast(function, ctypes.PYFUNCTYPE(returns))
    unchecked.argtypes = None  # type: ignore[assignment]
    return unchecked


_get_box = _unchecked(raw.FPDFText_GetLooseCharBox)
_get_code = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
_get_font = _unchecked(raw.FPDFText_GetFontInfo)
_get_matrix = _unchecked(raw.FPDFText_GetMatrix)
_get_origin = _unchecked(raw.FPDFText_GetCharOrigin)
_get_size = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_is_unmapped = _unchecked(raw.FPDFText_HasUnicodeMapError)
_exhaust = deque[object](maxlen=0).extend
_NAME_BYTES = ctypes.c_ulong(256)

DIAGONAL = 4
DROPPED = "\x02"  # holds a character's place in the text. pdfium never gives it for itself.

# pdfium writes a hyphen that ends a line as U+0002 or U+FFFE, with no line break after it.
_MEANT = dict.fromkeys("\t\r\n\xa0", " ") | dict.fromkeys("\x02\ufffe", "-")
_SPACE, _HYPHEN, _CONTROL, _SIGN, _LETTER, _SMALL_LETTER = range(6)
_ROLES = np.full(0x10000, _LETTER, np.uint8)  # by code
_ROLES[: ord("A")], _ROLES[: ord(" ")] = _SIGN, _CONTROL
_ROLES[ord("a") : ord("z") + 1] = _SMALL_LETTER
_ROLES[list(b" \t\r\n\xa0")], _ROLES[[0x02, 0xFFFE]] = _SPACE, _HYPHEN

# Old TeX fonts do not say what a ligature is, but keep them in fixed slots: OT1's, then T1's.
_TEX_LIGATURES = dict(zip("\x0b\x0c\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬃﬄﬀﬁﬂﬃﬄ", strict=True))
_TEX_LIGATURE = re.compile(f"[{''.join(_TEX_LIGATURES)}](?:(?=[a-z]{{2}})|(?<=[a-z].))")
# TeX also draws an accent as a character of its own, before or after the letter under it.
_ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˚¸", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u0327", strict=True)
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")


class Glyphs:
    """The characters of one page, in drawn order. An index into `text` is one into pdfium too."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._raw, self._page = page.raw, byref(page.raw.contents)
        self._name = ctypes.create_string_buffer(_NAME_BYTES.value)
        codes = self._codes(page.count_chars())
        self._roles = roles = _ROLES.take(codes, mode="clip")
        self.text = codes.tobytes().decode("utf-32-le", "surrogatepass")
        for stored, meant in _MEANT.items():
            self.text = self.text.replace(stored, meant)
        if (roles == _CONTROL).any():
            self.text = _TEX_LIGATURE.sub(lambda code: _TEX_LIGATURES[code[0]], self.text)
        # The first and last character of each word.
        inked, parting = roles != _SPACE, roles <= _HYPHEN
        self.firsts = np.flatnonzero(inked & np.append(True, parting[:-1]))
        self.lasts = np.flatnonzero(inked & (parting | np.append(~inked[1:], True)))

    def typicality(self, indices: Indices) -> Indices:
        """How well each character stands for its line: small capitals and digits may be smaller."""
        return self._roles[indices].clip(_SIGN).astype(np.intp)

    def _codes(self, count: int) -> NDArray[np.uint32]:
        units = np.zeros(2 * count + 2, np.uint16)
        buffer = ctypes.c_ushort.from_buffer(units.data)
        if raw.FPDFText_GetText(self._raw, 0, count, buffer) == count + 1:
            return units[:count].astype("<u4")
        # The bulk call left out some unprintable character, which would shift every later index.
        codes = np.fromiter(map(_get_code, repeat(self._page), range(count)), "<u4")
        codes[codes > 0x10FFFF] = 0xFFFD
        return codes

    def boxes(self, indices: Indices) -> Floats:
        """(n, 4): left, top, right and bottom, with y upwards."""
        return self._ask(_get_box, indices)

    def _ask(self, function: Any, indices: Indices) -> Floats:
        """(n, 4): the first floats that `function` writes for each character. C runs the loop."""
        memory, rows = _scratch(len(indices).bit_length())
        answers = memory.view(np.float32)[: len(indices), :4]
        answers[:] = 0
        _exhaust(map(function, repeat(self._page), indices.tolist(), rows))
        return _finite(answers)

    def spell_out(self, words: Indices) -> None:
        """Make each character of these words a word of its own."""
        letters = np.concatenate([np.arange(self.firsts[w], self.lasts[w] + 1) for w in words])
        self.firsts, self.lasts = np.union1d(self.firsts, letters), np.union1d(self.lasts, letters)

    def drop_guessed_spaces(self, words: Indices) -> None:
        """Take back the space that pdfium guessed after each of these words, if it was a guess."""
        if not len(words):
            return
        chars = list(self.text)
        for last, first in zip(
            self.lasts[words].tolist(), self.firsts[words + 1].tolist(), strict=True
        ):
            # An italic f leans over the space after it.
            if chars[last] != "f" and raw.FPDFText_IsGenerated(self._raw, last + 1) == 1:
                chars[last + 1 : first] = DROPPED * (first - last - 1)
        self.text = "".join(chars)

    def attach_accents(self) -> None:
        """Put each loose accent on the neighbouring letter that it stands over, if there is one."""
        if not (accents := [match.start() for match in _ACCENT.finditer(self.text)]):
            return
        chars = list(self.text)
        for at in accents:
            for letter in self._under(at):
                plain = chars[letter].replace("ı", "i")
                accented = unicodedata.normalize("NFC", plain + _ACCENTS[self.text[at]])
                if len(accented) == 1:
                    start, end = min(at, letter), max(at, letter) + 1
                    chars[start:end] = DROPPED * (end - start)
                    chars[letter] = accented
                    break
        self.text = "".join(chars)

    def _under(self, accent: int) -> list[int]:
        """The letters on either side whose boxes hold its middle, past any space between."""
        before, after = self.text[max(accent - 3, 0) : accent], self.text[accent + 1 : accent + 4]
        sides = (
            accent + 1 + len(after) - len(after.lstrip()),
            accent - 1 - len(before) + len(before.rstrip()),
        )
        letters = [at for at in sides if 0 <= at < len(self.text)]
        mark, *boxes = self.boxes(np.array([accent, *letters]))
        x, y = (mark[:2] + mark[2:]) / 2
        return [
            at for at, b in zip(letters, boxes, strict=True) if b[0] < x < b[2] and b[3] < y < b[1]
        ]

    def mend_lam_alef(self) -> None:
        """pdfium reverses right-to-left text, and with it the two letters of this one glyph."""

        def mended(match: re.Match[str]) -> str:
            first, second = self.boxes(np.arange(*match.span()))
            return match[0][::-1] if np.allclose(first, second) else match[0]

        self.text = re.sub("[\u0622\u0623\u0625\u0627]\u0644", mended, self.text)

    def origins(self, indices: Indices) -> tuple[Floats, Floats]:
        """Where each character stands on its baseline."""
        count = len(indices)
        memory, rows = _scratch((2 * count).bit_length())
        xs, ys = rows[:count], rows[count : 2 * count]
        _exhaust(map(_get_origin, repeat(self._page), indices.tolist(), xs, ys))
        both = _finite(memory.view(np.float64)[: 2 * count, 0])
        return both[:count], both[count:]

    def settings(self, indices: Indices) -> tuple[Floats, Indices]:
        """Each one's size, and its direction in quarter turns anticlockwise or else `DIAGONAL`.

        Many programs set every font at size 1 and scale it. Slanting must not count as scaling.
        """
        nominal = _finite(list(map(_get_size, repeat(self._page), indices.tolist())))
        a, b, c, d = self._ask(_get_matrix, indices).T
        sizes = np.abs(nominal * (a * d - b * c)) / np.maximum(np.hypot(a, b), 1e-9)
        quarters = np.arctan2(b * nominal, a * nominal) / (np.pi / 2)
        turns = quarters.round().astype(np.intp)
        return sizes.round(1), np.where(np.abs(quarters - turns) < 0.1, turns % 4, DIAGONAL)

    def font(self, index: int) -> str:
        found = _get_font(self._page, index, self._name, _NAME_BYTES, None)
        return _font_name(self._name.value) if found else ""

    def usual_turns(self) -> int:
        """The direction of most of the text, whichever way the page claims to be turned."""
        _, turns = self.settings(self._sample())
        return int(np.bincount(turns, minlength=DIAGONAL)[:DIAGONAL].argmax())

    def unmapped(self) -> bool:
        """Does most of the text come from fonts that do not say which letter a glyph is?"""
        errors = list(map(_is_unmapped, repeat(self._page), self._sample().tolist()))
        return errors.count(1) > len(errors) / 2

    def _sample(self) -> Indices:
        return self.firsts[:: len(self.firsts) // 12 + 1]


def _finite(values: ArrayLike) -> Floats:
    """A copy with 0 for each infinity or NaN, which a corrupt page can give."""
    copy = np.array(values, np.float64)
    copy[~np.isfinite(copy)] = 0
    return copy


@lru_cache(16)
def _scratch(bits: int) -> tuple[NDArray[np.uint8], list[Any]]:
    """Rows for pdfium to write in, and a pointer to each, which costs as much as a call to make."""
    memory = np.zeros((1 << bits, ctypes.sizeof(raw.FS_MATRIX)), np.uint8)
    start = ctypes.c_char.from_buffer(memory.data)
    return memory, [byref(start, at) for at in range(0, memory.nbytes, memory.shape[1])]


@lru_cache(256)
def _font_name(name: bytes) -> str:
    """Without the tag that marks a subset, which may differ from page to page."""
    return re.sub(r"^[A-Z]{6}\+", "", name.decode("latin-1"))
