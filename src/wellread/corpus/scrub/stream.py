"""Scrubbing text that arrives a piece at a time, leaving every other character as it is."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from wellread.corpus.scrub.scrubber import MARGIN, Scrubber
from wellread.corpus.scrub.spans import hidden
from wellread.errors import UserError

_JSON = json.JSONDecoder(strict=False)  # A raw tab in a string is no reason to stop.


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
    """JSON lines with their `text` scrubbed. Only a line that changes is written anew."""
    for number, line in enumerate(lines, 1):
        record = _record(line, number) if line.strip() else {}
        text = record.get("text") or ""
        if (scrubbed := scrubber.scrub(text, across=True)) == text:
            yield line
        else:
            ending = line[len(line.rstrip()) :]
            yield json.dumps(record | {"text": scrubbed}, ensure_ascii=line.isascii()) + ending


def _record(line: str, number: int) -> dict[str, Any]:
    try:
        record = _JSON.decode(line)
    except (ValueError, RecursionError):
        raise UserError(
            f"Line {number} of the input is not JSON. Mend it, or leave out --jsonl."
        ) from None
    if not isinstance(record, dict) or not isinstance(record.get("text", 0), str | None):
        raise UserError(
            f'Line {number} of the input has no "text" field with a string in it. '
            "Add one, or leave out --jsonl to scrub whole lines."
        )
    return record
