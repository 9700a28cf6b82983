"""Scrubbing text that arrives a piece at a time, leaving every other character as it is."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from wellread.corpus.scrub.scrubber import MARGIN, Scrubber
from wellread.corpus.scrub.spans import Edited, hidden
from wellread.errors import UserError

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_JSON_TOKEN = re.compile(rf"(?P<key>{_STRING})(?:\s*:\s*(?P<value>{_STRING}))?|[{{}}]")


def scrub_pieces(scrubber: Scrubber, pieces: Iterable[str]) -> Iterator[str]:
    """The same text wherever the pieces were cut, since a margin is held back on both sides."""
    text, done = "", 0
    for piece in chain(pieces, [None]):
        text += piece or ""
        cut = len(text) if piece is None else len(text) - MARGIN
        if cut <= done:
            continue
        spans = [s for s in scrubber.find(text, across=True) if done < s.end and s.start < cut]
        cut = max([cut, *(span.end for span in spans[-1:])])
        inside = (span._replace(start=max(span.start, done)).moved(-done) for span in spans)
        yield hidden(text[done:cut], inside).text
        done = min(cut, MARGIN)
        text = text[cut - done :]


def scrub_records(scrubber: Scrubber, lines: Iterable[str]) -> Iterator[str]:
    """JSON lines with their `text` scrubbed. Parsing and rewriting would respell other fields."""
    for number, line in enumerate(lines, 1):
        if line.strip():
            _check_record(line, number)
        yield Edited(line, _text_edits(scrubber, line)).text


def _check_record(line: str, number: int) -> None:
    try:
        record = json.loads(line, strict=False, parse_int=float)
    except (ValueError, RecursionError):
        raise UserError(
            f"Line {number} of the input is not JSON. Mend it, or leave out --jsonl."
        ) from None
    if not isinstance(record, dict) or not isinstance(record.get("text", 0), str | None):
        raise UserError(
            f'Line {number} of the input has no "text" field with a string in it. '
            "Add one, or leave out --jsonl to scrub whole lines."
        )


def _text_edits(scrubber: Scrubber, line: str) -> Iterator[tuple[int, int, str]]:
    depth = 0
    for token in _JSON_TOKEN.finditer(line):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 1 and token["value"] and json.loads(token["key"], strict=False) == "text":
            text = json.loads(token["value"], strict=False)
            if (scrubbed := scrubber.scrub(text, across=True)) != text:
                yield *token.span("value"), json.dumps(scrubbed, ensure_ascii=line.isascii())
