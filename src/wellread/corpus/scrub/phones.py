"""Phone numbers. The less a number looks like one, the more its context must say so."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import phonenumbers
from phonenumbers import PhoneNumberFormat, PhoneNumberType

from wellread.corpus.scrub.figures import Figure, vocabulary, words_in
from wellread.corpus.scrub.spans import Span

LONGEST = 15  # digits, by ITU-T E.164

# Straight before a number, these settle it.
_LABELS = vocabulary("""
    phone phones telephone tel tél tele fax facsimile telefax mobile mob cellphone whatsapp sms
    hotline helpline landline voicemail pager tty téléphone portable telefon telefono teléfono
    telefone telefoon telefonnummer rufnummer handy mobil móvil celular cellulare telemóvel tlf
    tfno puh gsm тел телефон факс моб τηλ هاتف טלפון
""")
# These do too, given a colon before the number or a place at the end of its line.
_SHORT_LABELS = vocabulary("cell desk office home work direct contact ph t f m")
# These do when they are in the same sentence and the number could be dialled.
_CUES = _LABELS | vocabulary("""
    call calls called calling ring rang dial dialled dialed phoned text texted reach reached
    contact contacted answering answer message messages rsvp enquiries inquiries
    appelez appeler joindre anrufen erreichen erreichbar llame llamar llámame ligue chiama bel
""")
# These only suggest an address or signature, so the number must also be a real one.
_HINTS = _CUES | vocabulary("""
    office room department dept street road avenue suite building email mail <email> cell desk
    questions secretary reception line
