"""Subtitles and transcripts (SubRip, WebVTT, SBV): timed fragments, rejoined into paragraphs."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from wellread.document import Block
from wellread.readers.normalise import plain_characters
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.text.unwrap import SENTENCE_ENDS
from wellread.readers.unpack import read_text

_PAUSE_SECONDS = 2
_PARAGRAPH_CHARACTERS = 800

_TIME = r"((?:\d{1,3}:)?\d\d?:\d\d?(?:[.,]\d+)?)"
_UNTIL = r"(?: *--> *|(?<=\.\d{3}),)"
_TIMING = re.compile(rf"^(?:\d+ *\n)? *{_TIME}{_UNTIL}{_TIME}.*$", re.MULTILINE)
# Between two cues: a comment, a style, or the number or name of the next one.
_NO_CUE = re.compile(r"\n\n(?:(?:NOTE|STYLE|REGION)\b(?:.|\n(?!\n))*|\d+(?=\n\n)|.+\n\Z)")
_VOICE = re.compile(r"<v[. ]([^<>]*)>")
_NOT_SPEECH = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|^\([^()]*\)$|[♪♫]")
_LABEL = re.compile(r"^([^\W\d][\w.'’()/ -]{0,40}): ")
_NEW_TURN = re.compile(r"^(?:>>+|-(?!\d)) *")


class _Line(NamedTuple):
    start: float
    end: float
    text: str
    speaker: str = ""


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    _, *fields = _TIMING.split(plain_characters(read_text(path)) + "\n\n")
    if not fields:
        raise Unreadable("it has no timed captions; if it is plain text, rename it to .txt")
    cues = zip(map(_seconds, fields[::3]), map(_seconds, fields[1::3]), fields[2::3], strict=True)
    yield Record(list(_paragraphs(_without_labels(list(_lines(cues))))))


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return float(sum(float(part) * 60**power for power, part in enumerate(parts)))


def _lines(cues: Iterable[tuple[float, float, str]]) -> Iterator[_Line]:
    last = ""
    for start, end, rest in cues:
        shown = [line.strip() for line in _NO_CUE.sub("", rest).split("\n")]
        said = [(line, html.unescape(_NOT_SPEECH.sub("", line)).strip()) for line in shown if line]
        # Automatic captions scroll: each cue opens with the line that the last one ended on.
        if said and said[0][1] == last and (len(said) > 1 or end - start < 0.1):
            del said[0]
        for line, last in said:
            if last:
                yield _Line(start, end, last, "".join(_VOICE.findall(line)))


def _without_labels(lines: list[_Line]) -> list[_Line]:
    """Move "Name: " out of the text. A label seen once is more likely part of a sentence."""
    labels = [match[1] if (match := _LABEL.match(line.text)) else "" for line in lines]
    counts = Counter(labels)
    return [
        line._replace(text=_LABEL.sub("", line.text), speaker=label)
        if label and (counts[label] > 1 or label.isupper() or (label.istitle() and " " in label))
        else line
        for line, label in zip(lines, labels, strict=True)
    ]


def _paragraphs(lines: list[_Line]) -> Iterator[Block]:
    held: list[_Line] = []
    size, speaker = 0, ""
    for line, following in zip_longest(lines, lines[1:]):
        held.append(line)
        size, speaker = size + len(line.text), line.speaker or speaker
        if not following or _is_turn(following, speaker) or _is_rest(line, following, size):
            minutes, seconds = divmod(int(held[0].start), 60)
            text = " ".join(_NEW_TURN.sub("", part.text) for part in held)
            yield Block(text, location=f"{minutes // 60}:{minutes % 60:02}:{seconds:02}")
            held, size = [], 0


def _is_turn(line: _Line, speaker: str) -> bool:
    return line.speaker not in ("", speaker) or bool(_NEW_TURN.match(line.text))


def _is_rest(line: _Line, following: _Line, size: int) -> bool:
    """A pause or enough text, at a sentence's end if the captions have punctuation at all."""
    patience = 1 if line.text.endswith(SENTENCE_ENDS) else 3
    pause = following.start - line.end
    return pause >= _PAUSE_SECONDS * patience or size >= _PARAGRAPH_CHARACTERS * patience
