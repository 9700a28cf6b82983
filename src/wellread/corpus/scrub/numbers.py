"""Decides which kind of personal data, if any, each run of digits is."""

import re
from collections.abc import Iterator

from wellread.corpus.scrub.accounts import cards_in, ibans_in, ssns_in
from wellread.corpus.scrub.clues import ORDINARY
from wellread.corpus.scrub.figures import DOI, LINE_BREAK, RUN, Figure, figure_at
from wellread.corpus.scrub.ips import ipv4s_in
from wellread.corpus.scrub.phones import is_announced, north_american_in, phones_in
from wellread.corpus.scrub.spans import Edited, Span, merged

# Six digits or an IP address. Searching for this is much quicker than searching for a run.
_OPENING = re.compile(r"[+(0-9](?:(?:[-+()./\s]{0,14}+[0-9]){5}|\d{0,2}(?:\.\s*\d+){3})")
# A DOI or "73:393-400" ends a reference, whatever number the next line begins with.
_REFERENCE = re.compile(rf"\b{DOI}|(?<=[0-9)]:)[0-9]+-[0-9]+\.?\s*\n")
_WRAP = re.compile(LINE_BREAK)
_STRICT_SHAPE = re.compile(r"[-.]\d{4}|\.\d+\.\d+\.")
_AND = re.compile(r"[\s,;/|]*(?:(?:or|and|ou|oder|o) )?")


def numbers_in(text: str) -> Iterator[Span]:
    ibans = merged(ibans_in(text))
    yield from ibans
    if ibans:  # Their digits are not also a phone number or a card.
        text = Edited(text, [(start, end, "#" * (end - start)) for start, end, _ in ibans]).text
    position, after_phone = 0, False
    while run := _next_run(text, position):
        listed = after_phone and bool(_AND.fullmatch(text, position, run.start()))
        spans = _values_in(text, run.start(), run.end(), listed)
        if run["next"]:  # The line break may lie between two figures, or anywhere inside one.
            spans = spans or _values_in(text, *run.span("line"), listed)
            spans = sorted([*spans, *_broken_values_in(text, run, spans)])
        yield from spans
        position = spans[-1].end if spans else run.end("line")
        after_phone = bool(spans) and spans[-1].kind == "phone"


def _next_run(text: str, position: int) -> re.Match[str] | None:
    while opening := _OPENING.search(text, position):
        reference = _REFERENCE.match(text, opening.start())
        if not reference and (run := RUN.match(text, opening.start())):
            return run
        position = reference.end() if reference else opening.start() + 1
    return None


def _values_in(text: str, start: int, end: int, listed: bool) -> list[Span]:
    if end - start < 6 or ORDINARY.fullmatch(text, start, end):
        return []
    figure = figure_at(text, start, end)
    # Phone numbers take any shape, so they go last unless they are announced.
    if is_announced(figure):
        return phones_in(figure, listed) or _fixed_shapes_in(figure)
    return _fixed_shapes_in(figure) or phones_in(figure, listed)


def _broken_values_in(text: str, run: re.Match[str], found: list[Span]) -> Iterator[Span]:
    """What appears when the run's two lines are closed up. Only a strict shape will do."""
    if not _STRICT_SHAPE.search(_WRAP.sub("", run[0])):
        return
    figure = figure_at(text, *run.span())
    closed = Edited(figure.text, [(*gap.span(), "") for gap in _WRAP.finditer(figure.text)])
    start = len(figure.before)
    whole = figure_at(figure.before + closed.text + figure.after, start, start + len(closed.text))
    for span in ipv4s_in(whole) or ssns_in(whole) or north_american_in(whole):
        span = closed.origin(span.moved(-start)).moved(figure.start)
        if all(span.end <= other.start or other.end <= span.start for other in found):
            yield span


def _fixed_shapes_in(figure: Figure) -> list[Span]:
    return ipv4s_in(figure) or ssns_in(figure) or [*cards_in(figure)]
