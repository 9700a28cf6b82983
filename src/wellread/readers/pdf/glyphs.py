"""Ask pdfium where a page's words are.

A call into pdfium for every character would cost as much as parsing the page. So only the first
and last character of each word is measured, and fonts are looked up a line at a time.
"""

import ctypes
import math
import re
from collections import Counter, deque
from ctypes import byref
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Setting(NamedTuple):
    size: float
    turns: int | None  # quarter turns anticlockwise; None for a diagonal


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
_NAME_BYTES = ctypes.c_ulong(256)

DROPPED = "\x02"  # holds a character's place in the text. pdfium never gives it for itself.


class Glyphs:
    """The characters of one page, in drawn order. An index into `text` is one into pdfium too."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._raw, self._page = page.raw, byref(page.raw.contents)
        self._matrix, self._x, self._y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        self._name = ctypes.create_string_buffer(_NAME_BYTES.value)
        codes = self._codes(page.count_chars())
        space = (
            (codes == 0x20) | (codes == 0x0A) | (codes == 0x0D) | (codes == 0x09) | (codes == 0xA0)
        )
        # pdfium writes a hyphen that ends a line as one of these, with no line break after it.
        hyphen = (codes == 0x02) | (codes == 0xFFFE)
        codes[hyphen], codes[space] = ord("-"), ord(" ")
        self.text = codes.tobytes().decode("utf-32-le", "surrogatepass")
        self.lettered = codes >= ord("A")
        # The first and last character of each word.
        self.firsts = np.flatnonzero(~space & np.concatenate(([True], (space | hyphen)[:-1])))
        self.lasts = np.flatnonzero(~space & (hyphen | np.concatenate((space[1:], [True]))))

    def _codes(self, count: int) -> NDArray[np.uint32]:
        units = np.zeros(2 * count + 2, np.uint16)
        buffer = units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort))
        if raw.FPDFText_GetText(self._raw, 0, count, buffer) == count + 1:
            return units[:count].astype("<u4")
        # The bulk call left out some unprintable character, which would shift every later index.
        codes = np.fromiter(map(_get_code, repeat(self._page), range(count)), "<u4")
        codes[codes > 0x10FFFF] = 0xFFFD
        return codes

    def boxes(self, indices: Indices) -> Floats:
        """(n, 4): left, top, right and bottom, with y upwards."""
        boxes = np.zeros((len(indices), 4), np.float32)
        memory = ctypes.c_char.from_buffer(boxes.data)
        rows = map(byref, repeat(memory), range(0, boxes.nbytes, boxes.strides[0]))
        deque(map(_get_box, repeat(self._page), indices.tolist(), rows), maxlen=0)
        boxes[~np.isfinite(boxes)] = 0
        return boxes.astype(np.float64)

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

    def mend_lam_alef(self) -> None:
        """pdfium reverses right-to-left text, and with it the two letters of this one glyph."""

        def mended(match: re.Match[str]) -> str:
            first, second = self.boxes(np.arange(*match.span()))
            return match[0][::-1] if np.allclose(first, second) else match[0]

        self.text = re.sub("[\u0622\u0623\u0625\u0627]\u0644", mended, self.text)

    def origin(self, index: int) -> tuple[float, float]:
        _get_origin(self._page, index, byref(self._x), byref(self._y))
        return self._x.value, self._y.value

    def setting(self, index: int) -> Setting:
        matrix = self._matrix
        _get_matrix(self._page, index, byref(matrix))
        return _setting(_get_size(self._page, index), matrix.a, matrix.b, matrix.c, matrix.d)

    def font(self, index: int) -> str:
        found = _get_font(self._page, index, self._name, _NAME_BYTES, None)
        return _font_name(self._name.value) if found else ""

    def usual_turns(self) -> int:
        """The direction of most of the text, whichever way the page claims to be turned."""
        turns = Counter(self.setting(index).turns for index in self._sample())
        del turns[None]
        return max(turns, key=turns.__getitem__, default=0) or 0

    def unmapped(self) -> bool:
        """Does most of the text come from fonts that do not say which letter a glyph is?"""
        errors = [raw.FPDFText_HasUnicodeMapError(self._raw, index) for index in self._sample()]
        return errors.count(1) > len(errors) / 2

    def _sample(self) -> list[int]:
        indices: list[int] = self.firsts[:: len(self.firsts) // 12 + 1].tolist()
        return indices


@lru_cache(256)
def _setting(size: float, a: float, b: float, c: float, d: float) -> Setting:
    """Many programs set every font at size 1 and scale it. Slanting must not count as scaling."""
    height = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)
    if not math.isfinite(height):
        return Setting(1, None)
    quarters = math.atan2(b * size, a * size) / (math.pi / 2)
    straight = abs(quarters - round(quarters)) < 0.1
    return Setting(max(round(height, 1), 0.1), round(quarters) % 4 if straight else None)


@lru_cache(256)
def _font_name(name: bytes) -> str:
    """Without the tag that marks a subset, which may differ from page to page."""
    return re.sub(r"^[A-Z]{6}\+", "", name.decode("latin-1"))
