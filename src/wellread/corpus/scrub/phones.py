"""Phone numbers. The less a number looks like one, the more its context must say so."""

import re

from wellread.corpus.scrub.figures import CLOSES, DECIMAL, OPENS, RANGE, YEAR, Figure, words_in
from wellread.corpus.scrub.numbering import is_possible, is_printed_somewhere, is_valid
from wellread.corpus.scrub.spans import Span
from wellread.readers.words import word_set

LONGEST = 15  # digits, by ITU-T E.164

# Straight before a number, these settle it.
_SURE_LABELS = word_set("""
    tel tél fax telefax whatsapp hotline helpline tty téléphone telefon telefono teléfono telefone
    telefoon telefonnummer rufnummer tlf tfno puh тел телефон факс моб τηλ هاتف טלפון
""")
# These are also the subject of statistics, as in "mobile phones 1990-2010".
_LABELS = _SURE_LABELS | word_set("""
    phone phones telephone facsimile mobile mob cellphone sms landline voicemail pager portable
    handy mobil móvil celular cellulare telemóvel gsm
""")
# These need a colon or a real number after them, or to follow the number at the end of a line.
_SHORT_LABELS = word_set("cell desk office home work direct contact ph p t f m")
# These count when they are in the same sentence and the number could be dialled.
_CUES = _LABELS | word_set("""
    call calls called calling ring rang dial dialled dialed phoned text texts texted touch reach
    reached contact contacted answering answer message messages rsvp enquiries inquiries
    appelez appeler joindre anrufen erreichen erreichbar llame llamar llámame ligue chiama bel
    rufen звоните позвоните
""")
# These only suggest an address or a signature.
_PLACES = word_set("""
    office room department dept street road avenue suite building email mail <email> desk
    questions secretary reception
""")
_HINTS = _CUES | _PLACES
_LEADS = word_set("at on to is me us call ring dial text number")
_NUMBER = word_set("number nummer numero número numéro")
_OWN_NUMBER = re.compile(
    r"\b(?:my|his|her|your|our|their|contact|mi|mon|meu|meine)(?: new| home| work| direct)? "
    r"n[uú]m\w+\W*(?:is|was|es|est|est le|é|ist)?\W*\Z",
    re.IGNORECASE,
)

_NORTH_AMERICAN = re.compile(
    rf"{OPENS}(?:(?:\+|00)?1[-. ]?)?"
    r"(?:\( ?\d{3} ?\)[-\s]*\d{3}[-.\s]+|\d{3}\s*(?:(?:--?|/)\s*\d{3}\s*--?|\.\s*\d{3}\s*\.)\s*"
    r"|[2-9]\d\d\s+\d{3}-\s*|[2-9]\d\d-\d{3}\s*\n\s*)\d{4}" + CLOSES
)
_EXTENSION = re.compile(r",? ?(?:x|ext\.?|extension) ?\d{1,6}\b", re.IGNORECASE)
# After a plus sign: decimals, fractions, a term, a row of single digits, or thousands.
_SUM = re.compile(
    rf"{DECIMAL}|^\+ ?\d/|^\+ \d{{,10}}$|(?: \d\b){{3}}|^\+\d{{1,3}}(?:[ .]\d{{3}})*[ .]000$"
)
_YEAR = re.compile(YEAR)
_TOWN = re.compile(r"[A-Z][a-z]+ \Z")
_STREET = re.compile(r" [A-Z][a-z]")
_AREA_CODE = re.compile(r"(?:\d{1,2} ?)?\(\d{2,5}\)\s*(\d{2,5}[-\s]+\d{2}.*|\d{6,8})", re.DOTALL)
_SENTENCE_END = re.compile(r"[a-z)]{4}[.!?]\s+[A-Z]")
_PIECE_END = re.compile(r"\d(?=\.?\s|/|\Z)")


def phones_in(figure: Figure, listed: bool) -> list[Span]:
    """The numbers in a run. `listed` says that it continues a list of phone numbers."""
    if len(figure.digits) < 6:
        return []
    extension = _EXTENSION.match(figure.after)
    if extension:
        figure = figure._replace(after=figure.after[extension.end() :])
    spans = north_american_in(figure)
    if not spans and (end := _end_of_number(figure, listed)):
        spans = [Span(figure.start, figure.start + end, "phone")]
    if extension and spans and spans[-1].end == figure.start + len(figure.text):
        spans[-1] = spans[-1]._replace(end=spans[-1].end + extension.end())
    return spans


def is_announced(figure: Figure) -> bool:
    return figure.is_international or figure.label in _LABELS


def north_american_in(figure: Figure) -> list[Span]:
    """617-555-0165 is plain anywhere, even among other figures or in a file's name."""
    if len(figure.digits) < 10 or figure.is_international:
        return []
    parts = figure.parts(_NORTH_AMERICAN)
    if len(parts) == 1 and figure.text.startswith(("0", "8 (")) and len(figure.digits) < LONGEST:
        parts = [figure]  # A dialling prefix came first.
    return [part.span("phone") for part in parts if not part.is_something_else]


