"""Phone numbers. The less a number looks like one, the more its context must say so."""

import re
from collections import defaultdict
from functools import cache

import phonenumbers
from phonenumbers import PhoneNumberFormat, PhoneNumberType

from wellread.corpus.scrub.figures import CLOSES, OPENS, YEAR, Figure, vocabulary, words_in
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
_SHORT_LABELS = vocabulary("cell desk office home work direct contact ph p t f m")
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
    rf"{OPENS}(?:(?:\+|00)?1[-. ]?)?"
    r"(?:\(\d{3}\)[-\s]*\d{3}[-.\s]+|\d{3}\s*(?:[-/]\s*\d{3}\s*-|\.\s*\d{3}\s*\.)\s*"
    r"|[2-9]\d\d\s+\d{3}-\s*|[2-9]\d\d-\d{3}\s*\n\s*)\d{4}" + CLOSES
)
_EXTENSION = re.compile(r",? ?(?:x|ext\.?|extension) ?\d{1,6}\b", re.IGNORECASE)
_DECIMALS = re.compile(r"(?:^\+?|[\s(/-])\d+\.\d+(?:$|[\s)/-])")
_SUM = re.compile(
    rf"{_DECIMALS.pattern}|^\+ ?\d/|(?: \d\b){{3}}|^\+\d{{1,3}}(?:[ .]\d{{3}})*[ .]000$"
)
_THOUSANDS = re.compile(r"[1-9]\d?(?:\.\d{3})+")
_YEAR = re.compile(YEAR)
_STREET = re.compile(r" [A-Z][a-z]")
_AREA_CODE = re.compile(r"(?:\d{1,2} ?)?\(\d{2,5}\)\s*(\d{2,5}[-\s]+\d{2}.*|\d{6,8})", re.DOTALL)
_RANGE = re.compile(r"([1-9]\d{0,9})\s*[-/]\s*([1-9]\d{0,9})")
_SENTENCE_END = re.compile(r"[a-z)]{4}[.!?]\s+[A-Z]")
_PIECE_END = re.compile(r"\d(?=\.?\s|/|\Z)")


def phones_in(figure: Figure, listed: bool) -> list[Span]:
    """The numbers in a run. `listed` says that it continues a list of phone numbers."""
    if len(figure.digits) < 6:
        return []
    extension = _EXTENSION.match(figure.after)
    if extension:
        figure = figure._replace(after=figure.after[extension.end() :])
    spans = _north_american(figure)
    if not spans and (end := _end_of_number(figure, listed)):
        spans = [Span(figure.start, figure.start + end, "phone")]
    if extension and spans and spans[-1].end == figure.start + len(figure.text):
        spans[-1] = spans[-1]._replace(end=spans[-1].end + extension.end())
    return spans


def is_announced(figure: Figure) -> bool:
    return figure.is_international or figure.label in _LABELS


def _north_american(figure: Figure) -> list[Span]:
    """617-555-0165 is plain anywhere, even among other figures or in a file's name."""
    if len(figure.digits) < 10 or figure.is_international:
        return []
    parts = figure.parts(_NORTH_AMERICAN)
    if len(parts) == 1 and figure.text[0] == "0" and len(figure.digits) < LONGEST:
        parts = [figure]  # A dialling prefix came first.
    return [part.span("phone") for part in parts if not part.is_something_else]


def _end_of_number(figure: Figure, listed: bool) -> int:
    """How much of the run, from its start, is a phone number."""
    labelled = _is_labelled(figure)
    if figure.is_international:
        return _international_end(figure, labelled)
    if figure.is_date and not (labelled and len(figure.digits) > 8):
        return 0
    if labelled or (listed and not _is_arithmetic(figure) and not figure.is_something_else):
        return _labelled_end(figure)
    return len(figure.text) if _is_national(figure) else 0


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
    """Whether it reads as a range, a series, a decimal or an amount."""
    text = figure.text
    if ends := _RANGE.fullmatch(text):
        low, high = map(int, ends.groups())
        same_size = len(ends[1]) == len(ends[2]) and low < high < 2 * low
        if 0 < high - low < 300 or same_size or ("/" in text and 1900 < high < 2100):
            return True
    return (
        figure.is_series
        or "." in text
        and bool(_DECIMALS.search(text) or _THOUSANDS.fullmatch(text))
    )


