"""Find the numbers that count the lines of a manuscript or a transcript in its margin."""

from itertools import pairwise

from wellread.readers.pdf.layout import Line, Page


def line_numbers(pages: list[Page]) -> list[list[Line]]:
    """For each page of pieces. One page of prose vouches for those of references or speeches."""
    found = [_counting(page.lines) for page in pages]
    margins = [
        numbers[-1].right
        for page, numbers in zip(pages, found, strict=True)
        if numbers and _number_prose(numbers, page.lines)
    ]
    return [
        numbers if numbers and any(abs(numbers[-1].right - x) < 8 for x in margins) else []
        for numbers in found
    ]


def _counting(pieces: list[Line]) -> list[Line]:
    """The numbers to the left of the text, if they go up in ones or in fives."""
    numbers = [piece for piece in pieces if piece.text.isdecimal() and len(piece.text) < 6]
    if len(numbers) < 4:
        return []
    if not (starts := sorted(piece.left for piece in pieces if piece.width > 12 * piece.size)):
        return []
    margin = starts[len(starts) // 5]
    outside = sorted((n for n in numbers if n.right < margin), key=lambda number: number.base)
    steps = [int(below.text) - int(above.text) for above, below in pairwise(outside)]
    return outside if max(steps.count(1), steps.count(5)) >= max(3, 0.8 * len(steps)) else []


def _number_prose(numbers: list[Line], pieces: list[Line]) -> bool:
    """A numbered list or table starts afresh at each number, but numbered lines run on."""
    numbered = {round(number.base) for number in numbers}
    beside = [p for p in pieces if round(p.base) in numbered and p.width > 12 * p.size]
    return sum(piece.text[0].islower() for piece in beside) >= 4
