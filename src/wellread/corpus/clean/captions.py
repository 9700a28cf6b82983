"""Captions of figures and tables, whether or not the file marked them as such."""

import re
from collections.abc import Iterator, Sequence

from wellread.corpus.clean.edits import SENTENCE_END, Change, Rule, lines_of, without
from wellread.document import Block

NAMES = (
    "figure|fig|table|plate|scheme|chart|diagram|illustration|exhibit|video|movie"
    "|abbildung|abb|tabelle|tableau|figura|tabla|tabela|tabella|cuadro|gráfico|figuur|figur|tabell?"
    "|rysunek|şekil|tablo|gambar|рисунок|рис|таблица|εικόνα|πίνακας|شكل|جدول|그림|표|图|圖|図|表"
)
PREFIX = r"(?:supplement(?:ary|al) |extended data |appendix )?"
LABEL = re.compile(
    rf"""[\[_*]*(?i:{PREFIX.replace(" ", "[ ]")}(?:{NAMES}))\.?\s?
    (?>(?:[A-Z]\.?)?\d+(?:[.–-]\d+)*(?:[A-Za-z](?![a-z])(?:-\d)?)?|(?<=\s)[IVX]+\b)
    (?:—(?:figure[ ]supplement|source[ ](?:data|code))[ ]\d+)?+[_*]*+""",
    re.VERBOSE,
)
SEPARATOR = re.compile(r"\s?(?:[.:|：．]|--|—|[–-]\s)")
# "... as shown in" at the foot of one page and "Figure 3. The" at the head of the next.
LEADS_ON = re.compile(r"(?:\b(?:in|see|of|and|to|from|by|also)|[,(])\s*\Z")
ILLUSTRATION = re.compile(r"\[Illustration\b(?:[^\[\]]|\[[^\[\]]*\])*+\]")
OWN_DOI = re.compile(r"(?:DOI:\s?|https?://(?:dx\.)?doi\.org/)\S+", re.IGNORECASE)

LONGEST_CAPTION = 3000
LONGEST_TITLE = 250
MOST_BLOCKS = 12


def _remove_captions(blocks: Sequence[Block], suspects: Sequence[int]) -> Iterator[Change]:
    done = 0
    for at in suspects:
        if at < done or blocks[at].kind == "code":
            continue
        before = blocks[at - 1].text if at else ""
        done = at + _whole_blocks(blocks[at], blocks[at + 1 : at + MOST_BLOCKS], before)
        yield from ((position, "") for position in range(at, done))
        if done == at:
            yield at, without(ILLUSTRATION, _without_captions(blocks[at].text, before))


def _whole_blocks(block: Block, following: Sequence[Block], before: str) -> int:
    """How many blocks from this one on are all caption."""
    text = block.text.strip()
    if text.startswith("[Illustration") and _open_brackets(text) > 0:
        return next((n for n, b in enumerate(following, 2) if _open_brackets(b.text) < 0), 1)
    if LABEL.fullmatch(text.rstrip(".:]")) and not _leads_on(before):
        return 1 if block.location.startswith("slide ") else 1 + _legend_blocks(following)
    return int(block.kind == "caption")


def _open_brackets(text: str) -> int:
    return text.count("[") - text.count("]")


def _legend_blocks(following: Sequence[Block]) -> int:
    """A label on its own is followed by its title, and in journals by a legend closed by a DOI."""
    for count, block in enumerate(following[:4], 1):
        if block.kind == "heading" or LABEL.fullmatch(block.text.rstrip(".:")):
            break
        if OWN_DOI.fullmatch(block.text):
            return count
    if not following or following[0].kind != "paragraph":
        return 0
    title = following[0].text
    if len(following) > 1 and re.match(r"\([Aa][),–-]", following[1].text):
        return 2 if len(title) <= LONGEST_TITLE else 0
    above_table = len(following) > 1 and following[1].kind == "table"
    return int(len(title) <= LONGEST_TITLE and above_table)


def _without_captions(text: str, before: str) -> str:
    lines = lines_of(text)
    return "\n".join(
        line
        for previous, line in zip([before, *lines], lines, strict=False)
        if _leads_on(previous) or not _is_caption(line.strip())
    )


def _leads_on(text: str) -> bool:
    return bool(LEADS_ON.search(text, max(0, len(text) - 9)))


def _is_caption(line: str) -> bool:
    """Both "Figure 2. Yield" and "Table 1 Patients" are; "Figure 2 shows the yield" is prose."""
    label = LABEL.match(line)
    if not label or len(line) > LONGEST_CAPTION:
        return False
    rest = line[label.end() :]
    if not rest or SEPARATOR.match(rest):
        return True
    word = rest.split(maxsplit=1)[0]
    if not rest[0].isspace() or not word[0].isalpha() or word[0].islower():
        return False
    if word[0].isupper():
        return not re.match(r"\s[A-Z](?:[,–-]| (?:and|\w+s)\b)", rest)
    return not SENTENCE_END.search(rest[-9:])  # a script without capitals


CAPTIONS = Rule(
    _remove_captions,
    hint=rf"(?im)^[\s\[_*]*{PREFIX}(?:{NAMES})\.?[\s\pZ]?(?:[a-z]?\.?\d|[ivx]+\b)|\[Illustration",
    kind="caption",
)