def _piece_ends(text: str, most: int) -> list[int]:
    """Where a number of six to `most` digits could stop and something else begin."""
    ends = (match.end() for match in _PIECE_END.finditer(text, 0, 4 * most))
    return [end for end in ends if 6 <= sum(map(str.isdigit, text[:end])) <= most]


def _end_within(text: str, most: int) -> int:
    return len(text) if len(text) <= most else max(_piece_ends(text, most), default=0)


def _international_end(figure: Figure, labelled: bool) -> int:
    """The longest start of the run that has a length in use in its country."""
    if not labelled and (figure.next_word == "e" or figure.digits.endswith("000000")):
        return 0
    first_line, wrapped, _ = figure.text.partition("\n")
    if wrapped and sum(map(str.isdigit, first_line)) > 9 and _is_valid(first_line):
        return len(first_line.rstrip())
    if labelled and len(figure.digits) < 13:
        return len(figure.text)
    for end in reversed(_piece_ends(figure.text, LONGEST + 1)):
        text = figure.text[:end]
        if (labelled or not _SUM.search(text)) and _is_possible(text):
            return end
    mistyped = len(figure.digits) > 9 and len(figure.groups) > 2 and not _SUM.search(figure.text)
    return _end_within(figure.text, LONGEST) if labelled or mistyped else 0


def _labelled_end(figure: Figure) -> int:
    first_line, wrapped, _ = figure.text.partition("\n")
    digits = sum(map(str.isdigit, first_line))
    # On the next line may be the rest of the number, or a house number or postcode.
    address = _STREET.match(figure.after) and figure.next_word not in _HINTS
    if wrapped and (digits > 9 or (digits > 6 and address)):
        return _end_within(first_line.rstrip(), LONGEST)
    return _end_within(figure.text, 13 if len(figure.digits) > LONGEST else LONGEST)


def _is_national(figure: Figure) -> bool:
    digits, groups = figure.digits, figure.groups
    if not 7 <= len(digits) <= LONGEST or len(groups) > 6:
        return False
    if any(len(group) == 1 for group in groups[2:]) or set(digits) <= {"0", "1"}:
        return False  # An ISBN's check digit, a row of counts, or binary.
    if not figure.is_bare or _is_arithmetic(figure):
        return False
    if _has_dialling_prefix(figure):
        return True
    if _is_cued(figure):
        return True
    hinted = not _HINTS.isdisjoint(figure.words + words_in(figure.after))
    # Two short groups are usually a range or a year and a count, whatever is near.
    telling = len(digits) > 8 or (len(groups) > 1 and not any(map(_YEAR.fullmatch, groups)))
    return telling and (hinted or _stands_out(figure)) and _is_printed_somewhere(figure)


def _is_cued(figure: Figure) -> bool:
    """Whether its sentence is about phoning, and leads up to it."""
    if _CUES.isdisjoint(figure.words) or figure.digits.endswith("000"):
        return False
    sentence = _SENTENCE_END.split(figure.before)[-1]
    groups = figure.groups
    grouped = len(groups) > 1 and min(map(len, groups)) > 1 and not _YEAR.fullmatch(groups[0])
    return not _CUES.isdisjoint(words_in(sentence)) and (grouped or figure.words[-1] in _LEADS)


def _has_dialling_prefix(figure: Figure) -> bool:
    """A leading zero or a bracketed area code, which no quantity has."""
    sizes = figure.sizes
    if local := _AREA_CODE.fullmatch(figure.text):
        pages = _RANGE.fullmatch(local[1]) and figure.text[0] not in "(0"  # 12(34) 567-890
        return sum(sizes) > 7 and not pages
    postcode = sizes == (5, 4) and "-" in figure.text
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
    regions = _regions_by_layout().get(figure.sizes, ())
    return any(_is_valid(figure.digits, region) for region in regions)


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


def _is_valid(text: str, region: str | None = None) -> bool:
    number = _parsed(text, region)
    return number is not None and phonenumbers.is_valid_number(number)


def _is_possible(text: str) -> bool:
    number = _parsed(text)
    reason = number and phonenumbers.is_possible_number_with_reason(number)
    return reason == phonenumbers.ValidationResult.IS_POSSIBLE


def _parsed(text: str, region: str | None = None) -> phonenumbers.PhoneNumber | None:
    try:
        return phonenumbers.parse(" ".join(text.split()), region)
    except phonenumbers.NumberParseException:
        return None
