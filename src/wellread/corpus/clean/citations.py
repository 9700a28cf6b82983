"""In-text citations: (Smith & Lee, 2001), Smith (2001), [3, 5-7] and (Smith 42)."""

from collections.abc import Iterator

import regex

from wellread.corpus.clean.edits import Rule, cut, each_block

YEAR = r"(?:(?:1[6-9]|20)\d\d[a-z]?|n\.d\.|in\spress)"
PAGES = r"(?:[,:]\s?(?:pp?\.\s?)?\d{1,4}(?:[-–]\d+)?(?!\d))?"
YEARS = rf"{YEAR}(?:,\s?(?:{YEAR}|[a-z]\b))*{PAGES}"
# Capitalised words that come before a number and are nobody's name.
NOT_A_NAME = (
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|Spring|Summer|Fall|Autumn|Winter|Since|In|From|Until|Before|After|Born|Died|AD|Fig|Figures?"
    r"|Tables?|Chapter|Section|Appendix|Equation|Step|Part|Page|Box|Video|Experiment|Study|Group"
    r"|Day|Week|Year|Phase|Stage|Level|Grade|Model|Version|Item|Article|Act|Type|Room|Panel)\b"
)
NAME = (
    rf"(?:(?:van|von|de[rnl]?|d[aiu]|l[ae])\s){{0,2}}(?!{NOT_A_NAME})\p{{Lu}}[\p{{L}}\p{{M}}'’-]++"
)
AUTHORS = rf"{NAME}(?:(?:,?\s(?:and|&|und|y|et)\s|,?\s){NAME}){{0,7}}(?:\set\sal\.?)?"
SIGNAL = r"(?:(?:see(?:\salso)?|e\.g\.|cf\.|reviewed\s(?:in|by)|as\scited\sin),?\s)*"
CITED = regex.compile(rf"\s*{SIGNAL}(?:{AUTHORS},?\s{YEARS}|{YEARS}(?=\s*\Z))\s*")
AUTHOR_AND_PAGE = regex.compile(rf"{AUTHORS}\s\d{{1,3}}(?:[-–]\d+)?|pp?\.\s?\d+(?:[-–]\d+)?")
AFTER_AUTHOR = regex.compile(r"(?<=(?:\p{Lu}[\p{L}'’-]+|\bal\.?)\s)")
BRACKETED = regex.compile(r"\(([^()]{3,600})\)|\[([^\[\]]{3,600})\]")
# After a name or a bracket it is an index, and from nought it is a range of values.
NUMBERED = regex.compile(
    r"(?<![\w\])=]|\b(?:in|of|to|interval|range)\s)"
    r"(?:[,–-]?\[[1-9]\d{0,2}(?:\s?[,;–-]\s?[1-9]\d{0,2})*+\])++(?!\()"
)


def remove_citations(text: str) -> str:
    numbered = [match.span() for match in NUMBERED.finditer(text)]
    return cut(text, sorted([*numbered, *_author_spans(text)]))


def _author_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in BRACKETED.finditer(text):
        inside = match[1] or match[2]
        parts = inside.split(";")
        if inside[0].isdigit() and not AFTER_AUTHOR.match(text, match.start()):
            continue
        if all(map(CITED.fullmatch, parts)) or AUTHOR_AND_PAGE.fullmatch(inside):
            yield match.span()
        else:
            yield from _trailing(parts, match.end() - 1)


def _trailing(parts: list[str], end: int) -> Iterator[tuple[int, int]]:
    """The citations that close a remark, as in "(Figure 2; Smith, 2001)"."""
    start = end
    while len(parts) > 1 and CITED.fullmatch(parts[-1]):
        start -= len(parts.pop()) + 1
    yield start, end


CITATIONS = Rule(each_block(remove_citations), hint=r"(?:\d[a-z]?|n\.d\.|press)[)\]]")
