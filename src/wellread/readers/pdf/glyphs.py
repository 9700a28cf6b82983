"""Ask pdfium where a page's words are.

A call into pdfium for every character would cost as much as parsing the page. So only the first
and last character of each word is measured, and fonts are looked up a line at a time.
"""

import ctypes
import math
from collections import Counter, deque
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# pdfium writes a hyphen that ends a line as one of these, with no line break after it.
_LINE_END_HYPHENS = (0x0002, 0xFFFE)
_SPACES = (0x09, 0x0A, 0x0D, 0x20, 0xA0)

# The same function, taking plain addresses, so that it writes straight into an array.
_loose_box = ctypes.cast(
    raw.FPDFText_GetLooseCharBox,
    ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p),
)


class Setting(NamedTuple):
    """How one character is set, in the page's own coordinates."""

    x: float
    y: float
    size: float
    turns: int | None  # quarter turns anticlockwise; None for a diagonal


class Glyphs:
    """The characters of one page, in drawn order. An index into `text` is one into pdfium too."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page = page.raw
        self._matrix, self._x, self._y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        self._name = ctypes.create_string_buffer(256)
        codes = self._codes(page.count_chars())
        hyphen, space = _any_of(codes, _LINE_END_HYPHENS), _any_of(codes, _SPACES)
        codes[hyphen], codes[space] = ord("-"), ord(" ")
        self.text = codes.tobytes().decode("utf-32-le", "surrogatepass")
        # The first and last character of each word.
        self.firsts = np.flatnonzero(~space & np.concatenate(([True], (space | hyphen)[:-1])))
        self.lasts = np.flatnonzero(~space & (hyphen | np.concatenate((space[1:], [True]))))

    def _codes(self, count: int) -> NDArray[np.uint32]:
        units = (ctypes.c_ushort * (2 * count + 2))()
        if raw.FPDFText_GetText(self._page, 0, count, units) == count + 1:
            return np.frombuffer(units, np.uint16, count).astype("<u4")
        # The bulk call left out some unprintable character, which would shift every later index.
        codes = np.fromiter(map(raw.FPDFText_GetUnicode, repeat(self._page), range(count)), "<u4")
        codes[codes > 0x10FFFF] = 0xFFFD
        return codes

    def boxes(self, indices: Indices) -> Floats:
        """(n, 4): left, top, right and bottom, with y upwards."""
        boxes = np.zeros((len(indices), 4), np.float32)
        rows = range(boxes.ctypes.data, boxes.ctypes.data + boxes.nbytes, boxes.strides[0])
        page = ctypes.cast(self._page, ctypes.c_void_p)
        deque(map(_loose_box, repeat(page), indices.tolist(), rows), maxlen=0)
        return np.nan_to_num(boxes.astype(np.float64), posinf=0, neginf=0)

    def setting(self, index: int) -> Setting:
        raw.FPDFText_GetMatrix(self._page, index, self._matrix)
        raw.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        size, matrix = raw.FPDFText_GetFontSize(self._page, index), self._matrix
        a, b = matrix.a * size, matrix.b * size
        quarters = math.atan2(b, a) / (math.pi / 2)
        turns = round(quarters)
        # Many programs set every font at size 1 and scale it. Slanting must not count as scaling.
        size = abs(size * (a * matrix.d - b * matrix.c)) / (math.hypot(a, b) or 1)
        straight = abs(quarters - turns) < 0.1
        return Setting(self._x.value, self._y.value, size, turns % 4 if straight else None)

    def font(self, index: int) -> str:
        found = raw.FPDFText_GetFontInfo(self._page, index, self._name, len(self._name), None)
        return self._name.value.decode("latin-1").rpartition("+")[2] if found else ""

    def usual_turns(self) -> int:
        """The direction of most of the text, whichever way the page claims to be turned."""
        turns = Counter(self.setting(index).turns for index in self._sample())
        del turns[None]
        return max(turns, key=turns.__getitem__, default=0) or 0

    def unmapped(self) -> bool:
        """Does most of the text come from fonts that do not say which letter a glyph is?"""
        errors = [raw.FPDFText_HasUnicodeMapError(self._page, index) for index in self._sample()]
        return errors.count(1) > len(errors) / 2

    def _sample(self) -> list[int]:
        indices: list[int] = self.firsts[:: len(self.firsts) // 12 + 1].tolist()
        return indices


def _any_of(codes: NDArray[np.uint32], wanted: tuple[int, ...]) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = np.logical_or.reduce([codes == code for code in wanted])
    return found
