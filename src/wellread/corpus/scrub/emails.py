"""Email addresses: plain, broken over a line, or disguised as name [at] host."""

import re
from collections.abc import Iterator

import regex

from wellread.corpus.scrub.characters import UNSPACED
from wellread.corpus.scrub.figures import LINE_BREAK, words_in
from wellread.corpus.scrub.spans import Span
from wellread.readers.words import word_set

LONGEST_NAME = 160  # characters before the @, with room for {a, b, c}@host

# Endings that are no English word, so they can vouch for a doubtful address.
_ENDING = (
    "(?:com|org|net|edu|gov|mil|int|info|biz|io|eu|uk|de|fr|es|nl|ch|se|dk|fi|pl|cz|pt|gr|ru|ua"
    "|tr|il|ca|mx|br|ar|cl|au|nz|cn|jp|kr|tw|hk|sg|za|ng|ke|ie|hu|ro|(?:ac|co|edu|gov)\\.[a-z]{2})"
)
_MAILBOX = "(?:gmail|googlemail|hotmail|yahoo|outlook|icloud|protonmail|aol|gmx)"
_OPEN, _CLOSE = r"[\[({<*_-]{1,2} ?", r" ?[\])}>*_-]{1,2}"

_AT = re.compile(
    r"(?=[-@%\\&[({<*_aA])"  # One test rules out most places.
    rf"(?:(?P<sign>@|%40|\\@|&#64;|{_OPEN}(?:at|AT|At|ät|@){_CLOSE})\s{{0,10}}"
    r"|(?<=\s)(?:at|AT|At)\s{1,2})"
)
_SPELLED_DOT = (
    r"\s{0,2}(?:[\[({<] ?(?i:dot|punkt|point|punto|\.) ?[\])}>]|[*_-](?i:dot)[*_-])\s{0,2}"
    r"|\s(?i:dot)\s"
)
_LETTER = rf"[[\p{{L}}\p{{M}}0-9]--[{UNSPACED}]]"
_LABEL = rf"{_LETTER}++(?:-++(?:{LINE_BREAK})?{_LETTER}++)*+"
_ENDS_WELL = rf"(?=(?:[a-z0-9-]++ ?\. ?){{0,4}}{_ENDING}\b)"
_WRAPPED_LABEL = rf"{_LABEL}(?:(?<!\.{_ENDING}){LINE_BREAK}{_ENDS_WELL}{_LABEL})?"
_DOT = rf"(?:{_SPELLED_DOT}|(?:{LINE_BREAK})?\.| ?\.(?: |{LINE_BREAK}){_ENDS_WELL})"
_SENTENCE_START = rf"\p{{Lu}}\p{{Ll}}++\s(?<!(?i:{_ENDING})\s)"
_HOST = regex.compile(
    # A host has a dot, so until the first one a line break cannot be its end.
    rf"{_WRAPPED_LABEL}(?:{_DOT}|\.{LINE_BREAK}(?=[a-z])){_WRAPPED_LABEL}"
    rf"(?:{_DOT}(?!{_SENTENCE_START}){_LABEL}){{0,8}}(?<=\p{{L}}{{2}}\d?)|{_MAILBOX}\b",
    regex.V1,
)
# Matched backwards from the @.
_NAME = regex.compile(
    rf"[{_LETTER}_](?:[{_LETTER}_+%&'-]|\\(?=_)|\.(?<!\.\.)|{_SPELLED_DOT}"
    rf"|(?<=\w[-_+]){LINE_BREAK}|{LINE_BREAK}(?=[._]))*"
    rf"|[{{\[][\w.+-]+(?:\s*[,;|]\s*[\w.+-]+)+[}}\]]|\"[\w .]+\"|[{UNSPACED}]{{1,8}}",
    regex.V1 | regex.REVERSE,
)
# The first half of a name that was wrapped is known by what introduces it. Unwrapping leaves a
# space where the line ended.
_FIRST_HALF = regex.compile(
    r"(?<=(?:[:<(,;|]|\b(?:to|at|is|or|and|with|via|ask|contact|[Ee]?-?mail)) ?)"
    rf"\b(?P<word>[\w+.-]+)\.(?:{LINE_BREAK}|(?<!\p{{Lu}}\w*\.) )"
    rf"|(?<=[<(]|(?i:mail): ?|\b(?:to|at) (?=[a-z]))(?P<word>[\w+.-]+){LINE_BREAK}"
    rf"|(?<= )(?P<word>[a-z]{{2,}}[._][a-z]+)(?<!\.{_ENDING}){LINE_BREAK}",
    regex.REVERSE,
)
# With no introduction, a full stop ends a sentence, unless the sentence goes on after the address.
_FIRST_HALF_IN_SENTENCE = regex.compile(
    rf"(?<= )(?P<word>[a-z]+)\.(?:{LINE_BREAK}| )", regex.REVERSE
)
_GOES_ON = re.compile(r",? (?!is|was|will|can)[a-z]|\)")
# What comes before an address that is written with a bare "at".
_INTRODUCTION = re.compile(
    r"(?:mail|mailto|contact|address|correspondence)(?: is)?\W{1,3}\Z"
    r"|\b(?:write|send|sent|reach|addressed|e?mail|contact)\b[\w ]* (?:to|at|on)\s\Z",
    re.IGNORECASE,
)
_KNOWN_HOST = re.compile(rf"(?:(?:\b|_){_ENDING}\d?|\A{_MAILBOX})\Z", re.IGNORECASE)
# logo@2x.png, and a chemist's Fe3O4@SiO2 at the end of a sentence.
_NOT_AN_ADDRESS = re.compile(
    r".*@[\w-]+\.(?:png|jpe?g|gif|svg|webp|pdf|js|css|html?)|\w+@(?:[A-Z]\w*|\d+)\.[A-Z][a-z]+"
)
_PROSE = word_set("""
    me us him her them it you available online found hosted website site page look looking here
    out up more free is are was were be details information directly author authors and or the a
    an www
""")


