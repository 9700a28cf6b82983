"""Copyright and licence notices, and picture credits."""

import re
from collections.abc import Iterator

from wellread.corpus.clean.edits import Rule, cut, each_block, lines_of, unless_bare

WORK = r"(?:open[ -]access )?(?:work|article|e?-?book|publication|document|material|content|paper)"
RELEASED = r"(?:distributed|licen[sc]ed|published|made available) under"
RESERVED = (
    "all rights reserved|alle rechte vorbehalten|tous droits réservés|tutti i diritti riservati"
    "|todos (?:los derechos|os direitos) reservados|alle rechten voorbehouden|все права защищены"
    "|版权所有|版權所有|無断転載"
)
SUBJECT = "I|s?he|it|we|they|the|this"
PICTURE = "(?:photo|image|picture)s?"
GALLERIES = "unsplash|flickr|pexels|pixabay|wikimedia"
# These open a notice at the start of a sentence. Prose about copyright only mentions them.
PHRASES = "|".join(
    [
        rf"(?:{RESERVED})(?![ ,]+(?-i:(?:is|was|means|has|and|in|to|{SUBJECT})\b))",
        rf"this (?:is an )?{WORK},? (?:is |has been )?{RELEASED} (?:an?|the) "
        r"(?=.{0,80}(?:licen[sc]e|terms|commons|cc[ 0-]))",
        rf"this {WORK} is protected by copyright(?! (?:until|because|but|for|so)\b)",
        rf"this {WORK} (?:is|has been) placed in the public domain",
        r"no part of this \w+ may be (?:reproduced|used|copied)",
        rf"{RELEASED} (?:a|the) (?:terms of the )?(?:creative commons|cc[ -]by)",
        r"authors of (?:\w+ )?papers retain copyright",
        r"(?:reproduced|reprinted|used) (?:with|by) (?:kind )?permission"
        rf"(?!.{{0,60}}, (?-i:{SUBJECT}) )",
        r"permission (?:is )?required for reproduction",
        r"permission to make digital or hard copies",
        r"this content downloaded from|downloaded from \S+ by .{1,60} on ",
        rf"cc(?:[ -]by[\w .-]{{0,12}})? {PICTURE} (?:by|from|courtesy)",
        rf"{PICTURE} (?:credits?:|sources?:|courtesy of)",
        rf"(?:this )?{PICTURE} by .{{1,60}} (?:is {RELEASED} cc|(?:on|from|via) (?:{GALLERIES}))",
    ]
)
YEAR = r"(?:1[89]|20)\d\d"
OPENING = re.compile(
    r"[\s(\[_*]*(?:(?:Licen[sc]e|Copyright|Open Access):?\s)?(?:"
    r"(?:(?i:copyright):?\s*)?Â?[©ⓒ](?!\s*(?!by\b|copyright)[a-z]+\s)"
    rf"|(?i:copyright):?\s*\([cC]\)"
    rf"|(?:(?:Copyright|COPYRIGHT)[:,]?|\([cC]\))\s*{YEAR}(?:\s?[-–,]\s?\d{{2,4}})*+"
    r"(?![,.]?\s+(?!by\b)[a-z]+\s)"
    r"|Copyright(?:ed)? (?:by|of) (?:the )?[A-Z]"
    r"|Copyright (?:[A-Z][\w&,-]* ){1,4}(?:Inc|Ltd|LLC|Press|Publishing|Company|Hall)\.?\Z"
    rf"|(?![a-z])(?i:{PHRASES}))"
)
# A short line that is no sentence, with the mark anywhere: "Pearson Education © 2011".
MARKED = re.compile(rf"©\s?{YEAR}|{YEAR}\s?©|(?<![\"“‘'])(?i:{RESERVED})\.?\Z")
LEGAL = re.compile(
    r"licen[sc]e|creative ?commons|permi(?:ssion|t)|reproduc|copyright|\brights\b|distribut"
    r"|\bpublish(?:ed by|ing|er)|public domain|terms of use|may not be|printed in",
    re.IGNORECASE,
)
SENTENCE = re.compile(r"\S.*?(?:[.!?]\)?(?=\s+[^\sa-z])|[。！？]|\Z)", re.DOTALL)
SHORT_LINE = 100


def remove_notices(text: str) -> str:
    return unless_bare(cut(text, _notice_spans(text)), text)


def _notice_spans(text: str) -> Iterator[tuple[int, int]]:
    start, notice_end = 0, None
    for line in lines_of(text):
        whole = _is_all_notice(line, follows_notice=notice_end == start - 1)
        for begin, end in [(0, len(line))] if whole else _notices_in(line):
            notice_end = start + end
            yield start + begin, notice_end
        start += len(line) + 1


def _is_all_notice(line: str, follows_notice: bool) -> bool:
    if len(line) > SHORT_LINE:
        return False
    if follows_notice and line.lower().startswith("by "):
        return _is_names(line)
    mark = MARKED.search(line)
    return mark is not None and _is_names(line[: mark.start()]) and _is_names(line[mark.end() :])


def _notices_in(line: str) -> Iterator[tuple[int, int]]:
    """A notice runs from its opening sentence for as long as it is names or legal wording."""
    start = end = None
    for sentence in SENTENCE.finditer(line.replace("\n", " ")):
        if OPENING.match(sentence[0]):
            start, end = sentence.start() if start is None else start, sentence.end()
        elif start is not None and (LEGAL.search(sentence[0]) or _is_names(sentence[0])):
            end = sentence.end()
        elif start is not None and end is not None:
            yield start, end
            start = None
    if start is not None and end is not None:
        yield start, end


def _is_names(text: str) -> bool:
    """Names of people and firms are capitalised, but for a word or two such as "by"."""
    words = text.split()
    plain = sum(word.rstrip(".,").isalpha() and not word[0].isupper() for word in words)
    caseless = text.lower() == text.upper() and len(text) > 30
    return plain <= 1 + len(words) // 5 and not caseless


COPYRIGHT = Rule(
    each_block(remove_notices, spare=()),
    hint=rf"(?i)[©ⓒ]|copyright|\(c\)\s*\d|{RESERVED}|public\sdomain|no\spart\sof\sthis"
    r"|(?:licen[sc]ed|distributed|published|available)\sunder|downloaded\sfrom"
    r"|(?:with|by|kind)\spermission|permission\s(?:is\sreq|req|to\smake)"
    rf"|{PICTURE}\s(?:by|from|credit|courtesy|source)",
)
