"""A run of digits, and what the words around it say that it is."""

import re
from itertools import filterfalse, pairwise
from typing import NamedTuple

from wellread.corpus.scrub.spans import Span
from wellread.readers.words import word_set

REACH = 60  # characters of context on either side

YEAR = r"(?:1[5-9]|20)\d\d"
LINE_BREAK = r"(?: ?\r?\n){1,2} {0,8}"
DECIMAL = r"(?:^\+?|[\s(/-])\d+\.\d+(?:$|[\s)/-])"
DOI = r"10\.\d{4,9}/\S*"
RANGE = re.compile(r"([1-9]\d{0,9})\s*[-/]\s*([1-9]\d{0,9})")
# A value with a fixed shape is not the middle of a longer code.
OPENS, CLOSES = r"(?<![0-9])(?<![0-9][-./])", r"(?![-./]?[0-9])"

# Brackets hold an area code, unless they hold a year.
_PIECE = rf"(?:[0-9]++|\((?!{YEAR}\)|[1-9]\d*-)[+ ]?[0-9]{{1,5}}(?:[ -][0-9]{{1,4}})? ?\))"
# A full stop and a space end a sentence, and so a run. A full stop and a line break may not,
# and once that line is unwrapped, only the shape of 617.555. 0165 tells.
_UNWRAPPED = r"(?<=\d{3}\.\d{3})\. (?=\d{4}\b)|\. (?=\d{3}\.\d{4}\b)"
_GAP = rf"(?: ?(?:--?|/) ?|{_UNWRAPPED}|\.| \. | {{0,2}})"
_LINE = rf"{_PIECE}(?:{_GAP}{_PIECE}){{0,24}}+"
# Figures on one line, and those at the start of the next.
RUN = re.compile(rf"(?P<line>(?:\+\s?)?{_LINE})(?:{_GAP}{LINE_BREAK}[-.]?(?P<next>{_LINE}))?")

_GROUP = re.compile(r"[0-9]+")
# Labels that are signs, or cannot be told from their neighbours for want of spaces.
_UNSPACED_LABEL = re.compile(
    "电话|電話|手机|手機|传真|傳真|号码|號碼|携帯|전화|휴대폰|연락처|โทร|[☎☏✆📞📱]"
)
# A placeholder is no label, even where the end of the context cuts through it.
_WORD = re.compile(r"<[a-z]+(?:>|\Z)|\A[a-z]+>|[^\W\d_]+")
_DATE = re.compile(
    r"(?:[12]\d{3}([-./ ])[01]?\d\1[0-3]?\d|[0-3]?\d([-./])[0-3]?\d\2(?:1[5-9]|20)?\d\d)"
    rf"{CLOSES}|[01]?\d/{YEAR}\s*-"
)
# 1.234.567, Law 205/1993, and the ISSN and year in a journal's footer.
_AMOUNT = re.compile(
    rf"{DECIMAL}|^[1-9]\d?(?:\.\d{{3}})+$|^[1-9]\d*/{YEAR}$|^\d{{4}}-\d{{4}}/\d\d\b"
)
# The run is the tail of a word, a decimal, a sum of money, a DOI or a web address.
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z_$€£¥=^±×/]|[0-9][,:]|\w[-.(]|[$€£¥] |\W\.)\Z")
_JOINED_AFTER = re.compile(r"[A-Za-z_%°±×]|[-/][A-Z]|[,:][0-9]{1,3}\b(?![-. ][0-9])| [%°±×]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?: \d{3})+")
# An identifier's name comes straight before it: "ISBN-10: ", but not "the project at ".
_NAMED = re.compile(r"(?:[A-Za-z](?<!\bat)(?<!\bon)|-1[03])(?:[.:]?[:#=/\" ]{0,3}|(?<=[A-Z])\s)\Z")
_UNIT = re.compile(r" ([a-z]+|[A-Za-z]{2,3})\b(?!:)")


