"""Project Gutenberg's header and licence, in the forms used since the 1990s."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from wellread.corpus.clean.edits import Change, Rule, cut
from wellread.document import SEPARATOR, Block

# A long title wraps, so a marker runs to its closing stars if they are near.
TO_STARS = r"(?:[^*]{0,300}\*{3,}|.*)"
MARKER = re.compile(
    rf"""^[ *]*(?:
        (?P<start>START[ ]OF[ ](?:THE|THIS)[ ](?:COPYRIGHTED[ ])?PROJECT[ ]GUTENBERG{TO_STARS})
      | (?P<small_print>END[ *]+THE[ ]SMALL[ ]PRINT.*)
      | (?P<end>END[ ]OF[ ](?:THE|THIS)[ ](?:COPYRIGHTED[ ])?PROJECT[ ]GUTENBERG.*
          | End[ ]of[ ](?:[Tt]he[ ]|this[ ])?Project[ ]Gutenberg.*)
    )""",
    re.MULTILINE | re.VERBOSE,
)
FIRST_LINE = re.compile(
    r"^\W{0,40}+(?:(?:The |This is the )?Project Gutenberg(?:['’]s|.{0,3} E-?(?:book|text))"
    r"|This e-?book is for the use of anyone|Copyright laws are changing)",
    re.MULTILINE | re.IGNORECASE,
)
MENTION = re.compile(r"gutenberg|\be-?(?:book|text)s?\b|small print|full license", re.IGNORECASE)
CREDIT = re.compile(
    r"\s*(?:Produced by|Transcribed from|(?:This )?e-?(?:text|book) (?:was )?pr\w+ by)"
    r"(?:.|\n(?!\n)){0,400}(?=\n\n|\Z)",
    re.IGNORECASE,
)
LONGEST_HEADER = 30_000
# The licence never goes on for longer than this without naming the project or its books.
LONGEST_SILENCE = 4_000


def _remove_wrapping(blocks: Sequence[Block], suspects: Sequence[int]) -> Iterator[Change]:
    if not any(MARKER.search(blocks[at].text) for at in suspects):
        return
    spans = sorted(_wrapping(SEPARATOR.join(block.text for block in blocks)), reverse=True)
    start = 0
    for at, block in enumerate(blocks):
        end = start + len(block.text)
        while spans and spans[-1][1] <= start:
            spans.pop()
        if spans and spans[-1][0] < end:
            reached = spans[bisect_right(spans, -end, key=lambda span: -span[0]) :]
            inside = [(max(a - start, 0), b - start) for a, b in reversed(reached)]
            yield at, cut(block.text, inside).strip("\n")
        start = end + len(SEPARATOR)


def _wrapping(text: str) -> Iterator[tuple[int, int]]:
    """Each header and footer: one file may hold several books, or notes around a book."""
    markers = list(MARKER.finditer(text))
    done = 0
    for marker, following in zip(markers, [*markers[1:], None], strict=True):
        if marker["end"]:
            limit = following.end() if following else len(text)
            done = _footer_end(text, marker.end(), limit)
            yield marker.start(), done
        else:
            first = FIRST_LINE.search(
                text, max(done, marker.start() - LONGEST_HEADER), marker.start()
            )
            credit = CREDIT.match(text, marker.end())
            done = (credit or marker).end()
            yield (first or marker).start(), done


def _footer_end(text: str, end: int, limit: int) -> int:
    while mention := MENTION.search(text, end, min(end + LONGEST_SILENCE, limit)):
        end = mention.end()
    paragraph_end = text.find(SEPARATOR, end, limit)
    return limit if paragraph_end < 0 else paragraph_end


GUTENBERG = Rule(_remove_wrapping, hint=r"PROJECT GUTENBERG|Project Gutenberg|THE SMALL PRINT")
