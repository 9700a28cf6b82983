"""Turn each page upright, and gather its words into unbroken pieces of lines."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import compress
from typing import TypeVar

import numpy as np
import pypdfium2 as pdfium

from wellread.readers.pdf.glyphs import DROPPED, Floats, Glyphs, Indices
from wellread.readers.pdf.layout import Box, Line, Page, View
from wellread.readers.pdf.legibility import is_garbled
from wellread.readers.pdf.opening import Source

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LETTERSPACED = re.compile(r"[A-Z](?<!\S.)(?: [A-Z]+){3,}\b")
_Coordinate = TypeVar("_Coordinate", float, Floats)
# Its first, last and most typical character, that one's direction, size and baseline, and its box.
_Span = tuple[int, int, int, int, float, float, float, float, float, float]


def read_pages(source: Source, numbers: range) -> Iterator[Page]:
    with pdfium.PdfDocument(source) as pdf:
        for number in numbers:
            try:
                with closing(pdf[number - 1]) as page:
                    found = _read_page(page, number)
            except pdfium.PdfiumError:  # one broken page should not cost the others
                found = Page(number, 0, 0, [])
            yield found


class _Frame:
    """Maps a page's own coordinates to those of `layout`."""

    def __init__(self, bbox: tuple[float, float, float, float], view: View) -> None:
        self.view, self._left, self._top = view, 0.0, 0.0
        (x0, y0), (x1, y1) = self.point(bbox[0], bbox[1]), self.point(bbox[2], bbox[3])
        self._left, self._top = min(x0, x1), min(y0, y1)
        self.width, self.height = abs(x1 - x0), abs(y1 - y0)

    def point(self, x: _Coordinate, y: _Coordinate) -> tuple[_Coordinate, _Coordinate]:
        for _ in range(self.view.turns):
            x, y = y, -x
        return (-x if self.view.mirrored else x) - self._left, -y - self._top

    def boxes(self, firsts: Floats, lasts: Floats) -> Floats:
        """(4, words): left, top, right and bottom, from each word's first and last character."""
        corners = np.empty((8, len(firsts)))  # x and y by turns
        corners[:4], corners[4:] = firsts.T, lasts.T
        x, y = self.point(corners[0::2], corners[1::2])
        return np.array((x.min(0), y.min(0), x.max(0), y.max(0)))


def _read_page(page: pdfium.PdfPage, number: int) -> Page:
    text_page = page.get_textpage()  # closed with its page
    if text_page.count_chars() <= 0 or not len((glyphs := Glyphs(text_page)).firsts):
        return Page(number, 0, 0, [])
    if glyphs.unmapped() and is_garbled(glyphs.text):
        return Page(number, 0, 0, [], garbled=True)
    firsts, lasts = _word_ends(glyphs)
    turns, sample = glyphs.usual_turns(), glyphs.text[::7].replace(" ", "")
    mirrored = len(_RIGHT_TO_LEFT.findall(sample)) > len(sample) / 2
    if mirrored:
        glyphs.mend_lam_alef()
    downwards = turns == 0 and _runs_downwards(firsts, lasts)
    frame = _Frame(page.get_bbox(), View(3 if downwards else turns, mirrored))
    words = frame.boxes(firsts, lasts)
    gaps = _gaps(words)
    glyphs.drop_guessed_spaces(np.append(_touching(gaps), _letterspaced(glyphs, gaps)))
    glyphs.attach_accents()
    lines, askew = _set_pieces(glyphs, words, frame, turns)
    return Page(number, frame.width, frame.height, _even_sizes(lines), askew, frame.view)


def _word_ends(glyphs: Glyphs) -> tuple[Floats, Floats]:
    """The boxes of each word's first and last character."""
    firsts, lasts = glyphs.boxes(glyphs.firsts), glyphs.boxes(glyphs.lasts)
    # pdfium misses some gaps. A word too long for its letters is really two.
    reach = np.maximum(*np.abs(lasts - firsts).T[:2])
    em = np.maximum(np.abs(firsts[:, 2] - firsts[:, 0]), np.abs(firsts[:, 3] - firsts[:, 1]))
    if len(torn := np.flatnonzero(reach > em * (glyphs.lasts - glyphs.firsts + 0.6) * 1.05)):
        glyphs.spell_out(torn)
        return glyphs.boxes(glyphs.firsts), glyphs.boxes(glyphs.lasts)
    return firsts, lasts


def _runs_downwards(firsts: Floats, lasts: Floats) -> bool:
    """Vertical Chinese and Japanese: the characters stand upright, one below another."""
    across, down = (np.abs(lasts[:, axis] - firsts[:, axis]).sum() for axis in (0, 1))
    return bool(down > 3 * across + 100)


def _gaps(words: Floats) -> Floats:
    """From each word to the next, as a share of the line's height."""
    left, top, right, bottom = words
    gaps: Floats = (left[1:] - right[:-1]) / np.maximum(bottom - top, 0.1)[1:]
    return gaps


def _touching(gaps: Floats) -> Indices:
    """The words that end just where the next begins, as at a ligature or a change of font."""
    return np.flatnonzero(np.abs(gaps) < 0.06)


