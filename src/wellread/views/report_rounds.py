"""The rounds as one page."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from wellread.evaluation.results import Sample
from wellread.rounds.history import Row
from wellread.views.report_pages import Axis, render
from wellread.views.rounds import exam_judgement, judgement
from wellread.views.verdicts import exam_score, interval, score, what_changed


def render_rounds(
    rows: Sequence[Row],
    samples: Mapping[str, Sequence[Sample]] | None = None,
    hide: Callable[[str], str] = str,
) -> str:
    """With no `samples` it is the page to publish. `hide` scrubs names, notes and settings."""
    summaries, estimates = [r.summary for r in rows], [r.estimate for r in rows if r.estimate]
    tops = (each.bits_per_byte + (each.bits_per_byte_sd or 0) for each in summaries)
    ends = (abs(end) for each in estimates for end in each.interval or [each.difference])
    reach = max(ends, default=0) or 1
    return render(
        "report_rounds.html",
        rows=rows,
        samples=samples,
        hide=hide,
        start=_start(rows).summary,
        tally=Counter(each.verdict for each in estimates),
        bits=Axis.over(0, *tops, widen=False),
        differences=Axis(-reach, reach, []),
        changes=lambda row: list(dict.fromkeys(what_changed(row.settings, row.sources))),
        judgement=judgement,
        exam_judgement=exam_judgement,
        exam_score=exam_score,
        interval=interval,
        score=score,
    )


def _start(rows: Sequence[Row]) -> Row:
    """The earliest round that leads to the last one with no change of test."""
    named, row = {row.summary.name: row for row in rows}, rows[-1]
    while row.previous and row.same_test:
        row = named[row.previous]
    return row
