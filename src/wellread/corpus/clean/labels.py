"""Leftovers of layout: page furniture, slide labels, panel labels and contents lines."""

import re
import string
from collections.abc import Iterator, Sequence

from wellread.corpus.clean.edits import Change, Rule, each_block, without, without_lines
from wellread.document import Block

# Plain text that was once pages has no reader to mark its page numbers.
PAGE_NUMBER = re.compile(
    r"\[?(?:[Pp]age|PAGE|Pg\.?|Seite|Página) \d+(?: ?(?:of|von|de|sur|/) ?\d+)?\]?|- \d+ -"
)

SLIDE = "slide|folie|diapositiv[ae]|слайд|幻灯片|スライド"
SLIDE_LABEL = re.compile(
    rf"""[\[(]?(?:{SLIDE})[ ]?\#?\d+(?:[ ]?(?:/|of|-|–)[ ]?\d+)?[\])]?[:.]?
    | concept[ ]\d+\.\d+[a-z]?(?:-\d+)?:?
    | click[ ](?:to[ ](?:add|edit)|icon[ ]to[ ]add)[ ][\w ]{{4,30}}
    | [‹<]\#[›>]""",
    re.IGNORECASE | re.VERBOSE,
)
LABEL_BEFORE_TITLE = re.compile(
    r"^(?:Slide \d+|Concept \d+\.\d+[A-Za-z]?)(?::| [-–—]) +(?=\S)", re.MULTILINE
)
# Elsewhere these could be a chapter's number or a result, so they go from slides only.
SLIDE_NUMBER = re.compile(r"(?:page |p\. ?)?(\d{1,3})(?: ?(?:/|of) ?\d{1,3})?", re.IGNORECASE)
TEXTBOOK_LABEL = re.compile(
    r"(?:[A-Z][a-z]+ )\d{1,2}\.\d{1,2}[A-Za-z](?:-\d)?|\(cont(?:’d|'d|\.|inued)\)"
)

PANEL = r"\([a-lA-L]\)"
PANEL_LINE = re.compile(r"(?:(?:\([a-zA-Z]\d?\)|[a-lA-L]\))\s*)+")
PANELS_AT_EDGE = re.compile(
    rf"^(?:{PANEL} +)+{PANEL}(?= +[^\sa-z]|$)|(?<=[.:!?] )(?:{PANEL} +){{1,11}}{PANEL} *$",
    re.MULTILINE,
)

LEADER = r"(?:[.·․] {0,3}){5}|(?:… ?){2}"
LEADER_AND_PAGE = re.compile(
    rf"(?:{LEADER})[.\s]*(?:p\. ?)?(?:\d{{1,4}}|[ivxl]{{1,6}}|[A-Z]-?\d+)\Z"
)
CONTENTS_HEADING = re.compile(
    r"(?:table of )?contents|list of (?:figures|tables)|inhalt(?:sverzeichnis)?|sommaire"
    r"|table des matières|[íi]ndice|sumário|содержание|оглавление|目\s*[录次錄]",
    re.IGNORECASE,
)
LONGEST_TITLE = 200


def _remove_furniture(blocks: Sequence[Block], suspects: Sequence[int]) -> Iterator[Change]:
    for at in suspects:
        if blocks[at].kind == "furniture":
            yield at, ""
        elif blocks[at].kind == "paragraph":
            yield at, without_lines(blocks[at].text, PAGE_NUMBER.fullmatch)


def _remove_slide_labels(blocks: Sequence[Block], suspects: Sequence[int]) -> Iterator[Change]:
    for at in suspects:
        block = blocks[at]
        if block.kind in ("code", "table"):
            continue
        if block.location.startswith("slide ") and _labels_its_slide(block):
            yield at, ""
        else:
            yield at, LABEL_BEFORE_TITLE.sub("", without_lines(block.text, SLIDE_LABEL.fullmatch))


def _labels_its_slide(block: Block) -> bool:
    """A number counts only if it is near the slide's own: a lone "42" may be the slide's point."""
    text = block.text.strip()
    if number := SLIDE_NUMBER.fullmatch(text):
        own = re.search(r"\d+", block.location)
        return own is not None and abs(int(number[1]) - int(own[0])) <= 2
    return bool(TEXTBOOK_LABEL.fullmatch(text))


def remove_panel_labels(text: str) -> str:
    return without(PANELS_AT_EDGE, without_lines(text, _is_panel_line))


def _is_panel_line(line: str) -> bool:
    letters = line.lower().split()
    in_order = len(letters) > 2 and letters == list(string.ascii_lowercase[: len(letters)])
    return in_order or bool(PANEL_LINE.fullmatch(line))


def _remove_contents(blocks: Sequence[Block], suspects: Sequence[int]) -> Iterator[Change]:
    for at in suspects:
        lines = blocks[at].text.split("\n")
        kept = [line for line in lines if not _is_contents_line(line.rstrip())]
        if len(kept) < len(lines):
            yield at, without_lines("\n".join(kept), CONTENTS_HEADING.fullmatch)
            if at and CONTENTS_HEADING.fullmatch(blocks[at - 1].text.strip()):
                yield at - 1, ""


def _is_contents_line(line: str) -> bool:
    """One title with its dots and page, or several that were joined into one line."""
    if not LEADER_AND_PAGE.search(line[-40:]):
        return False
    return max(map(len, re.split(LEADER, line))) <= LONGEST_TITLE


FURNITURE = Rule(
    _remove_furniture, hint=rf"(?m)^\s*(?:{PAGE_NUMBER.pattern})\s*$", kind="furniture"
)
SLIDE_LABELS = Rule(
    _remove_slide_labels,
    hint=rf"(?im)^[\s\[(]*(?:{SLIDE}|concept \d|click |[‹<]#|[a-z]+ \d+\.\d+[a-z]|cont[’'.i]"
    r"|(?:page |p\. ?)?\d+(?: ?(?:/|of) ?\d+)?\s*$)",
)
PANEL_LABELS = Rule(
    each_block(remove_panel_labels, spare=("code", "table")),
    hint=r"(?im)^\s*(?:\(?[a-z]\d?\)\s*(?:$|\(?[a-z]\d?\))|a\s+b\s+c)|\([a-l]\) +\([a-l]\)",
)
CONTENTS = Rule(_remove_contents, hint=LEADER)
