"""Web addresses, DOIs and the names of picture files."""

import re
from collections.abc import Iterator

from wellread.corpus.clean.edits import Rule, cut, each_block, unless_bare, without, without_lines

DOMAINS = "com|org|net|edu|gov|int|io|info|ly|me|be|co|ai|dev|app|uk|de|fr|ca|au|nl|ch|eu|jp|cn|ru"
# Scripts that are written without spaces run straight on from an address.
PART = r"""[^\s<>"`|\\^{}«»\u0e00-\u109f\u1780-\u17ff\u2014-\u206f\u2e80-\uffff]"""
ADDRESS = re.compile(
    rf"""(?:https?|s?ftp):[ ]?//[ \n]?{PART}++
    | (?<![a-z0-9@./_-])(?:
        www\d?\.(?:[ \n](?=[\w-]+\.\w))?[\w-](?={PART}*\.){PART}++
        | (?:doi:?[ \n]?)?10\.[ \n]?\d{{4,9}}/(?:(?<=\d{{4}}/)[ \n])?(?=[^\s/]*[a-z.-]|\d{{5}})
          {PART}++(?:<\d{PART}++>{PART}*+)?
        | (?-i:(?:[A-Za-z0-9-]++\.)+(?:{DOMAINS})/)(?!\w+\.(?:com|org|net)\b)\w{PART}*+
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Typesetters break an address after its punctuation. The rest looks like no word: it holds a
# slash, an underscore or an inner dot, or mixes in digits.
REST = re.compile(
    rf"""(?<=[/._=?&#%~-])[ \n](?!https?:|www\.|doi:|and/or|e\.g|i\.e|[(\[]|\S*@)
    (?: (?=[\w.~%+-]*+[/=?]\w|[\w-]*\.[a-z0-9]{{2}}|[a-z0-9-]*_\w)(?<!\.[ \n](?=[A-Z][a-z]*/))
      | (?<=[/_=-][ \n])(?=[a-z.-]*\d\w*[\w.-]{{3}}|\w+-\w+-|[\w-]+/?[).]*$)
      | (?<=\.[ \n])(?=(?:{DOMAINS}|html?|pdf|php|aspx?)/?(?:[).,;]|$)|\d{{4,}}[).]*$)
    ){PART}++""",
    re.VERBOSE | re.MULTILINE,
)
# Words that only announce the address.
LEAD_IN = re.compile(
    r"""\b(?:
        (?:doi|url|link|source|website|web|available(?:[ ]online)?(?:[ ](?:at|from))?):
        | (?-i:DOI|URL|(?:Available(?:[ ]online)?|Retrieved(?:[ ][\w ,]{8,20})?)[ ](?:at|from):?)
        | (?<=\()(?:see|available[ ](?:at|from)|from|at|e\.g\.,?):?
    )\s*\Z""",
    re.IGNORECASE | re.VERBOSE,
)
BRACKETS = {")": "(", "]": "[", ">": "<", "）": "（", "”": "“", '"': '"', "`": "`"}

PICTURE_TYPES = "jpe?g|png|gif|tiff?|bmp|svg|webp|heic|emf|wmf|eps|psd|pict"
PICTURE = re.compile(
    rf"""(?:Screen[ ]?[Ss]hot|WhatsApp[ ]Image)[ ][\w .\u202f-]{{8,40}}?\.(?:png|jpe?g)\b
    | (?<![\w@./\\:~%+-])(?:[A-Z]:(?:\\[\w .()-]{{1,60}}(?=\\))*+)?
      [\w./\\~%+-]*[\w)](?:[ ]\(\d+\))?\.(?i:{PICTURE_TYPES})(?![\w@]|\.\w)""",
    re.VERBOSE,
)
PICTURE_LINE = re.compile(
    rf"(?:\S+ ){{0,2}}[^\s*]*\w\.(?:{PICTURE_TYPES})|(?:IMG|DSC[NF]?)_?\d{{4,}}", re.IGNORECASE
)


def remove_addresses(text: str) -> str:
    return unless_bare(cut(text, _address_spans(text)), text)


def _address_spans(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    while match := ADDRESS.search(text, position):
        start, position = match.span()
        while rest := REST.match(text, position):
            position = rest.end()
        yield _with_wrapping(text, start, start + _length(text[start:position]))


def _length(address: str) -> int:
    """Without the punctuation of the sentence around it. Its own brackets come in pairs."""
    depth, end = 0, len(address)
    for bracket in re.finditer(r"[()\[\]]", address):
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0:
            end = bracket.start()
            break
    return len(address[:end].rstrip(".,;:!?'*_(["))


def _with_wrapping(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span over what would be left pointing at nothing, as in "(see <address>)"."""
    start, end = _with_brackets(text, start, end)
    if lead_in := LEAD_IN.search(text, max(0, start - 40), start):
        return _with_brackets(text, lead_in.start(), end)
    return start, end


def _with_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    while start and text[start - 1] == BRACKETS.get(text[end : end + 1]):
        start, end = start - 1, end + 1
    return start, end


def remove_picture_names(text: str) -> str:
    return without(PICTURE, without_lines(text, PICTURE_LINE.fullmatch))


URLS = Rule(
    each_block(remove_addresses, spare=()),
    hint=rf"(?i): ?//|www\d?\.|10\.\s?\d{{4,9}}/|\.(?:{DOMAINS})/",
)
PICTURE_NAMES = Rule(
    each_block(remove_picture_names), hint=rf"(?i)\.(?:{PICTURE_TYPES})\b|(?:IMG|DSC[NF]?)_?\d"
)
