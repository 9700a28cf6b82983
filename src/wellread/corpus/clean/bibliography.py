"""How much one line looks like an entry in a list of references, in any style."""

from enum import IntEnum

import regex

from wellread.corpus.clean.edits import SENTENCE_END


class Grade(IntEnum):
    PROSE = 0
    SCRAP = 1  # too short to tell: a heading, or a piece of an entry
    LIKELY = 2  # an entry, if it is in a list
    STRONG = 3  # an entry, if there are others near it
    CERTAIN = 4


SURNAME = (
    r"(?:(?:v[ao]n|de[rnl]?|d[aiu]|l[ae]|te[rn]|dos|el|al)[ -]|d['’]){0,2}\p{Lu}[\p{L}\p{M}'’-]++"
)
FAMILY = rf"{SURNAME}(?: {SURNAME}){{0,2}}"
YEAR = r"(?:(?:1[5-9]|20)\d\d[a-z]?|n\.\s?d\.|[Ii]n press|forthcoming)"

NUMBER = regex.compile(
    r"[\s•*·▪-]*+(\[[\w+ ]{1,12}\]|\(?\d{1,3}[.)](?!\d)|\d{1,3}(?= \p{Lu}))?\s*+"
)
INITIALS_FORM = regex.compile(
    rf"""{FAMILY},? \p{{Lu}}\.(?! \p{{Ll}}{{4}})"""  # Smith, J. or Smith J.
    rf"""|{FAMILY},? \p{{Lu}}[\p{{Lu}}-]{{0,3}}(?: Jr| \d[a-z]{{2}})?(?:[,.:;]| \(| and | & | et al| \d{{4}})"""
    rf"""|(?:\p{{Lu}}\.[ -]?){{1,3}}{FAMILY}(?:[,.:]| and | & | et al| \()"""  # J. Smith,
    r"""|(?:[—–_-]{3,}|——?)[.,]"""  # the same author again
)
FULL_NAME_FORM = regex.compile(
    rf"{FAMILY}, {FAMILY}(?: \p{{Lu}}\b)?(?:[.,:;]| and | & | \()"  # Smith, John.
    rf"|{SURNAME}(?: \p{{Lu}}\.)? {FAMILY}(?:, | and ){SURNAME}(?: \p{{Lu}}\.)? {FAMILY}[.,]"
    rf"|{FAMILY},? et al\b"
    r"|\p{Lo}{2,5}\s?[,，、.．・(（]"  # a Chinese, Japanese or Korean name
)
DATE = regex.compile(rf"(?<![\d.]){YEAR}(?!\d)")
# The date where a style puts it: set off after the authors, or closing the entry.
PLACED_DATE = regex.compile(
    rf"[(（]{YEAR}(?:, \w+\.?(?: \d+)?)?[)）](?:[.:,．]| ?[\p{{Lu}}\p{{Lo}}‘“'\"『「]|$)"
    rf"|[.,] {YEAR}(?:[.;:]|, \d|\)?$|\)[.,])"
)
LOCATOR = regex.compile(
    r"\d ?\([\w –/-]{1,12}\)[:,] ?[A-Za-z]?\d|\d: ?[A-Za-z]{0,2}\d+ ?[–-] ?[A-Za-z]?\d"
    r"|[\p{L}.,;] ?\d{1,4}(?:: ?[A-Za-z]{1,2}\d|:\d+\.|, [A-Za-z]?\d+[–-][A-Za-z]?\d+(?:\.|$| \())"
    r"|\b(?:pp|[Vv]ol|Bd|S|[Сс])\. ?\d+(?:[–,-]|\.? ?(?:no|\())|\b10\.\d{4,5}/|ISBN|arXiv|PMID"
    r"|\[(?:[JMCDRN]|EB/OL)\]|\. ?// ?\p{Lu}| // \p{Lu}"
)
VENUE = regex.compile(
    r"\b(?:Press|Publish(?:ers?|ing)|Publications|Books|Verlag|[ÉE]ditions|Editorial|Journal|Proc\b"
    r"|Proceedings|Conference|Review|Quarterly|Springer|Wiley|Routledge|Elsevier|Penguin|Sage"
    r"|Retrieved|Accessed|Available (?:at|from|online)|[Tt]hesis|[Dd]issertation|Hrsg|Print\.|Web\.)"
    r"|\(?\b[Ee]d[sn]?\.[),]|https?:|www\.|[.(] ?\p{Lu}[\p{L}. ]{1,20}(?:, \p{Lu}[\p{L}.]+)? ?: \p{Lu}"
    r"|出版|書店|学报|[『《]"
)

