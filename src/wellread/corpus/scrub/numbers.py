"""Decides which kind of personal data, if any, each run of digits is."""

import re
from collections.abc import Iterator

from wellread.corpus.scrub.accounts import cards_in, ibans_in, ssns_in
from wellread.corpus.scrub.figures import Figure, figure_at, figures_in
from wellread.corpus.scrub.ips import ipv4s_in
from wellread.corpus.scrub.phones import phones_in
from wellread.corpus.scrub.spans import Span

_AND = re.compile(r"[\s,;/|]*(?:(?:or|and|ou|oder|o) )?")
_NEXT_FIGURE = re.compile(r"[(+]?[0-9]")


def numbers_in(text: str) -> Iterator[Span]:
    ibans = list(ibans_in(text))
    yield from ibans
    for iban in ibans:  # Its digits are not also a phone number or a card.
        text = text[: iban.start] + "#" * (iban.end - iban.start) + text[iban.end :]
    last_phone = None
    for figure in figures_in(text):
        listed = last_phone is not None and bool(_AND.fullmatch(text, last_phone, figure.start))
        for span in _values_in(text, figure, listed):
            last_phone = span.end if span.kind == "phone" else None
            yield span


def _values_in(text: str, figure: Figure, listed: bool) -> Iterator[Span]:
    yield from (
        [*ipv4s_in(figure)]
        or [*ssns_in(figure)]
        or [*cards_in(figure)]
        or [*phones_in(figure, listed)]
    )
