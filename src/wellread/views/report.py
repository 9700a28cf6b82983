"""metrics/report.html: one page that opens offline, and runs no script."""

import math
import os
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from wellread.corpus.holdout.pieces import SPLITS
from wellread.provenance.naming import File
from wellread.provenance.report import Report
from wellread.views.exams import exam_lines
from wellread.views.report_pages import Axis, render

FIRST_PAGE = re.compile(r"pages? (\d+)")

# The weights of each, from Radford et al. (2019) and Brown et al. (2020).
FAMOUS = {"GPT-2, smallest": 124e6, "GPT-2, largest": 1.5e9, "GPT-3": 175e9}


def render_report(found: Report) -> str:
    run = found.run
    points = [point for history in run.histories.values() for point in history.curve]
    scores = [run.scores, *run.scores["baselines"].values()]
    return render(
        "report.html",
        **(run._asdict() | found._asdict()),
        bits=Axis.over(0, *(score["bits_per_byte"] for score in scores), widen=False),
        steps=Axis.over(0, *(point.step for point in points), widen=False),
        losses=Axis.over(*(loss for p in points for loss in (p.training, p.validation))),
        powers=Axis.over(0, 12, widen=False),
        famous=FAMOUS,
        log10=math.log10,
        in_words=_in_words,
        length=_length,
        fates=_fates,
        exam_lines=exam_lines,
        link=partial(link, found.folders),
    )


def link(folders: Mapping[str, Path], file: File) -> str | None:
    """Always a `file:` address: a name is only ever the quoted end of one."""
    if file.path is None or file.source not in folders:
        return None
    path = folders[file.source] / file.path
    address = path.as_uri() if path.is_absolute() else "./" + quote(os.fsencode(path.as_posix()))
    page = FIRST_PAGE.match(file.location)
    return f"{address}#page={page[1]}" if page else address


def _fates(source: Mapping[str, Any]) -> dict[str, int]:
    """The bytes of a source, or of the corpus, by where they ended up."""
    withheld = source.get("bytes_withheld", {})
    locked = sum(withheld.get(reason, 0) for reason in (*SPLITS, "overlaps-locked"))
    unused = withheld.get("weight-0", 0)
    return {
        "trained": source["dedup"]["bytes"],
        "locked": locked,
        "repeated": sum(withheld.values()) - locked - unused,
        "cleaned": max(0, source["ingest"]["bytes"] - source["scrub"]["bytes"]),
        "unused": unused,
    }


def _in_words(number: float) -> str:
    for word, scale in (("billion", 1e9), ("million", 1e6)):
        if number >= scale:
            return f"{round(number / scale, 1):g} {word}"
    return f"{number:,}"


def _length(centimetres: float) -> str:
    units = ("km", 1e5), ("m", 100), ("cm", 1)
    unit, scale = next((each for each in units if centimetres >= each[1]), units[-1])
    return f"{float(f'{centimetres / scale:.2g}'):,g} {unit}"
