import numpy as np
import pytest
from PIL import Image

from tests.readers.pdf.typeset import columns, flow, prose, save
from wellread.errors import UserError
from wellread.readers.params import ReadParams
from wellread.views.page import draw_page

PAGES = flow(prose(6), columns(2, bottom=330))


def extent(mask):
    ys, xs = np.nonzero(mask)
    return np.array([xs.min(), ys.min(), xs.max(), ys.max()])


@pytest.mark.parametrize(("turns", "rotate"), [(0, 0), (1, 0), (3, 90)])
def test_outlines_lie_round_the_upright_text(tmp_path, turns, rotate):
    out = tmp_path / "page.png"
    draw_page(save(tmp_path / "a.pdf", PAGES, turns, rotate), 1, ReadParams(), out)
    pixels = np.asarray(Image.open(out).convert("RGB"))
    ink, outline = pixels.max(2) < 80, (pixels == (0, 90, 200)).all(2)
    assert pixels.shape[0] > pixels.shape[1]
    assert np.abs(extent(ink) - extent(outline)).max() < 25


def test_a_page_without_text_is_drawn_as_it_is(tmp_path):
    out = tmp_path / "page.png"
    draw_page(
        save(tmp_path / "a.pdf", [[]], extra=lambda c: c.rect(0, 0, 612, 792, fill=1)),
        1,
        ReadParams(),
        out,
    )
    assert np.asarray(Image.open(out)).mean() < 10


@pytest.mark.parametrize("page", [0, 2])
def test_a_page_out_of_range(tmp_path, page):
    with pytest.raises(UserError, match="from 1 to 1"):
        draw_page(save(tmp_path / "a.pdf", PAGES), page, ReadParams(), tmp_path / "page.png")


def test_a_locked_file(tmp_path):
    with pytest.raises(UserError, match=r"a\.pdf.*password"):
        draw_page(save(tmp_path / "a.pdf", PAGES, encrypt="x"), 1, ReadParams(), tmp_path / "p.png")