def _end_of_number(figure: Figure, listed: bool) -> int:
    """How much of the run, from its start, is a phone number."""
    labelled = _is_labelled(figure)
    if figure.is_international:
        return _international_end(figure, labelled)
    if figure.is_date and not (labelled and len(figure.digits) != 8):
        return 0
    if labelled or (listed and not figure.is_arithmetic and not figure.is_something_else):
        return _labelled_end(figure)
    return len(figure.text) if _is_national(figure) else 0


def _is_labelled(figure: Figure) -> bool:
    label, gap = figure.label, figure.before.rstrip()[-1:]
    if label in _LABELS and gap != ",":
        sure = label in _SURE_LABELS or gap == ":"
        return sure or not (figure.is_arithmetic or figure.digits.endswith("000"))
    if label in _SHORT_LABELS and gap == ":":
        return len(figure.digits) > 6 and not figure.is_arithmetic
    owned = not _NUMBER.isdisjoint(figure.words[-3:]) and _OWN_NUMBER.search(figure.before[-32:])
    return len(figure.digits) > 6 if owned else _is_labelled_after(figure)


def _is_labelled_after(figure: Figure) -> bool:
    """As on a business card: "781 1704 (office)"."""
    following = figure.next_word
    return (
        (following in _LABELS or (following in _SHORT_LABELS and len(following) > 2))
        and figure.after.partition("\n")[0].strip(" -()\r.,;").lower() == following
        and "\n" not in figure.text[:-7]  # That would be the end of a postal address.
        and not figure.is_arithmetic
    )


def _piece_ends(text: str, most: int) -> list[int]:
    """Where a number of six to `most` digits could stop and something else begin."""
    ends = (match.end() for match in _PIECE_END.finditer(text, 0, 4 * most))
    return [end for end in ends if 6 <= sum(map(str.isdigit, text[:end])) <= most]


def _end_within(text: str, most: int) -> int:
    return len(text) if len(text) <= most else max(_piece_ends(text, most), default=0)


def _international_end(figure: Figure, labelled: bool) -> int:
    """The longest start of the run that has a length in use in its country."""
    first_line, wrapped, _ = figure.text.partition("\n")
    if wrapped and sum(map(str.isdigit, first_line)) > 9 and is_valid(first_line):
        return len(first_line.rstrip())
    if labelled and len(figure.digits) < 13:
        return len(figure.text)
    for end in reversed(_piece_ends(figure.text, LONGEST + 1)):
        text = figure.text[:end]
        if (labelled or not _SUM.search(text)) and is_possible(text):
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
    """Whether a run with no label and no country code is a phone number all the same."""
    if not _could_be_dialled(figure):
        return False
    return _has_dialling_prefix(figure) or _is_cued(figure) or _is_in_an_address(figure)


def _could_be_dialled(figure: Figure) -> bool:
    if not 7 <= len(figure.digits) <= LONGEST or len(figure.groups) > 6:
        return False
    if 1 in figure.sizes[2:] or set(figure.digits) <= {"0", "1"}:
        return False  # An ISBN's check digit, a row of counts, or binary.
    return figure.is_bare and not figure.is_arithmetic


def _is_in_an_address(figure: Figure) -> bool:
    """Whether its place suggests a phone number. A faint suggestion needs a real number."""
    short = len(figure.digits) < 9
    if short and any(map(_YEAR.fullmatch, figure.groups)):
        return False
    if figure.sizes == (3, 4) and _TOWN.search(figure.before[-20:]):
        return False  # A Japanese postcode.
    near = {*figure.words, *words_in(figure.after)}
    if near & _PLACES and figure.before.endswith((" at ", "| ")):
        return not figure.digits.endswith("000")
    if len(figure.label) > 1 and figure.label in _SHORT_LABELS:
        return is_printed_somewhere(figure.digits, figure.sizes)
    if (short and len(figure.groups) == 1) or not (near & _HINTS or _stands_out(figure)):
        return figure.sizes in ((10,), (3, 7)) and is_valid(figure.digits, "US")
    return is_printed_somewhere(figure.digits, figure.sizes)


def _is_cued(figure: Figure) -> bool:
    """Whether its sentence is about phoning, and leads up to it."""
    if _CUES.isdisjoint(figure.words) or figure.digits.endswith("000"):
        return False
    sentence = _SENTENCE_END.split(figure.before)[-1]
    groups = figure.groups
    grouped = len(groups) > 1 and min(map(len, groups)) > 1 and not _YEAR.fullmatch(groups[0])
    led = figure.words[-1] in _LEADS or figure.before.endswith(": ")
    return not _CUES.isdisjoint(words_in(sentence)) and (grouped or led)


def _has_dialling_prefix(figure: Figure) -> bool:
    """A leading zero or a bracketed area code, which no quantity has."""
    sizes = figure.sizes
    if local := _AREA_CODE.fullmatch(figure.text):
        pages = RANGE.fullmatch(local[1]) and figure.text[0] not in "(0"  # 12(34) 567-890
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