def emails_in(text: str) -> Iterator[Span]:
    for at in _AT.finditer(text):
        host = _HOST.match(text, at.end(), at.end() + 255)
        if not host:
            continue
        earliest = max(0, at.start() - LONGEST_NAME)
        name_end = earliest + len(text[earliest : at.start()].rstrip())
        name = _NAME.match(text, earliest, name_end)
        if name and _is_address(text, name, at, host):
            yield Span(_start_of(text, name, host), host.end(), "email")


def _start_of(text: str, name: regex.Match[str], host: regex.Match[str]) -> int:
    """Where the name begins, which may be on the line before."""
    half = _FIRST_HALF.match(text, name.pos, name.start())
    if not half and _GOES_ON.match(text, host.end()):
        half = _FIRST_HALF_IN_SENTENCE.match(text, name.pos, name.start())
    return int((half if half and half["word"] not in _PROSE else name).start())


def _is_address(
    text: str, name: regex.Match[str], at: re.Match[str], host: regex.Match[str]
) -> bool:
    """Whether a name, a kind of @ and a host are an address, and not prose or code."""
    known = bool(_KNOWN_HOST.search(host[0]))
    plausible = known or not host[0][-3].isalnum()  # Two letters name a country.
    joint = text[name.end() : host.start()]
    if joint == "@":
        return known or not _NOT_AN_ADDRESS.fullmatch(text, name.start(), host.end())
    if at["sign"] == "@":  # Not "x @ self.weight", "follow @some.one" or a decorator.
        prose = name[0].lower() in _PROSE and "\n" not in joint
        return not prose and (known if joint == " @" else plausible)
    if at["sign"]:  # Not "stay-at-home.Then".
        return plausible or at["sign"][0] in "[({<"
    return plausible and _is_disguised(text, name, at[0], host)


def _is_disguised(text: str, name: regex.Match[str], at: str, host: regex.Match[str]) -> bool:
    """A bare "at" is mostly prose, as in "available at example.org"."""
    labels = words_in(host[0])
    before, after = (
        text[max(0, name.start() - 40) : name.start()],
        text[host.end() : host.end() + 1],
    )
    if name[0].lower() in _PROSE or len(labels) < 2 or labels[0] in _PROSE or after == "/":
        return False
    return (
        "dot" in labels
        or at.isupper()
        or before[-1:] + after == "<>"
        or bool(_INTRODUCTION.search(before))
        or (name[0][0].isalpha() and ("." in name[0] or "_" in name[0]))
        or bool(re.match(rf"{_MAILBOX}\b", host[0]))
    )
