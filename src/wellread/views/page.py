"""Draw how one page of a PDF was read, for when it reads wrongly."""

from pathlib import Path

from pdfplumber.display import PageImage
from PIL import ImageFont

from wellread.document import Kind
from wellread.errors import UserError
from wellread.readers.params import ReadParams
from wellread.readers.pdf.across import open_upright
from wellread.readers.pdf.flow import Place
from wellread.readers.pdf.opening import openable
from wellread.readers.pdf.reader import read_passages
from wellread.readers.record import Unreadable

_LONG_SIDE = 1600  # pixels, whatever the size of the paper
_COLOURS: dict[Kind, tuple[int, int, int]] = {
    "paragraph": (0, 90, 200),
    "heading": (200, 30, 30),
    "furniture": (120, 120, 120),
}
_OTHER_KINDS = (0, 130, 70)


def draw_page(path: Path, page: int, params: ReadParams, out: Path) -> None:
    """Write a PNG of the page with its blocks outlined and numbered in reading order."""
    try:
        source, pages = openable(path)
        if not 1 <= page <= pages:
            raise UserError(f"{path} has no page {page}; choose one from 1 to {pages}.")
        # Furniture and continued paragraphs show only against the other pages.
        passages, _ = read_passages(source, pages, params)
    except Unreadable as error:
        raise UserError(f"Cannot draw {path}: {error}.") from None
    with open_upright(source, range(page, page + 1)) as pdf:
        sheet = pdf.pages[0]
        image = sheet.to_image(72 * _LONG_SIDE / max(sheet.width, sheet.height), antialias=True)
        number = 0
        for passage in passages:
            places = [place for place in passage.places if place.page == page]
            number += bool(places) and passage.kind != "furniture"
            for place in places:
                _outline(image, place, passage.kind, number)
        try:
            image.save(out, quantize=False)
        except OSError as error:
            raise UserError(
                f"Cannot write {out}: {error.strerror}. Choose another place."
            ) from None


def _outline(image: PageImage, place: Place, kind: Kind, number: int) -> None:
    left, top, right, bottom = (image.scale * edge for edge in place.box)
    if place.view.mirrored:
        left, right = image.original.width - right, image.original.width - left
    colour = _COLOURS.get(kind, _OTHER_KINDS)
    image.draw.rectangle((left, top, right, max(top, bottom)), (*colour, 25), colour, width=2)
    label = {"paragraph": str(number), "furniture": kind}.get(kind, f"{number} {kind}")
    font, corner = ImageFont.load_default(15), (max(left - 14, 2), max(top - 18, 2))
    x0, y0, x1, y1 = image.draw.textbbox(corner, label, font)
    image.draw.rectangle((x0 - 2, y0 - 2, x1 + 2, y1 + 2), colour)
    image.draw.text(corner, label, "white", font)
