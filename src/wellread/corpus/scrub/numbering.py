"""What the world's numbering plans say about a phone number."""

import re
from collections import defaultdict
from functools import cache

import phonenumbers
from phonenumbers import PhoneNumberFormat, PhoneNumberType


def is_printed_somewhere(digits: str, sizes: tuple[int, ...]) -> bool:
    """Whether it is a valid number in a country that groups its digits this way."""
    regions = _regions_by_layout().get(sizes, ())
    return any(is_valid(digits, region) for region in regions)


@cache
def _regions_by_layout() -> dict[tuple[int, ...], set[str]]:
    regions = defaultdict(set)
    for region in phonenumbers.SUPPORTED_REGIONS:
        for kind in (PhoneNumberType.FIXED_LINE, PhoneNumberType.MOBILE):
            if example := phonenumbers.example_number_for_type(region, kind):
                printed = phonenumbers.format_number(example, PhoneNumberFormat.NATIONAL)
                sizes = tuple(map(len, re.findall(r"\d+", printed)))
                regions[sizes].add(region)
                regions[(sum(sizes),)].add(region)
    return regions


def is_valid(text: str, region: str | None = None) -> bool:
    number = _parsed(text, region)
    return number is not None and phonenumbers.is_valid_number(number)


def is_possible(text: str) -> bool:
    """Whether its length is in use in its country, which outlasts any list of area codes."""
    number = _parsed(text)
    reason = number and phonenumbers.is_possible_number_with_reason(number)
    return reason == phonenumbers.ValidationResult.IS_POSSIBLE


def _parsed(text: str, region: str | None = None) -> phonenumbers.PhoneNumber | None:
    try:
        return phonenumbers.parse(" ".join(text.split()), region)
    except phonenumbers.NumberParseException:
        return None
