"""Social security numbers, payment cards and IBANs."""

import re
from collections.abc import Iterator
from functools import cache

from stdnum import luhn, numdb
from stdnum.iso7064 import mod_97_10
from stdnum.us import itin, ssn

from wellread.corpus.scrub.figures import CLOSES, OPENS, REACH, Figure, words_in
from wellread.corpus.scrub.spans import Span
from wellread.readers.words import word_set

_SSN_CUES = word_set("ssn ssns ss social soc itin tin taxpayer")
_SSN_CUE_AFTER = re.compile(r"(?: is| was| \()[a-z ]{0,8}(?:ssn|social security)", re.IGNORECASE)
_SSN = re.compile(rf"{OPENS}\d{{3}}\s*[-\n]\s*\d\d\s*[-\n]\s*\d{{4}}{CLOSES}")
_LABELLED_SSN = re.compile(rf"\A\d{{3}}[-./\s]*\d\d[-./\s]*\d{{4}}{CLOSES}")
_IN_PROSE = re.compile(r"[.,;)]| [a-z]")

_CARD_CUES = word_set("""
    card cards cc ccn credit debit visa mastercard amex maestro discover diners jcb unionpay
    paid pay payment charged carte karte kreditkarte tarjeta cartão carta
""")
_CARD_LAYOUT = r"\d{12,19}|\d{4}[-.\s]+(?:\d{6}[-.\s]+\d{4,5}|(?:\d{4}[-.\s]+){2}\d{1,4})"
_CARD = re.compile(rf"{OPENS}(?=({_CARD_LAYOUT}){CLOSES})")  # Candidates may overlap.
# Visa; Mastercard and Mir; Maestro, Discover and UnionPay; Amex and Diners; JCB.
_ISSUED = re.compile(
    r"4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7])\d{14}|(?:5[06-8]|6\d)\d{10,17}"
    r"|3[47]\d{13}|3[0689]\d{12}|35\d{14,17}|(?:1800|2131)\d{11}"
)

_IBAN_CUES = word_set("iban account bank konto compte cuenta conto")
# Found from its check digits, since digits are far rarer than letters.
_IBAN_START = re.compile(
    r"\d(?:(?<=(?<![A-Za-z0-9](?<!IBAN))([A-Za-z]{2})\d)|(?<=\b([A-Z]{2})\s\d))"
    r"\d(?=(?:[-.\s]*[A-Za-z0-9]){3})"
)
_ANY_IBAN = re.compile(r"[A-Z]{2}\d\d(?:\s?[A-Z0-9]){11,30}\b")
_IBAN_GAP = r"[-.\s]{0,4}"


def ssns_in(figure: Figure) -> list[Span]:
    if len(figure.digits) < 9:
        return []
    cued = not _SSN_CUES.isdisjoint(figure.words[-6:]) or _SSN_CUE_AFTER.match(figure.after)
    if cued and (found := figure.parts(_LABELLED_SSN)):
        return [found[0].span("ssn")]
    dashed = "-" in figure.text
    candidates = figure.parts(_SSN) if dashed else [figure] if _is_spaced_like_ssn(figure) else []
    return [
        each.span("ssn")
        for each in candidates
        # Schools, employers and clinics use it as an ID.
        if (each.label in ("id", "case") or not each.is_something_else)
        and (ssn.is_valid(each.digits) or itin.is_valid(each.digits))
    ]


def _is_spaced_like_ssn(figure: Figure) -> bool:
    """Outside a sentence it could as well be a table's row."""
    if figure.sizes != (3, 2, 4) or figure.is_fragment or figure.is_series:
        return False
    in_prose = _IN_PROSE.match(figure.after) or figure.before.endswith((" is ", " was "))
    return bool(in_prose) or figure.digits[0] == "0"


def cards_in(figure: Figure) -> Iterator[Span]:
    if len(figure.digits) < 12 or figure.is_international:
        return
    cued = not _CARD_CUES.isdisjoint(figure.words)
    if len(figure.digits) <= 19 and _is_whole_card(figure, cued):
        yield figure.span("card")
        return
    done = 0
    for match in _CARD.finditer(figure.text):
        card = figure.part(*match.span(1))
        # In a long row of four-digit figures, one window in ten passes the checksum.
        alone = len(card.groups) == 1 or "-" in card.text or len(figure.digits) < 26
        if match.start() >= done and (cued or (alone and card.is_bare)) and _is_issued(card):
            done = match.end(1)
            yield card.span("card")


def _is_whole_card(figure: Figure, cued: bool) -> bool:
    if not cued:  # Then only a line break may fall inside a group, or follow the sixteenth digit.
        usual = figure.sizes == (4, 4, 4, 4, 3) or (len(figure.groups) < 6 and "\n" in figure.text)
        plain = len(figure.digits) > 14 and "." not in figure.text
        return usual and plain and figure.is_bare and _is_issued(figure)
    if figure.is_series or figure.is_something_else or figure.text.count(".") == 1:
        return False
    mistyped = figure.label in _CARD_CUES and len(figure.digits) in (15, 16)
    return mistyped or luhn.is_valid(figure.digits)


def _is_issued(card: Figure) -> bool:
    repeated = len(set(card.groups)) == 1  # Not a series, whatever its steps.
    issued = bool(_ISSUED.fullmatch(card.digits)) and (repeated or not card.is_series)
    return issued and luhn.is_valid(card.digits)


def ibans_in(text: str) -> Iterator[Span]:
    for opening in _IBAN_START.finditer(text):
        start = max(opening.start(1), opening.start(2))
        registered = _iban_layout(text[start : start + 2].upper()).match(text, start)
        if not (match := registered or _ANY_IBAN.match(text, start)):
            continue
        # With a label, it may be mistyped or from a country that is not in the registry.
        words = words_in(text[max(0, start - REACH) : start])[-3:]
        if "iban" in words or (
            registered and (not _IBAN_CUES.isdisjoint(words) or _passes_iban_check(match[0]))
        ):
            yield Span(*match.span(), "iban")


def _passes_iban_check(text: str) -> bool:
    iban = "".join(filter(str.isalnum, text)).upper()
    return mod_97_10.is_valid(iban[4:] + iban[:4])


@cache
def _iban_layout(country: str) -> re.Pattern[str]:
    """The country's IBAN, with gaps allowed. The registry writes its parts as in 4!a14!n."""
    parts = re.findall(r"(\d+)!([nac])", numdb.get("iban").info(country)[0][1].get("bban", ""))
    classes = {"n": "[0-9]", "a": "[A-Za-z]", "c": "[A-Za-z0-9]"}
    account = "".join(f"(?:{_IBAN_GAP}{classes[kind]}){{{size}}}" for size, kind in parts)
    return re.compile(rf"..\s?..{account}(?![0-9])" if parts else "(?!)")
