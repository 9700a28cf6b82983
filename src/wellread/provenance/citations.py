"""Finding author-year citations, and the surnames and year in each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from wellread.corpus.clean.citations import NAME, PAGES, YEAR

REACH = 200  # characters before a year in which its authors are sought

YEARS = re.compile(rf"{YEAR}(?:[,;]\s*{YEAR})*(?![\w%]|[-–/.]\d)")
ONE_YEAR = re.compile(YEAR)
AFTER_NAME = regex.compile(r"(?<=(?:\p{Lu}[\p{L}\p{M}'’-]+|\bal\.?|colleagues),?\s*[\s,(\[]\s*)")
CLOSING = regex.compile(rf"(?:,\s?[a-z]\b)*{PAGES}\s*([;)\]])")
OPEN_BRACKET = regex.compile(r"(?<=[(\[][^()\[\]]{1,600})")

# Words that open a sentence, and so look like the first of several names.
OPENER = (
    r"(?:However|Moreover|Furthermore|Thus|Hence|Therefore|Indeed|Instead|Nevertheless|Nonetheless"
    r"|First|Second|Third|Next|Then|Later|Here|Also|Yet|Still|Again|Likewise|Meanwhile"
    r"|\p{Lu}\p{Ll}+(?:al|ing|ent|ant|ar|ous|ate|ive|ab|se|ef|st|ed)ly"
    r"|As|And|But|Both|The|When|While|Whereas|Although|Though|Following|Unlike|Like|See|Per|For)"
)
SURNAME = rf"(?:{NAME}|\p{{Lu}}\p{{L}}+(?=\s+et\s+al\b))"  # even Page or Day, before "et al."
PERSON = rf"(?:\p{{Lu}}\.\s?){{0,3}}(?:{NAME}[ ]){{0,3}}(?P<name>{SURNAME})"
AND = r",?\s+(?:and|&|und|y|et)\s+"
ET_AL = r"(?P<others>,?\s+et\s+al\.?(?:['’]s)?|\s+and\s+colleagues)"
AUTHORS = regex.compile(
    rf"(?<![\w'’-])(?!{OPENER}(?:,\s+|\s+(?!and\b|et\b))\p{{L}})"
    rf"{PERSON}(?:{ET_AL}|(?:,\s+{PERSON}){{0,7}}{AND}{PERSON})?"
    r"(?P<gap>,?\s*(?P<bracket>[(\[])?\s*)\Z"
)
BEFORE_INITIALS = regex.compile(rf"{NAME}(?<!\b\p{{Lu}}{{1,3}})(?=,? \p{{Lu}}{{1,3}}\b)")
FIRST_LISTED = regex.compile(NAME)


class Cited(NamedTuple):
    text: str
    names: tuple[str, ...]  # the last word of each surname
    year: str  # without the letter of 2001a
    start: int = 0
    stop: int = 0


def cited_in(text: str) -> Iterator[Cited]:
    """(Lee, 2001), Lee (2001), (Lee & Cho 2001; Ito et al., 1999, 2003), and so on."""
    for years in YEARS.finditer(text):
        at = years.start()
        authors = AFTER_NAME.match(text, at) and AUTHORS.search(text, max(0, at - REACH), at)
        if authors and _is_citation(text, authors, years):
            yield from _each_year(text, authors, years)


def listed_authors(opening: str, year: str) -> Iterator[Cited]:
    """The work that an entry in a reference list names, given all that precedes its year."""
    if first := FIRST_LISTED.search(opening):
        written = BEFORE_INITIALS.findall(opening) or [first[0]]
        names = tuple(map(_last_word, written))
        authors = f"{written[0]} et al." if len(names) > 2 else " and ".join(written)
        yield Cited(f"{authors}, {year}", names, _bare(year))


def _is_citation(text: str, authors: regex.Match[str], years: re.Match[str]) -> bool:
    """Running prose has "in London, 1998" too."""
    if authors["others"] or CLOSING.match(text, years.end()):
        return True
    if authors["bracket"]:
        return text.startswith(",", years.end())
    alone = authors.start() == 0 and years.end() >= len(text) - 1
    return alone or ("," in authors["gap"] and bool(OPEN_BRACKET.match(text, authors.start())))


def _each_year(text: str, authors: regex.Match[str], years: re.Match[str]) -> Iterator[Cited]:
    names, start = tuple(map(_last_word, authors.captures("name"))), authors.start()
    closing = {"(": ")", "[": "]"}.get(authors["bracket"], "")
    for year in ONE_YEAR.finditer(text, *years.span()):
        wording = " ".join(f"{authors[0]}{year[0]}{closing}".split())
        stop = year.end() + len(closing) * text.startswith(closing, year.end())
        yield Cited(wording, names, _bare(year[0]), start, stop)
        start = year.end()


def _last_word(name: str) -> str:
    return re.sub(r"['’]s?$", "", name.split()[-1])


def _bare(year: str) -> str:
    return year[:4] if year[0].isdigit() else " ".join(year.lower().split())
