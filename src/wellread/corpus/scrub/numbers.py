"""Decides which kind of personal data, if any, each run of digits is."""

import re
from collections.abc import Iterator

from wellread.corpus.scrub.accounts import cards_in, ibans_in, ssns_in
from wellread.corpus.scrub.figures import RUN, Figure, figure_at
from wellread.corpus.scrub.ips import ipv4s_in
from wellread.corpus.scrub.phones import is_announced, phones_in
from wellread.corpus.scrub.spans import Edited, Span, merged

# Six digits or an IP address. Searching for this is much quicker than searching for a run.
_OPENING = re.compile(r"[+(0-9](?:(?:[-+()./\s]{0,14}+[0-9]){5}|\d{0,2}(?:\.\s*\d+){3})")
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
        if run["next"] and not spans:  # The line break may lie between two figures.
            spans = _values_in(text, *run.span("line"), listed)
        yield from spans
        position = spans[-1].end if spans else run.end("line")
        after_phone = bool(spans) and spans[-1].kind == "phone"


def _next_run(text: str, position: int) -> re.Match[str] | None:
    while opening := _OPENING.search(text, position):
        if run := RUN.match(text, opening.start()):
            return run
        position = opening.start() + 1
    return None


def _values_in(text: str, start: int, end: int, listed: bool) -> list[Span]:
    if end - start < 6:
        return []
    figure = figure_at(text, start, end)
    # Phone numbers take any shape, so they go last unless they are announced.
    if is_announced(figure):
        return phones_in(figure, listed) or _fixed_shapes_in(figure)
    return _fixed_shapes_in(figure) or phones_in(figure, listed)


def _fixed_shapes_in(figure: Figure) -> list[Span]:
    return ipv4s_in(figure) or ssns_in(figure) or [*cards_in(figure)]
