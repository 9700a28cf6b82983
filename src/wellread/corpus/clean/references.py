"""Lists of references: where each one starts and, as carefully, where it stops."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from wellread.corpus.clean.bibliography import (
    LONGEST_ENTRY,
    RAISED,
    Grade,
    could_start_list,
    grade,
    has_date_or_venue,
    opens_like_entry,
)
from wellread.corpus.clean.edits import SENTENCE_END, Change, Rule, lines_of
from wellread.document import Block

TITLES = (
    r"references?(?: cited| list| (?:and|&) (?:notes|resources|further readings?))?"
    r"|(?:notes and|list of) references|bibliograph(?:y|ie)"
    r"|works? (?:cited|consulted)|literature(?: cited)?|sources(?: cited)?|citations"
    r"|(?:further|suggested|recommended) readings?|reading list"
    r"|literatur(?:verzeichnis|liste)?|quellen(?:verzeichnis)?|literatuur(?:lijst)?|referenties"
    r"|références(?: bibliographiques)?|refer[eê]ncias(?: bibliográficas)?|bibliograf(?:[ií]a|ie|i)"
    r"|obras citadas|riferimenti(?: bibliografici)?|referenser|referanser|litteratur|källor|lähteet"
    r"|literatura|piśmiennictwo|kaynakça|kaynaklar|irodalom|daftar pustaka|tài liệu tham khảo"
    r"|(?:список (?:использованной )?)?литератур[аы]|библиография|література|βιβλιογραφία"
    r"|(?:قائمة )?المراجع|منابع|מקורות|ביבליוגרפיה|संदर्भ|เอกสารอ้างอิง"
    r"|[参參引][考用]文[献獻]|참고 ?문헌"
)
TITLE = rf"(?:(?:select(?:ed)?|annotated|key|primary|secondary|additional) )?(?:{TITLES})"
NUMBERING = r"(?:(?:\d+(?:\.\d+)*|[IVX]+|[A-Z])[.)]?\s+)?"
HEADING = re.compile(
    rf"[\W_]{{0,8}}{NUMBERING}(?i:{TITLE}(?: \(cont[^)]*\))?)(?:[\W_]*\Z|:?\s+(?=[^a-z]))"
)
NEW_PART = re.compile(
    r"\W*(?:chapter|part|appendi(?:x|ces)|annexe?|acknowledge?ments?|about the authors?|index"
    r"|glossary|supplementary|kapitel|anhang|chapitre|cap[ií]tulo|anexo|глава|приложение)\b",
    re.IGNORECASE,
)
# Between two entries there may be this many other lines: pieces of an entry, or an annotation.
WIDEST_GAP = 6
MOST_PROSE_IN_GAP = 2


class Line:
    """A line of a block. Grading is slow, so it waits until someone asks."""

    def __init__(self, at: int, block: Block, text: str) -> None:
        self.at, self.block, self.text = at, block, text
        heading = HEADING.match(text.strip())
        self.entry = text.strip()[heading.end() :] if heading else text.strip()
        # A heading may have been run together with the first entry.
        self.heads_list = bool(heading) and (not self.entry or opens_like_entry(self.entry))

    @cached_property
    def grade(self) -> Grade:
        if self.block.kind in ("code", "caption"):
            return Grade.PROSE
        return grade(self.entry) if self.entry else Grade.SCRAP

    @property
    def starts_list(self) -> bool:
        if self.block.kind == "table":
            return False
        return self.heads_list or (could_start_list(self.entry) and self.grade >= Grade.STRONG)

    @property
    def is_note(self) -> bool:
        return self.block.kind == "footnote" or bool(re.match(RAISED, self.entry))

    @property
    def starts_part(self) -> bool:
        return bool(NEW_PART.match(self.entry)) and self.grade < Grade.LIKELY


def _remove_lists(blocks: Sequence[Block], suspects: Sequence[int]) -> Iterator[Change]:
    by_block = {at: _lines(at, blocks[at]) for at in suspects}
    starts = {line for lines in by_block.values() for line in lines if line.starts_list}
    if not starts:
        return
    lines = [
        line for at, block in enumerate(blocks) for line in by_block.get(at) or _lines(at, block)
    ]
    listed = set(_listed(lines, starts))
    touched = {line.at for line in listed}
    kept = defaultdict(list)
    for line in lines:
        if line.at in touched and line not in listed:
            kept[line.at].append(line.text)
    yield from ((at, "\n".join(kept[at])) for at in sorted(touched))


def _lines(at: int, block: Block) -> list[Line]:
    return [] if block.kind == "furniture" else [Line(at, block, t) for t in lines_of(block.text)]


def _listed(lines: list[Line], starts: set[Line]) -> Iterator[Line]:
    done = 0
    for start, line in enumerate(lines):
        if start < done or line not in starts:
            continue
        first = start
        while not line.heads_list and first > done and _is_neighbour(lines[first - 1], line):
            first -= 1
        members, end = _follow(lines, start)
        members += lines[first:start]
        if _is_list(members, headed=line.heads_list):
            yield from members
            done = end
        else:
            yield from (member for member in members if member.grade is Grade.CERTAIN)
            done = start + 1 if line.heads_list else end


def _is_neighbour(line: Line, entry: Line) -> bool:
    alike = line.block.kind == entry.block.kind and opens_like_entry(line.entry)
    return alike and line.grade >= Grade.LIKELY


def _is_list(members: list[Line], headed: bool) -> bool:
    strong = sum(member.grade >= Grade.STRONG for member in members)
    entries = sum(member.grade >= Grade.LIKELY for member in members)
    if headed:
        return entries >= 1
    if all(member.is_note for member in members):  # a page may have only one
        return strong >= 1
    return strong >= 3 and 2 * strong >= entries


def _follow(lines: list[Line], start: int) -> tuple[list[Line], int]:
    """The lines of the list that starts here, and the position after its last."""
    headed = lines[start].heads_list
    members, end = [lines[start]], start + 1
    gap: list[Line] = []
    for position in range(start + 1, len(lines)):
        line = lines[position]
        if line.starts_part or (line.heads_list and not headed):
            break
        if _resumes(line, gap, headed) or (not gap and _finishes(line, members[-1])):
            members += [*(scrap for scrap in gap if headed and _is_piece(scrap, line)), line]
            gap, end = [], position + 1
        else:
            gap.append(line)
            if len(gap) > WIDEST_GAP or _prose_in(gap) > (MOST_PROSE_IN_GAP if headed else 0):
                break
    return members, end


def _resumes(line: Line, gap: list[Line], headed: bool) -> bool:
    """After anything that could be a new section, only a clear entry carries the list on."""
    if line.grade >= Grade.STRONG:
        return True
    ended = gap and (not headed or any(_could_end_list(other) for other in gap))
    return line.grade is Grade.LIKELY and line.block.kind != "heading" and not ended


def _could_end_list(line: Line) -> bool:
    title = not SENTENCE_END.search(line.entry[-9:]) and len(line.entry.split()) <= 5
    return (
        line.grade is Grade.PROSE
        or line.block.kind == "heading"
        or (title and line.entry[:1].isupper())
    )


def _finishes(line: Line, previous: Line) -> bool:
    """Whether this is the rest of the entry before, cut off by the end of a line or a page."""
    if line.grade is not Grade.SCRAP or line.block.kind in ("heading", "table") or not line.entry:
        return False
    if line.entry[0].islower() or line.entry.startswith(("http", "www.")):
        return True
    last = previous.entry[-1:]
    unfinished = last.islower() or last in tuple(",:;-–&") or line.at == previous.at
    return unfinished and has_date_or_venue(line.entry)


def _is_piece(line: Line, entry: Line) -> bool:
    """Whether a line between two entries goes with them. Another slide's bullets never do."""
    location = line.block.location
    elsewhere = location.startswith("slide ") and location != entry.block.location
    if elsewhere or line.block.kind in ("table", "code"):
        return False
    wordy_entry = opens_like_entry(line.entry) and has_date_or_venue(line.entry)
    return line.grade is Grade.SCRAP or (wordy_entry and len(line.entry) < LONGEST_ENTRY)


def _prose_in(lines: list[Line]) -> int:
    return sum(line.grade is Grade.PROSE for line in lines)


CAPITAL = r"[A-Z\x{C0}-\x{42F}]"
REFERENCES = Rule(
    _remove_lists,
    hint=rf"(?m)^[\s\pP=#]*{NUMBERING}(?i:{TITLE})"
    rf"|^[\s•*·▪-]*(?:\[|{RAISED}|\(?\d+[.) ]|[—–_-]+[.,]|{CAPITAL}\."
    rf"|(?:[^\s,]+\s){{0,3}}[^\s,]+(?:,\s+{CAPITAL}|\s{CAPITAL}+(?:[,.:;]|\s[(&\d])|,?\set\sal)"
    r"|[^.\n]+\. \(?(?:\d{4}|n\.d)"
    r"|[\x{3040}-\x{D7AF}]{2,5}\s?[,，、.．・(（])",
    kind="footnote",
)
