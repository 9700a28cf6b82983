"""A small typesetter, so that each test knows the text that its PDF was made from."""

import random
from typing import NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from wellread.readers.params import PdfParams, ReadParams
from wellread.readers.pdf.reader import read

WIDTH, HEIGHT = 612, 792
WORDS = """
river stone garden window teacher morning silver quiet little summer letter forest bridge careful
number evening yellow market winter travel reason simple across under before often never and of the
a in with that from every people watched carried opened found wrote measured followed
""".split()  # noqa: SIM905


class Run(NamedTuple):
    """Text drawn in one call. `y` runs down from the top of the page."""

    x: float
    y: float
    text: str
    size: float = 10
    font: str = "Times-Roman"
    word_space: float = 0


def prose(count, seed=0, sentences=4):
    rng = random.Random(seed)

    def sentence():
        return " ".join(rng.choices(WORDS, k=rng.randint(7, 16))).capitalize() + "."

    return [" ".join(sentence() for _ in range(sentences)) for _ in range(count)]


def wrap(text, width, indent=0, size=10, font="Times-Roman"):
    """(offset, line) pairs. A negative indent hangs."""
    first = simpleSplit(text, font, size, width - max(indent, 0))[0]
    rest = simpleSplit(text[len(first) :], font, size, width + min(indent, 0))
    return [(max(indent, 0), first), *((max(-indent, 0), line) for line in rest if line)]


def flow(paragraphs, frames, indent=12, gap=0, pitch=1.2, justify=False, size=10):
    """Pour paragraphs through frames of one width, (left, top, width, bottom), page after page."""
    pages, frame, y, width = [[]], 0, frames[0][1], frames[0][2]
    for paragraph in paragraphs:
        lines = wrap(paragraph, width, indent, size)
        for number, (offset, line) in enumerate(lines, 1):
            if y > frames[frame][3]:
                frame = (frame + 1) % len(frames)
                pages += [] if frame else [[]]
                y = frames[frame][1]
            spare = width - offset - stringWidth(line, "Times-Roman", size)
            stretch = spare / max(line.count(" "), 1) if justify and number < len(lines) else 0
            pages[-1].append(Run(frames[frame][0] + offset, y, line, size, word_space=stretch))
            y += pitch * size
        y += gap
    return pages


def columns(count, top=90, bottom=700, gutter=14):
    width = (468 - gutter * (count - 1)) / count
    return [(72 + number * (width + gutter), top, width, bottom) for number in range(count)]


def by_rows(runs):
    return sorted(runs, key=lambda run: (round(run.y), run.x))


def scrambled(runs):
    return random.Random(1).sample(runs, len(runs))


def word_by_word(runs):
    """No space characters at all, as TeX writes."""
    words = []
    for run in runs:
        x = run.x
        for word in run.text.split():
            words.append(run._replace(x=x, text=word, word_space=0))
            x += stringWidth(word + " ", run.font, run.size) + run.word_space
    return words


def save(path, pages, turns=0, rotate=0, extra=None, **options):
    """`turns` turns the ink on the paper; `rotate` only asks viewers to turn the paper."""
    size = (HEIGHT, WIDTH) if turns % 2 else (WIDTH, HEIGHT)
    canvas = Canvas(str(path), pagesize=size[::-1] if rotate % 180 else size, **options)
    for runs in pages:
        canvas.setPageRotation(rotate)
        canvas.translate(size[0] / 2, size[1] / 2)
        canvas.rotate(90 * turns)
        canvas.translate(-WIDTH / 2, -HEIGHT / 2)
        for run in runs:
            canvas.setFont(run.font, run.size)
            canvas.drawString(run.x, HEIGHT - run.y, run.text, wordSpace=run.word_space or None)
        if extra:
            extra(canvas)
        canvas.showPage()
    canvas.save()
    return path


def record(path, columns=True):
    (only,) = read(path, ReadParams(pdf=PdfParams(columns=columns)))
    return only


def texts(path, kind=None, columns=True):
    """The blocks of one kind, or else all but furniture."""
    blocks = record(path, columns).blocks
    return [b.text for b in blocks if (b.kind == kind if kind else b.kind != "furniture")]