PLAIN_WORD = regex.compile(r"(?<!\S)\p{Ll}{2,}+[,.;:]?(?!\S)|\p{Lo}{3}")
# Sentences are full of these, and titles nearly free of them.
CLAUSE_WORD = regex.compile(
    r"(?<!\S)(?:is|are|was|were|has|have|had|been|[Ww]e|[Hh]e|[Ss]he|[Tt]hey|[Ii]t|you|my|our|his|her"
    r"|[Tt]his|[Tt]hese|that|which|who|but|would|could|should|will|also|[Ss]ee|says?|said|wrote"
    r"|ist|sind|wurden?|dass|nicht|est|sont|qu[ei]|fue|что|это|был[аи]?)(?![\w-])|[了是]|です|ます"
)
# "Smith (2001) found" and "(Smith, 2001)" are how prose cites.
CITING = regex.compile(
    rf"\({YEAR}\),? (?!v[ao]n |de |in |pp?\b)\p{{Ll}}{{2,}} \p{{Ll}}"
    rf"|\({FAMILY}(?: et al\.?| (?:and|&) {FAMILY})?,? {YEAR}[;)]|\p{{Ll}} \[\d+(?:[,–-] ?\d+)*\]"
)
LONGEST_SCRAP = 160


def grade(line: str) -> Grade:
    text = " ".join(line.split())
    marks = _marks(text)
    excess = _wordiness(text)
    if marks >= 6 and excess <= 1:
        return Grade.CERTAIN
    if marks - excess >= 4:
        return Grade.STRONG
    if marks - excess >= 2:
        return Grade.LIKELY
    return Grade.PROSE if _is_prose(text, excess) else Grade.SCRAP


def opens_like_entry(line: str) -> bool:
    """A quick test, which every line passes that can start a list with no heading."""
    return _opening(" ".join(line[:120].split())) > 0


def has_date_or_venue(line: str) -> bool:
    return bool(DATE.search(line) or VENUE.search(line) or LOCATOR.search(line))


def _opening(text: str) -> int:
    number = NUMBER.match(text)
    start, numbered = (number.end(), bool(number[1])) if number else (0, False)
    if INITIALS_FORM.match(text, start):
        return 2 + numbered
    return bool(FULL_NAME_FORM.match(text, start)) + numbered


def _marks(text: str) -> int:
    date = 2 if PLACED_DATE.search(text) else bool(DATE.search(text))
    source = 2 if LOCATOR.search(text) else bool(VENUE.search(text))
    return _opening(text) + date + source


def _wordiness(text: str) -> int:
    """How far the wording goes past a title's. A line may be many entries run together."""
    entries = max(1, len(PLACED_DATE.findall(text)) if len(text) > 400 else 1)
    words = len(PLAIN_WORD.findall(text)) / entries
    clauses = len(CLAUSE_WORD.findall(text)) / entries
    citing = len(CITING.findall(text)) / entries
    return int(max(0, words - 20) / 10 + clauses * 0.67 + citing * 3)


def _is_prose(text: str, excess: int) -> bool:
    if len(text) > LONGEST_SCRAP or excess >= 2:
        return True
    return (
        bool(SENTENCE_END.search(text[-9:]) and CLAUSE_WORD.search(text)) and not text[0].islower()
    )
