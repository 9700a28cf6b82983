"""Decides which kind of personal data, if any, each run of digits is."""

import re
from collections.abc import Iterator
from functools import partial

from wellread.corpus.scrub.accounts import cards_in, ibans_in, ssns_in
from wellread.corpus.scrub.figures import RUN, figure_at
from wellread.corpus.scrub.ips import ipv4s_in
from wellread.corpus.scrub.phones import is_announced, phones_in
from wellread.corpus.scrub.spans import Edited, Span

_AND = re.compile(r"[\s,;/|]*(?:(?:or|and|ou|oder|o) )?")


def numbers_in(text: str) -> Iterator[Span]:
    ibans = list(ibans_in(text))
    yield from ibans
    if ibans:  # Their digits are not also a phone number or a card.
        text = Edited(text, [(start, end, "#" * (end - start)) for start, end, _ in ibans]).text
    position, after_phone = 0, False
    while run := RUN.search(text, position):
        listed = after_phone and bool(_AND.fullmatch(text, position, run.start()))
        spans = _values_in(text, run.start(), run.end(), listed)
        if run["next"] and not spans:  # The line break may lie between two figures.
            spans = _values_in(text, *run.span("line"), listed)
        yield from spans
        position = spans[-1].end if spans else run.end("line")
        after_phone = bool(spans) and spans[-1].kind == "phone"


def _values_in(text: str, start: int, end: int, listed: bool) -> list[Span]:
    if end - start < 6:
        return []
    figure = figure_at(text, start, end)
    phones = partial(phones_in, listed=listed)
    others = [ipv4s_in, ssns_in, cards_in]
    # Phone numbers take any shape, so they go last unless they are announced.
    for find in [phones, *others] if is_announced(figure) else [*others, phones]:
        if spans := list(find(figure)):
            return spans
    return []
