"""metrics/report.html: one page that opens offline."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from wellread.model.stored import History
from wellread.provenance.overview import Overview
from wellread.views.terminal import size

WIDTH, HEIGHT = 600, 220
MOST_FILES = 200


class Chart(NamedTuple):
    lines: list[tuple[str, str]]  # a class, and the points of a polyline
    low: float
    high: float


def render_report(run: Overview) -> str:
    loader = FileSystemLoader(Path(__file__).parent)
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters["size"] = size
    page = pages.get_template("report.html")
    chart = _chart(run.histories)
    return page.render(run._asdict(), chart=chart, width=WIDTH, height=HEIGHT, most=MOST_FILES)


def _chart(histories: Mapping[int, History]) -> Chart:
    curves = [history.curve for history in histories.values()]
    values = [value for curve in curves for _, *losses in curve for value in losses]
    low, high = min(values), max(values)

    def point(share: float, value: float) -> str:
        return f"{share * WIDTH:.0f},{(high - value) / (high - low or 1) * HEIGHT:.1f}"

    lines = [
        (split, " ".join(point(p.step / curve[-1].step, getattr(p, split)) for p in curve))
        for split in ("training", "validation")
        for curve in curves
    ]
    return Chart(lines, low, high)
