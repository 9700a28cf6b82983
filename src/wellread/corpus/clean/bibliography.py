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


PARTICLE = r"(?:v[ao]n|de[rnl]?|d[aiu]|l[ae]|te[rn]|dos|el|al)[ -]|d['’]"
SURNAME = rf"(?:{PARTICLE}){{0,2}}\p{{Lu}}[\p{{L}}\p{{M}}'’-]++"
FAMILY = rf"{SURNAME}(?: {SURNAME}){{0,2}}"
PERSON = rf"{SURNAME}(?: \p{{Lu}}\.)? {FAMILY}"
YEAR = r"(?:(?:1[5-9]|20)\d\d[a-z]?|n\.\s?d\.|[Ii]n press|forthcoming)"
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Spring|Summer|Fall|Winter)\w*+\.? \d"
OTHERS = r" and | & | et al| \("
RAISED = "[⁰¹²³⁴-⁹]"


def _any(*patterns: str) -> regex.Pattern[str]:
    return regex.compile("|".join(patterns))


NUMBER = regex.compile(
    rf"[\s•*·▪-]*+(\[[\w+ ]{{1,12}}\]|\(?\d{{1,3}}[.)](?!\d)|\d{{1,3}}(?= \p{{Lu}})|{RAISED}+)?\s*+"
)
# Ways to start that only an entry has.
CLEAR_AUTHOR = _any(
    rf"{FAMILY},? \p{{Lu}}\.(?! \p{{Ll}}{{4}})",  # Smith, J.
    rf"{FAMILY},? \p{{Lu}}[\p{{Lu}}-]{{0,3}}(?:[,.:;](?! \p{{Ll}}{{4}})|{OTHERS}| Jr| \d{{4}})",
    rf"(?:\p{{Lu}}\.[ -]?){{1,3}}{FAMILY}(?:[,.:]|{OTHERS})",  # J. Smith,
    rf"{FAMILY}, {FAMILY}(?: \p{{Lu}})?(?:,? and {PERSON})?\. [\p{{Lu}}\d“\"_*]",  # Smith, John.
    rf"{PERSON}(?:(?:,? and|,) {PERSON})*+\. {YEAR}\. ",  # John Smith. 2001.
    r"(?:[—–_-]{3,}|——?)[.,]",  # the same author again
)
# Ways to start that a sentence can share.
POSSIBLE_AUTHOR = _any(
    rf"{FAMILY}, {FAMILY}(?: \p{{Lu}}\b)?(?:[.,:;]|{OTHERS}| \d{{4}})",
    rf"{PERSON}(?:, | and ){PERSON}[.,]",
    rf"{FAMILY},? et al\b",
    rf"{PERSON}(?: and {PERSON})?, (?:[“\"]|[^()]{{3,150}} \([^():]+: )",  # a note in Chicago style
    rf"\p{{Lu}}[^.:;!?]{{1,100}}\. (?:\({YEAR}[^()]{{0,15}}\)|{YEAR})\. ",  # an organisation
    r"\p{Lo}{2,5}\s?[,，、.．・(（]",  # a Chinese, Japanese or Korean name
)
DATE = regex.compile(rf"(?<![\d.]){YEAR}(?!\d)")
# The date where a style puts it: set off after the authors, or closing the entry.
PLACED_DATE = _any(
    rf"[(（]{YEAR}(?:, \w+\.?(?: \d+)?)?[)）](?:[.:,．]| ?[\p{{Lu}}\p{{Lo}}‘“'\"『「]|$)",
    rf"[.,;] {YEAR}(?:[.;:]|, \d|\)?$|\)[.,])",
    rf" {YEAR} \p{{Lu}}(?<=(?:[a-z,] \p{{Lu}}\p{{Ll}}+|\p{{Lu}}\.) \w+ .)",
)
LOCATOR = _any(
    r"\d ?\([\w –/-]{1,12}\)[:,] ?[A-Za-z]?\d",  # 12(3), 45
    r"\d: ?[A-Za-z]{0,2}\d+ ?[–-] ?[A-Za-z]?\d(?!\d:)",  # 12:45-67
    r"[\p{L}.,;] ?\d{1,4}(?:: ?[A-Za-z]{1,2}\d|:\d+\.)",  # 12:e45
    r"[\p{L}.,] \d{1,4}, [A-Za-z]?\d+[–-][A-Za-z]?\d+(?:\.|$| \()",  # 12, 45-67.
    r"\b(?:pp|[Vv]ol|Bd|S|[Сс])\. ?\d+(?:[–,-]|\.? ?(?:no|\())",
    r"\b10\.\d{4,5}/|ISBN|arXiv|PMID",
    r"\[(?:[JMCDRN]|EB/OL)\]|[. ]// ?\p{Lu}",  # the Chinese and Russian standards
)
VENUE = _any(
    r"\b(?:Press|Publish(?:ers?|ing)|Publications|Books|Verlag|[ÉE]ditions|Editorial)\b",
    r"\b(?:Journal|Revista|Revue|Zeitschrift|Proc|Proceedings|Conference|Review|Quarterly)\b",
    r"\b(?:Springer|Wiley|Routledge|Elsevier|Penguin|Sage|[Tt]hesis|[Dd]issertation|Hrsg)\b",
    r"\b(?:Retrieved|Accessed|Available (?:at|from|online)|Print\.|Web\.|[Ee]d[sn]?\.[),])",
    r"[.(] ?\p{Lu}[\p{L}. ]{1,20}(?:, \p{Lu}[\p{L}.]+)? ?: \p{Lu}",  # Leeds: Tern
    r"\b\d(?:st|nd|rd|th) [Ee]d(?:ition|n)\b",
    r"https?:|www\.|出版|書店|学报|[『《]",
)

