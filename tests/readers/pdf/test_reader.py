import io
import re

import pypdf
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader

from tests.readers.pdf.typeset import Run, columns, flow, prose, record, save, texts
from wellread.readers.pdf import opening
from wellread.readers.pdf.legibility import is_garbled
from wellread.readers.record import Unreadable

PARAGRAPHS = prose(20)
PAGES = flow(PARAGRAPHS, columns(1))
both_ways = pytest.mark.parametrize("columns", [True, False])


def picture(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 612, 792)


@both_ways
def test_an_empty_password_opens(pdf, columns):
    save(pdf, PAGES, encrypt=StandardEncryption("", "owner", canCopy=0))
    assert texts(pdf, columns=columns) == PARAGRAPHS


def test_a_needed_password(pdf):
    with pytest.raises(Unreadable, match="needs a password"):
        record(save(pdf, PAGES, encrypt="secret"))


@both_ways
@pytest.mark.parametrize("stamp", [[], [Run(400, 770, "Scanned with a phone", 8)]])
def test_a_scan(pdf, stamp, columns):
    with pytest.raises(Unreadable, match=r"scan.*OCR"):
        record(save(pdf, [stamp] * 3, extra=picture), columns)


def test_a_partial_scan_says_how_much_is_missing(pdf):
    assert record(save(pdf, [PAGES[0], [], []])).note.startswith("2 of 3 pages had no text (if")
    assert record(save(pdf, PAGES)).note == ""


@pytest.mark.parametrize("shift", [3, -29, -64])
def test_a_layer_of_gibberish(pdf, shift):
    def garble(text):
        return "".join(chr(max(ord(char) + shift, 33)) if char != " " else char for char in text)

    pages = [[run._replace(text=garble(run.text)[:70]) for run in page] for page in PAGES]
    with pytest.raises(Unreadable, match="gibberish"):
        record(save(pdf, pages))


@pytest.mark.parametrize(
    "text",
    [
        "Příliš žluťoučký kůň úpěl ďábelské ódy, a vlk zmrzl, zhltl hrst zrn.",
        "Дети пошли утром в школу и узнали много нового.",
        "बच्चे सुबह स्कूल गए और प्रकृति के बारे में सीखा।",
        "for (i = 0; i < n; i++) { sum += x[i] * y[i]; }",
        "12.5 (±0.3) 17.1 (±0.4) <0.001",
        "Name: ______________________ Date: ___________",
        "Introduction . . . . . . . . . . . . . . . . . . 3",
    ],
)
def test_unusual_text_is_not_gibberish(text):
    assert not is_garbled(" ".join([text] * 30))


DAMAGE = {
    "no trailer": lambda data: data[: data.rindex(b"\nxref")],
    "wrong offsets": lambda data: re.sub(rb"startxref\s+\d+", b"startxref\n7", data),
    "junk in front": lambda data: b"junk\n" * 500 + data,
    "no header": lambda data: data[9:],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damage_is_mended(pdf, damage):
    pdf.write_bytes(damage(save(pdf, PAGES).read_bytes()))
    assert texts(pdf) == PARAGRAPHS


def test_a_download_cut_short_gives_the_pages_that_came(pdf):
    data = save(pdf, PAGES).read_bytes()
    pdf.write_bytes(data[: data.rindex(b"endstream") - 100])
    assert texts(pdf)[:5] == PARAGRAPHS[:5]


@pytest.mark.parametrize("data", [b"", b"<html>Not found</html>", b"%PDF-1.7\n" + bytes(999)])
def test_damage_beyond_repair(pdf, data):
    pdf.write_bytes(data)
    with pytest.raises(Unreadable, match="damaged"):
        record(pdf)


def test_a_file_of_no_pages(pdf):
    pypdf.PdfWriter().write(stream := io.BytesIO())
    pdf.write_bytes(stream.getvalue())
    with pytest.raises(Unreadable):
        record(pdf)


def test_the_page_limit(pdf, monkeypatch):
    monkeypatch.setattr(opening, "MAX_PAGES", 2)
    with pytest.raises(Unreadable, match="3 pages, past the limit of 2"):
        record(save(pdf, [[], [], []]))


def test_paragraphs_and_furniture_carry_over_batches(pdf):
    paragraphs = prose(60, sentences=9)
    pages = flow(paragraphs, columns(1, top=300, bottom=340))
    assert len(pages) > 80
    numbered = [[*page, Run(280, 750, f"Rivers {n}")] for n, page in enumerate(pages)]
    assert texts(save(pdf, numbered)) == paragraphs


def corrupted(pdf, pages, places):
    """Changes a byte in the middle of these pages' compressed content."""
    writer = pypdf.PdfWriter(clone_from=save(pdf, pages))
    for page in writer.pages:
        page.compress_content_streams()
    writer.compress_identical_objects()
    writer.write(pdf)
    data = bytearray(pdf.read_bytes())
    for place in places:
        stream = pypdf.PdfReader(pdf).pages[place]["/Contents"]._data
        data[data.index(stream) + len(stream) // 2] ^= 0x55
    pdf.write_bytes(data)
    return pdf


ONE_EACH = [flow([paragraph], columns(1))[0] for paragraph in PARAGRAPHS[:3]]


def test_a_corrupt_page_is_left_out_and_counted(pdf):
    assert record(corrupted(pdf, ONE_EACH, [])).note == ""
    assert texts(corrupted(pdf, ONE_EACH, [1])) == [PARAGRAPHS[0], PARAGRAPHS[2]]
    assert record(pdf).note.startswith("1 of 3 pages were corrupt and left out")


def test_a_file_of_mostly_bad_checksums_is_read_with_a_warning(pdf):
    assert "it is damaged" in record(corrupted(pdf, ONE_EACH, [0, 1])).note
    assert PARAGRAPHS[2] in texts(pdf)