def _letterspaced(glyphs: Glyphs, gaps: Floats) -> Indices:
    """Where pdfium saw a space in `A B S TR AC T`: after a letter, at a gap like the others."""
    found: list[int] = []
    for match in _LETTERSPACED.finditer(glyphs.text):
        first, last = np.searchsorted(glyphs.firsts, (match.start(), match.end()))
        spaces = gaps[first : last - 1]
        alone = sum(len(word) == 1 for word in match[0].split())
        if alone >= max(3, len(spaces) / 2) and len(spaces) and 0 < spaces.min() < 0.4:
            found += (first + np.flatnonzero(np.abs(spaces - spaces.min()) < 0.12)).tolist()
    return np.array(found, np.intp)


def _piece_starts(words: Floats) -> Indices:
    """The words that do not follow the one drawn before them at the distance of a space."""
    left, top, right, bottom = words
    heights = bottom - top
    height = np.minimum(heights[1:], heights[:-1])
    shared = np.minimum(bottom[1:], bottom[:-1]) - np.maximum(top[1:], top[:-1])
    gap = np.maximum(left[1:] - right[:-1], left[:-1] - right[1:])
    # A box much taller than its neighbour is a drop cap or a bracket that spans several lines.
    uneven = np.maximum(heights[1:], heights[:-1]) > 2.2 * height
    apart = (shared < 0.55 * height) | (gap > 0.65 * height) | (gap < -0.4 * height) | uneven
    return np.flatnonzero(np.concatenate(([True], apart)))


def _spans(glyphs: Glyphs, words: Floats, frame: _Frame) -> Iterator[_Span]:
    """The unbroken runs of words, except those cropped away, which no reader of the page sees."""
    starts = _piece_starts(words)
    ends = np.append(starts[1:], len(glyphs.firsts)) - 1
    left, top = np.minimum.reduceat(words[:2], starts, axis=1)
    right, bottom = np.maximum.reduceat(words[2:], starts, axis=1)
    # The third letter of the longest word is seldom a symbol or a superscript.
    lengths = glyphs.lasts - glyphs.firsts
    thirds = glyphs.firsts + np.minimum(lengths, 2)
    ranked = (lengths + 100 * glyphs.typicality(thirds)) * len(glyphs.text) + thirds
    probes = np.maximum.reduceat(ranked, starts) % len(glyphs.text)
    seen = (right >= 0) & (left <= frame.width) & (bottom >= 0) & (top <= frame.height)
    sizes, turns = glyphs.settings(probes)
    # A Type 3 font may be drawn to any scale.
    sizes = np.where(sizes < (bottom - top) / 6, (bottom - top).round(1), sizes).clip(0.1)
    _, bases = frame.point(*glyphs.origins(probes))
    characters = glyphs.firsts[starts], glyphs.lasts[ends], probes
    fields = *characters, turns, sizes, bases, left, top, right, bottom
    return compress(zip(*(field.tolist() for field in fields), strict=True), seen.tolist())


def _set_pieces(
    glyphs: Glyphs, words: Floats, frame: _Frame, turns: int
) -> tuple[list[Line], list[tuple[str, Box]]]:
    """The pieces that lie the page's way, and the runs of text that do not."""
    pieces: list[Line] = []
    askew: dict[int, list[tuple[str, Box]]] = {}
    usual_font, spans = "", _spans(glyphs, words, frame)
    for first, last, probe, direction, size, base, left, top, right, bottom in spans:
        text = glyphs.text[first : last + 1].replace(DROPPED, "").strip()
        if not text.isprintable() or "  " in text:
            text = " ".join(text.split())
        if not text:
            continue
        if direction != turns:
            askew.setdefault(len(pieces), []).append((text, Box(left, top, right, bottom)))
            continue
        font = glyphs.font(probe)
        if font != usual_font and last - first > 2:  # then ask if the whole piece has it
            font = font if glyphs.font(first) == font == glyphs.font(last) else ""
            usual_font = font if last - first > 30 else ""
        drawn = len(pieces)
        pieces.append(Line(text, left, right, base, size, font, drawn, drawn))
    return pieces, [_run_together(run) for run in askew.values()]


def _even_sizes(pieces: list[Line]) -> list[Line]:
    """OCR guesses a size for each word, and its guesses must not pass for changes of style."""
    sizes = sorted(piece.size for piece in pieces if len(piece.text) > 8)
    if len(sizes) < 10:
        return pieces
    usual = sizes[len(sizes) // 2]
    near = {size for size in sizes if 0.75 < size / usual < 1.25}
    if len(near) < 6 or sizes.count(usual) > len(sizes) / 3:
        return pieces
    return [replace(p, size=usual) if 0.6 < p.size / usual < 1.5 else p for p in pieces]


def _run_together(run: list[tuple[str, Box]]) -> tuple[str, Box]:
    left, top, right, bottom = zip(*(box for _, box in run), strict=True)
    return " ".join(text for text, _ in run), Box(min(left), min(top), max(right), max(bottom))