SAME_AGAIN = regex.compile(r"(?i:ibid(?:em)?|ebd)\.?(?:,? (?:pp?\. ?|S\. ?)?[\d–, -]+)?\.?")

PLAIN_WORD = regex.compile(r"(?<!\S)\p{Ll}{2,}+[,.;:]?(?!\S)|\p{Lo}{3}")
# Sentences are full of these, and titles nearly free of them.
CLAUSE_WORD = regex.compile(
    r"(?<!\S)(?:is|are|was|were|has|have|had|been|[Ww]e|[Hh]e|[Ss]he|[Tt]hey|[Ii]t|you|my|our|his"
    r"|her|[Tt]his|[Tt]hese|that|which|who|but|would|could|should|will|also|[Ss]ee|says?|said"
    r"|wrote|ist|sind|wurden?|dass|nicht|est|sont|qu[ei]|fue|что|это|был[аи]?)(?![\w-])"
    r"|[了是]|です|ます"
)
# How prose cites.
CITING = _any(
    rf"\({YEAR}\),? (?!v[ao]n |de |in |pp?\b)\p{{Ll}}{{2,}} \p{{Ll}}",  # Smith (2001) found
    rf"[(;](?<!edition \() ?(?!\p{{Lu}}{{2}}|{MONTH})"  # after an edition, it is the publisher
    rf"{FAMILY}(?: et al\.?| (?:and|&) {FAMILY})?,? {YEAR}[;)]",
    r"\p{Ll} \[\d+(?:[,–-] ?\d+)*\][.,]",
)
LONGEST_SCRAP = 160
LONGEST_ENTRY = 400


def grade(line: str) -> Grade:
    """Up to two marks each for author, date and source, less what reads like a sentence."""
    text = " ".join(line.split())
    if len(text) < 30 and SAME_AGAIN.fullmatch(NUMBER.sub("", text, count=1)):
        return Grade.STRONG
    author, numbered = _opening(text)
    date = 2 if PLACED_DATE.search(text) else bool(DATE.search(text))
    source = 2 if LOCATOR.search(text) else bool(VENUE.search(text))
    # Steps and timelines are numbered too, but not in square brackets.
    trusted = author == 2 or (numbered and author > 0 and text.startswith("["))
    marks = author + date + source + (numbered and (trusted or source > 0))
    if marks < 2 and len(text) > LONGEST_SCRAP:
        return Grade.PROSE  # whatever its wording, which is slow to judge
    excess = _wordiness(text, benefit_of_doubt=trusted)
    if marks >= 6 and excess <= 1:
        return Grade.CERTAIN
    if marks - excess >= 4:
        return Grade.STRONG
    if marks - excess >= 2:
        return Grade.LIKELY
    return Grade.PROSE if _is_prose(text, excess) else Grade.SCRAP


def opens_like_entry(line: str) -> bool:
    return any(_opening(" ".join(line[:140].split())))


def could_start_list(line: str) -> bool:
    """A quick test for a list with no heading. Prose fails it within its first sentences."""
    return opens_like_entry(line) and len(CLAUSE_WORD.findall(line, 0, LONGEST_ENTRY)) < 5


def has_date_or_venue(line: str) -> bool:
    return bool(DATE.search(line) or VENUE.search(line) or LOCATOR.search(line))


def _opening(text: str) -> tuple[int, bool]:
    """How clearly the line starts with an author, and whether a number comes first."""
    number = NUMBER.match(text)
    start, numbered = (number.end(), bool(number[1])) if number else (0, False)
    if CLEAR_AUTHOR.match(text, start):
        return 2, numbered
    return bool(POSSIBLE_AUTHOR.match(text, start)), numbered


def _wordiness(text: str, benefit_of_doubt: bool) -> int:
    """How far the wording goes past a title's."""
    entries = _entries_in(text)
    words = len(PLAIN_WORD.findall(text)) / entries
    clauses = len(CLAUSE_WORD.findall(text)) / entries
    citing = len(CITING.findall(text)) / entries
    return int(max(0, words - 20) / 10 + clauses * (0.67 if benefit_of_doubt else 1) + citing * 3)


def _entries_in(text: str) -> int:
    """A long line may be a whole list run together."""
    if len(text) < LONGEST_ENTRY:
        return 1
    sources = max(len(LOCATOR.findall(text)), len(VENUE.findall(text)))
    return max(1, min(len(DATE.findall(text)), sources))


def _is_prose(text: str, excess: int) -> bool:
    if len(text) > LONGEST_SCRAP or excess >= 2:
        return True
    return (
        bool(SENTENCE_END.search(text[-9:]) and CLAUSE_WORD.search(text)) and not text[0].islower()
    )