_FILLERS = word_set("number numbers no nr num n nº is was are at on my of de du s est es ist")
_IDENTIFIERS = word_set("""
    isbn issn eissn doi pmid pmcid orcid arxiv oclc lccn ean upc gtin asin sku rrid cas ec id
    grant grants award awards contract project patent protocol approval permit accession gi
    cat catalog catalogue lot part serial model product item order invoice tracking case docket
    pp page pages vol volume version versions v ver release build revision section sections
    chapter clause table figure fig equation eq seed timestamp position positions residues
    population total usd eur gbp bulletin standard
""")
_ESTIMATES = word_set("""
    about around approximately nearly almost over than estimated stood stands peaked valued
""")
_UNITS = word_set("""
    bp kb mb gb bytes bits nm mm cm km m kg mg g ml l hz khz mhz ms sec seconds years bc bce ad ce
    cells reads people persons inhabitants copies times tons tonnes dollars euros pounds usd eur
    gbp rpm
""")


class Figure(NamedTuple):
    """Digits with the separators that people put between them, and the text on either side."""

    text: str
    start: int
    groups: list[str]
    digits: str
    before: str
    after: str
    words: list[str]  # those of `before`, in lower case
    label: str  # the last of them that tells anything: "fax" in "my fax number is"

    def span(self, kind: str) -> Span:
        return Span(self.start, self.start + len(self.text), kind)

    def part(self, start: int, end: int) -> "Figure":
        """Some of the run, with the rest as its context."""
        if end - start == len(self.text):
            return self
        offset = len(self.before)
        part = figure_at(self.before + self.text + self.after, offset + start, offset + end)
        return part._replace(start=self.start + start)

    def parts(self, shape: re.Pattern[str]) -> list["Figure"]:
        return [self.part(*match.span()) for match in shape.finditer(self.text)]

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.groups))

    @property
    def next_word(self) -> str:
        word = _WORD.match(self.after.lstrip(" -("))
        return word[0].lower() if word else ""

    @property
    def is_fragment(self) -> bool:
        if self.before[-1:] == "," == self.after[:1]:  # A cell among comma-separated values.
            return False
        return bool(_JOINED_BEFORE.search(self.before[-2:]) or _JOINED_AFTER.match(self.after))

    @property
    def is_something_else(self) -> bool:
        """Whether the text names it as an identifier or a quantity."""
        if self.label in _IDENTIFIERS and _NAMED.search(self.before[-10:]):
            return True
        if self.label in _ESTIMATES and _THOUSANDS.fullmatch(self.text):
            return True
        unit = _UNIT.match(self.after)
        return unit is not None and unit[1].lower() in _UNITS

    @property
    def is_bare(self) -> bool:
        return not (self.is_fragment or self.is_something_else)

    @property
    def is_international(self) -> bool:
        return "+" in self.text[:2]

    @property
    def is_date(self) -> bool:
        return bool(_DATE.match(self.text.lstrip("(")))

    @property
    def is_series(self) -> bool:
        """Whether it reads as years, round amounts or evenly spaced steps."""
        if len(self.groups) < 2 or max(map(len, self.groups)) > 9:
            return False
        values = list(map(int, self.groups))
        if len(values) > 2 and {b - a for a, b in pairwise(values)} in ({1}, {2}, {5}, {10}):
            return True
        return self.digits[0] != "0" and (
            all(1400 <= value < 2100 for value in values)
            or all(value % (10 if value < 200 else 25) == 0 for value in values)
            or (len(values) > 2 and all(b == 2 * a for a, b in pairwise(values)))
        )

    @property
    def is_range(self) -> bool:
        if not (ends := RANGE.fullmatch(self.text)):
            return False
        low, high = map(int, ends.groups())
        alike = len(ends[1]) == len(ends[2]) and ends[1][0] in ("1", ends[2][0])
        return 0 < high - low < 300 or (alike and low < high)

    @property
    def is_arithmetic(self) -> bool:
        return self.is_range or self.is_series or bool(_AMOUNT.search(self.text))


def figure_at(text: str, start: int, end: int) -> Figure:
    groups = _GROUP.findall(text, start, end)
    before = text[max(0, start - REACH) : start]
    after = text[end : end + REACH]
    words = words_in(before)
    label = next(filterfalse(_FILLERS.__contains__, reversed(words)), "")
    return Figure(text[start:end], start, groups, "".join(groups), before, after, words, label)


def words_in(text: str) -> list[str]:
    spaced = text if text.isascii() else _UNSPACED_LABEL.sub(" phone ", text)
    return _WORD.findall(spaced.lower())
