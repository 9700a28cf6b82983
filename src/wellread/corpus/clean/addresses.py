"""Web addresses, DOIs and the names of picture files."""

import re
from collections.abc import Iterator

from wellread.corpus.clean.edits import Rule, cut, each_block, unless_bare, without, without_lines

DOMAINS = (
    "com|org|net|edu|gov|int|io|info|ly|me|be|co|ai|dev|app|tv|gl"
    "|uk|de|fr|ca|au|nl|ch|eu|jp|cn|ru|es|br|mx|se|dk|fi|ie|nz|za|kr"
)
# Scripts that are written without spaces run straight on from an address.
PART = r"""[^\s()\[\]<>"`|\\^{}«»\u0e00-\u109f\u1780-\u17ff\u2014-\u206f\u2e80-\uffff]"""
# An address's own brackets come in pairs. Any other belongs to the sentence.
BODY = rf"(?:{PART}++|\({PART}*+\)|\[\w*+\]|<\d{PART}++>)"
START = rf"""
    (?:https?|s?ftp):[ ]?//[ \n]?
    | (?<![a-z0-9@./_-])(?:
        www\d?\.[ \n]?(?=[\w-]++\.[ \n]?\w)
        | (?:doi:?[ \n]?)?10\.[ \n]?\d{{4,9}}/[ \n]?(?=[\d(]*+[a-z.-]\S|\d{{5}})
        | (?-i:(?:[A-Za-z0-9-]++\.)+(?:{DOMAINS})/)(?=\w)(?!\w+\.(?:com|org|net)\b)
    )"""
# Typesetters break an address after its punctuation. The rest looks like no word: it holds a
# slash, an underscore or an inner dot, or mixes in digits.
BREAK = rf"""
    (?<=[/._=?&#%~-])[ \n](?!https?:|www\.|doi:|and/or|e\.g|i\.e|[\w.+-]*+@)
    (?: (?=[\w.~%+-]*+[/=?]\w|[\w-]*+\.[a-z0-9]{{2}}|[a-z0-9-]++_\w)(?<!\.[ \n](?=[A-Z]))
      | (?<=[/_=-][ \n])(?=[a-z.-]*+\d[\w.-]{{4}}|\w++-\w++-|[\w-]++/[).]*+$)
      | (?<=\.[ \n])(?=(?:{DOMAINS}|html?|pdf|php|aspx?)/?(?:[).,;]|$)|\d{{4,}}+[).]*+$)
    )"""
ADDRESS = re.compile(rf"(?i:{START}){BODY}++(?:{BREAK}{BODY}++)*+", re.VERBOSE | re.MULTILINE)
# In a sentence a bare domain is a name, as in "Amazon.com was founded". On its own it is not.
SITE = rf"(?:[a-z0-9-]++\.){{1,4}}(?:{DOMAINS})/?"
LONE_SITE = re.compile(rf"\({SITE}\)|^{SITE}$", re.MULTILINE)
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
    | (?<![\w@./\\:~%+"“‘'-])(?:[A-Z]:(?:\\[\w .()-]{{1,60}}(?=\\))*+)?
      [\w./\\~%+-]*[\w)](?:[ ]\(\d+\))?\.(?i:{PICTURE_TYPES})(?![\w@]|\.\w)""",
    re.VERBOSE,
)
PICTURE_LINE = re.compile(
    rf"(?:\S+ ){{0,2}}[^\s*]*\w\.(?:{PICTURE_TYPES})|(?:IMG|DSC[NF]?)_?\d{{4,}}", re.IGNORECASE
)


def remove_addresses(text: str) -> str:
    return without(LONE_SITE, unless_bare(cut(text, _address_spans(text)), text))


def _address_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in ADDRESS.finditer(text):
        start = match.start()
        yield _with_wrapping(text, start, start + len(match[0].rstrip(".,;:!?'*_")))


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
    hint=rf"(?i): ?//|www\d?\.|10\.\s?\d{{4,9}}/|\.(?:{DOMAINS})(?:[/)\n]|$)",
)
PICTURE_NAMES = Rule(
    each_block(remove_picture_names), hint=rf"(?i)\.(?:{PICTURE_TYPES})\b|(?:IMG|DSC[NF]?)_?\d"
)
