"""Email addresses: plain, broken over a line, or disguised as name [at] host."""

import re
from collections.abc import Iterator

import regex

from wellread.corpus.scrub.characters import UNSPACED
from wellread.corpus.scrub.figures import LINE_BREAK, vocabulary, words_in
from wellread.corpus.scrub.spans import Span

LONGEST_NAME = 160  # characters before the @, with room for {a, b, c}@host

# Endings that are no English word, so they can vouch for a doubtful address.
_ENDING = (
    "(?:com|org|net|edu|gov|mil|int|info|biz|io|eu|uk|de|fr|es|nl|ch|se|dk|fi|pl|cz|pt|gr|ru|ua"
    "|tr|il|ca|mx|br|ar|cl|au|nz|cn|jp|kr|tw|hk|sg|za|ng|ke|ie|hu|ro|(?:ac|co|edu|gov)\\.[a-z]{2})"
)
_SPELLED_DOT = (
    r"\s{0,2}[\[({<] ?(?i:dot|punkt|point|punto|\.) ?[\])}>]\s{0,2}|\s(?:dot|DOT)\s|_dot_"
)
_LETTER = rf"[[\p{{L}}\p{{M}}0-9]--[{UNSPACED}]]"
_LABEL = rf"{_LETTER}++(?:-++(?:{LINE_BREAK})?{_LETTER}++)*+"
_ENDS_WELL = rf"(?=(?:[a-z0-9-]++ ?\. ?){{0,4}}{_ENDING}\b)"
_DOT = rf"(?:{_SPELLED_DOT}|(?:{LINE_BREAK})?\.| ?\.(?: |{LINE_BREAK}){_ENDS_WELL})"
_HOST = regex.compile(
    # A host has a dot, so until the first one a line break cannot be its end.
    rf"{_LABEL}(?:{LINE_BREAK}{_ENDS_WELL}{_LABEL})?(?:(?:{_DOT}|\.{LINE_BREAK}(?=[a-z])){_LABEL})"
    rf"(?:{_DOT}(?!\p{{Lu}}\p{{Ll}}++\s(?<!(?i:{_ENDING})\s)){_LABEL}){{0,8}}(?<=\p{{L}}{{2}}\d?)",
    regex.V1,
)
_ATOM = rf"[{_LETTER}_+%&'-]"
# Matched backwards from the @.
_NAME = regex.compile(
    rf"[{_LETTER}_](?:{_ATOM}|\.(?<!\.\.)|{_SPELLED_DOT}|(?<=\w[-_+]){LINE_BREAK}|{LINE_BREAK}(?=[._]))*"
    rf"|[{{\[][\w.+-]+(?:\s*[,;|]\s*[\w.+-]+)+[}}\]]|\"[\w .]+\"|[{UNSPACED}]{{1,8}}",
    regex.V1 | regex.REVERSE,
)
# The first half of a name at the end of a line is known by what introduces it.
_FIRST_HALF = regex.compile(
    rf"(?:(?<=(?:[:<(,;|]|\b(?:to|at|is|or|and|contact|e?mail)) ?)\b[\w+.-]+\."
    rf"|(?<=[<(]|(?i:mail): ?)[\w+.-]+){LINE_BREAK}",
    regex.REVERSE,
)
_AT = re.compile(
    r"(?P<sign>@|[\[({<] ?(?:at|AT|At|@) ?[\])}>]|_at_|_AT_|-at-)\s{0,10}"
    r"|(?<=\s)(?:at|AT)\s{1,2}"
)
_KNOWN_ENDING = re.compile(rf"\b{_ENDING}\d?\Z", re.IGNORECASE)
# logo@2x.png, and a chemist's Fe3O4@SiO2 at the end of a sentence.
_NOT_A_HOST = re.compile(
    r"[\w-]+\.(?:png|jpe?g|gif|svg|webp|pdf|js|css|html?)|[A-Z]\w*\.[A-Z][a-z]+"
)
_MAILBOXES = vocabulary("gmail googlemail hotmail yahoo outlook icloud protonmail aol gmx")
_CUES = vocabulary("email emails mail mailto contact correspondence write send reach addressed")
_PROSE = vocabulary("""
    me us him her them it you available online found hosted website site page look looking here
    out up more free is are was were be team office staff support directly author authors and or
    the a an www
""")


def emails_in(text: str) -> Iterator[Span]:
    for at in _AT.finditer(text):
        host = _HOST.match(text, at.end(), at.end() + 255)
        if not host:
            continue
        earliest = max(0, at.start() - LONGEST_NAME)
        name_end = earliest + len(text[earliest : at.start()].rstrip())
        name = _NAME.match(text, earliest, name_end)
        if name and _is_address(text, name, at["sign"] or at[0], host):
            half = _FIRST_HALF.match(text, earliest, name.start())
            yield Span((half or name).start(), host.end(), "email")


def _is_address(text: str, name: regex.Match[str], sign: str, host: regex.Match[str]) -> bool:
    """Whether a name, a kind of @ and a host are an address, and not prose or code."""
    known = bool(_KNOWN_ENDING.search(host[0]))
    plausible = known or not host[0][-3].isalnum()  # Two letters name a country.
    if sign[-1].isspace():
        return plausible and _is_disguised(text, name, sign, host)
    joint = text[name.end() : host.start()]
    if joint == "@":
        return known or not _NOT_A_HOST.fullmatch(host[0])
    if sign == "@":  # Not "x @ self.weight", "follow @some.one" or a decorator on its own line.
        prose = name[0].lower() in _PROSE and "\n" not in joint
        return not prose and (known if joint == " @" else plausible)
    return True


def _is_disguised(text: str, name: regex.Match[str], at: str, host: regex.Match[str]) -> bool:
    """A bare "at" is mostly prose, as in "available at example.org"."""
    labels = words_in(host[0])
    before, after = (
        text[max(0, name.start() - 30) : name.start()],
        text[host.end() : host.end() + 1],
    )
    if name[0].lower() in _PROSE or labels[0] in _PROSE or after == "/":
        return False
    return (
        "dot" in labels
        or at.isupper()
        or before[-1:] + after == "<>"
        or not _CUES.isdisjoint(words_in(before)[-3:])
        or (name[0][0].isalpha() and ("." in name[0] or "_" in name[0]))
        or (labels[0] in _MAILBOXES and host[0].islower())
    )
