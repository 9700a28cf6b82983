"""What the report and the page of rounds share: their templates, and the scale of a chart."""

import math
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from wellread.errors import plain
from wellread.views.terminal import count, size

MOST_INTERVALS = 4


class Axis(NamedTuple):
    """Places are percentages, so a chart fits any width while its labels keep their size."""

    low: float
    high: float
    ticks: list[float]

    @classmethod
    def over(cls, *values: float, widen: bool = True) -> "Axis":
        """Ticks are round numbers. `widen` moves the ends out to the nearest of those."""
        low, high = min(values), max(values)
        high += low == high
        least = (high - low) / MOST_INTERVALS
        power = 10 ** math.floor(math.log10(least))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= least)
        ticks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
        if widen:
            return cls(ticks[0], ticks[-1], ticks)
        return cls(low, high, [tick for tick in ticks if low <= tick <= high])

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def down(self, value: float) -> float:
        return round(100 - self.at(value), 2)


def render(template: str, **values: Any) -> str:
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"size": size, "counted": count, "as": format}
    return pages.get_template(template).render(values)


def _as_text(value: object) -> object:
    """Every value passes through here, so no template can forget about control characters."""
    return plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value