""")
_LEADS = vocabulary("at on to is me us call ring dial text number")

_NORTH_AMERICAN = re.compile(
    r"(?<![0-9])(?<![0-9][-./])(?:(?:\+|00)?1[-. ]?)?"
    r"(?:\(\d{3}\)[-\s]*\d{3}[-.\s]+|\d{3}\s*(?:[-/]\s*\d{3}\s*-|\.\s*\d{3}\s*\.)\s*"
    r"|[2-9]\d\d\s+\d{3}-\s*|[2-9]\d\d-\d{3}\s*\n\s*)\d{4}(?![-./]?[0-9])"
)
_EXTENSION = re.compile(r",? ?(?:x|ext\.?|extension) ?\d{1,6}\b", re.IGNORECASE)
_DECIMALS = re.compile(r"(?:^\+?|[\s(/-])\d+\.\d+(?:$|[\s)/-])")
_AREA_CODE = re.compile(r"(?:\d{1,2} ?)?\((?!1[5-9]\d\d|20\d\d)\d{2,5}\) ?\d{2,5}[- ]\s*\d{2}")
_RANGE = re.compile(r"\(?([1-9]\d*)\s*[-/]\s*([1-9]\d*)")
_SENTENCE_END = re.compile(r"[a-z)]{4}[.!?]\s+[A-Z]")
_PIECE_END = re.compile(r"\d(?=\.?\s|/|\Z)")


def phones_in(figure: Figure, listed: bool) -> Iterator[Span]:
    """The numbers in a run. `listed` says that it continues a list of phone numbers."""
    if len(figure.digits) < 6:
        return
    if extension := _EXTENSION.match(figure.after):
        figure = figure._replace(after=figure.after[extension.end() :])
    for start, end in _stretches(figure, listed):
        extra = extension.end() if extension and end == len(figure.text) else 0
        yield figure.span("phone", start, end + extra)


def _stretches(figure: Figure, listed: bool) -> list[tuple[int, int]]:
    labelled = _is_labelled(figure)
    international = "+" in figure.text[:2]
    if not (labelled or international) and (figure.is_something_else or figure.is_fragment):
        return []
    if not international and (found := list(_NORTH_AMERICAN.finditer(figure.text))):
        if len(found[0][0]) + 4 > len(figure.text) and figure.text[0] == "0":
            return [(0, len(figure.text))]  # A trunk prefix came first.
        return [match.span() for match in found]
    if international:
        end = _international_end(figure, labelled)
    elif figure.is_date and not (labelled and len(figure.digits) > 8):
        end = 0
    elif labelled or (listed and not _is_arithmetic(figure)):
        end = _end_within(figure.text, 13 if len(figure.digits) > LONGEST else LONGEST)
    else:
        end = len(figure.text) if _is_national(figure) else 0
    return [(0, end)] if end else []


def _is_labelled(figure: Figure) -> bool:
    label, gap = figure.label, figure.before.rstrip()[-1:]
    if label in _LABELS and gap != ",":
        # "mobile 1990-2010" and "phones 1 200 000" are about telephony.
        return gap in ".:" or not (_is_arithmetic(figure) or figure.digits.endswith("000"))
    if label in _SHORT_LABELS and gap == ":":
        return len(figure.digits) > 6 and not _is_arithmetic(figure)
    following = figure.next_word
    return (
        (following in _LABELS or (following in _SHORT_LABELS and len(following) > 2))
        and figure.after.partition("\n")[0].strip(" -()\r.,;").lower() == following
        and "\n" not in figure.text[:-7]  # That would be the end of a postal address.
        and not _is_arithmetic(figure)
    )


def _is_arithmetic(figure: Figure) -> bool:
    if ends := _RANGE.fullmatch(figure.text):
        low, high = ends.groups()
        close = len(high) < 12 and len(low) < 12 and 0 < int(high) - int(low) < 300
        if close or (len(low) == len(high) and low < high and low[0] in "1" + high[0]):
            return True
    return figure.is_series or bool(_DECIMALS.search(figure.text))


def _piece_ends(text: str, most: int) -> list[int]:
    """Where a number of six to `most` digits could stop and something else begin."""
    ends = (match.end() for match in _PIECE_END.finditer(text, 0, 4 * most))
    return [end for end in ends if 6 <= sum(map(str.isdigit, text[:end])) <= most]


def _end_within(text: str, most: int) -> int:
    return len(text) if len(text) <= most else max(_piece_ends(text, most), default=0)


def _international_end(figure: Figure, labelled: bool) -> int:
    if not labelled and (figure.next_word == "e" or figure.digits.endswith("000000")):
        return 0
    possible = []
    for end in reversed(_piece_ends(figure.text, LONGEST + 1)):
        text = figure.text[:end]
        number = _parsed(text)
        if number and (labelled or not _DECIMALS.search(text)) and _has_possible_length(number):
            possible.append((end, number))
    if len(possible) > 1:  # Lengths vary in many countries, and another figure may follow.
        possible.sort(key=lambda found: not phonenumbers.is_valid_number(found[1]))
    if possible:
        return possible[0][0]
    mistyped = len(figure.digits) > 9 and len(figure.groups) > 2 and not _is_arithmetic(figure)
    return _end_within(figure.text, LONGEST) if labelled or mistyped else 0


def _is_national(figure: Figure) -> bool:
    digits, groups = figure.digits, figure.groups
    if not 7 <= len(digits) <= LONGEST or len(groups) > 6 or _is_arithmetic(figure):
        return False
    if any(len(group) == 1 for group in groups[2:]) or set(digits) <= {"0", "1"}:
        return False  # An ISBN's check digit, a row of counts, or binary.
    if _has_dialling_prefix(figure):
        return True
    sentence = _SENTENCE_END.split(figure.before)[-1]
    led = bool(figure.words) and figure.words[-1] in _LEADS
    if not _CUES.isdisjoint(words_in(sentence)) and not digits.endswith("000"):
        if led or (len(groups) > 1 and min(map(len, groups)) > 1):
            return True
    hinted = not _HINTS.isdisjoint(figure.words + words_in(figure.after))
    return (hinted or _stands_out(figure)) and _is_printed_somewhere(figure)


def _has_dialling_prefix(figure: Figure) -> bool:
    """A leading zero or a bracketed area code, which no quantity has."""
    sizes = list(map(len, figure.groups))
    if _AREA_CODE.match(figure.text):
        return (
            sum(sizes) > 7
            and not _RANGE.fullmatch(figure.text.partition(")")[2].strip())
            or (figure.text[0] == "(" and sizes[-2:] in ([4, 4], [5, 4], [3, 4]))
        )
    postcode = sizes == [5, 4] and "-" in figure.text
    grouped = len(sizes) > 1 and sizes[0] > 1 and sizes[-1] > 1 and not postcode
    return figure.digits[0] == "0" and figure.digits[:3] != "000" and sum(sizes) > 8 and grouped


def _stands_out(figure: Figure) -> bool:
    """Whether the grouping is unlike that of a table's row or of thousands."""
    if len(figure.groups) == 1:
        return figure.digits[0] == "0" and len(figure.digits) > 9
    if len(figure.digits) > 8 and len(figure.groups) > 2 and len(figure.groups[-1]) == 4:
        return True
    return figure.before.endswith((" at ", " on ")) and not figure.digits.endswith("000")


def _is_printed_somewhere(figure: Figure) -> bool:
    """Whether it is a valid number in a country that groups its digits this way."""
    sizes = tuple(map(len, figure.groups))
    if len(sizes) == 1 and sizes[0] < 9:
        return False
    numbers = (_parsed(figure.digits, region) for region in _regions_by_layout().get(sizes, ()))
    return any(number and phonenumbers.is_valid_number(number) for number in numbers)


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


def _has_possible_length(number: phonenumbers.PhoneNumber) -> bool:
    reason = phonenumbers.is_possible_number_with_reason(number)
    return reason == phonenumbers.ValidationResult.IS_POSSIBLE


def _parsed(text: str, region: str | None = None) -> phonenumbers.PhoneNumber | None:
    try:
        return phonenumbers.parse(" ".join(text.split()), region)
    except phonenumbers.NumberParseException:
        return None
