"""The exam file. Its errors name a line and quote none, as the questions may be private."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from wellread.disk import short_hash
from wellread.errors import UserError
from wellread.readers.record import Unreadable

MOST_BYTES = 20_000_000
MOST_DIGITS = 100
EXAMPLE = '{"prompt": "The capital of Peru is", "answer": "Lima"}'
KEYS = {"question": "prompt", "answers": "answer"}

# Between records, in JSON lines or in one JSON list.
GAP = re.compile(r"[\s,\[\]\ufeff\x1a]*")


class Question(NamedTuple):
    prompt: str
    answers: tuple[str, ...]  # any of them is right


class _Number(str):
    """As it was typed: a float would lose the zero of 1.50."""


def read_questions(path: Path) -> list[Question]:
    questions: dict[str, tuple[int, Question]] = {}
    for line, record in _records(path):
        try:
            question = _question(record)
        except ValueError as error:
            raise _mistake(path, line, str(error)) from None
        if question.prompt in questions:
            earlier = questions[question.prompt][0]
            again = f"line {earlier} has the same prompt. Keep one, with a list of its answers"
            raise _mistake(path, line, again)
        questions[question.prompt] = line, question
    if not questions:
        raise UserError(f"exam.file: {path} has no questions. Write one to a line: {EXAMPLE}")
    return [question for _, question in questions.values()]


def exam_hash(questions: Sequence[Question]) -> str:
    """The same for the same questions, in any order and however the file was saved."""
    return short_hash(sorted((prompt, sorted(answers)) for prompt, answers in questions))


def tidy(answer: str) -> str:
    """Answers are compared letter for letter, apart from spacing and how accents are stored."""
    return " ".join(unicodedata.normalize("NFC", answer).split())


def _records(path: Path) -> Iterator[tuple[int, object]]:
    text, decoder = _text(path), json.JSONDecoder(parse_int=_Number, parse_float=_Number)
    line, counted, end = 1, 0, 0
    while (gap := GAP.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            record, end = decoder.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError):
            how = f"it is not JSON. With straight double quotes, write {EXAMPLE}"
            raise _mistake(path, line, how) from None
        yield line, record


def _text(path: Path) -> str:
    from wellread.readers.unpack import decode  # slow to import, and most runs have no exam

    if not path.is_file():
        raise UserError(f"exam.file: there is no file at {path}. Mend the path, or set it to null.")
    if path.stat().st_size > MOST_BYTES:
        raise UserError(f"exam.file: {path} is over {MOST_BYTES // 10**6} MB. Ask fewer questions.")
    try:
        return decode(path.read_bytes())
    except Unreadable as error:
        raise UserError(f"exam.file: {path}: {error}.") from None


def _question(record: object) -> Question:
    named = record.items() if isinstance(record, dict) else ()
    fields = {key.strip().lower(): value for key, value in named}
    fields = {KEYS[key]: fields[key] for key in KEYS if key in fields} | fields
    prompt, answer = fields.get("prompt"), fields.get("answer")
    if not (isinstance(prompt, str) and prompt.strip()):
        raise ValueError(f"it has no prompt. Write {EXAMPLE}")
    listed = answer if isinstance(answer, list) and answer else [answer]
    answers = dict.fromkeys(spelling for each in listed for spelling in _spellings(each))
    prompt = unicodedata.normalize("NFC", prompt).replace("\r\n", "\n").replace("\xa0", " ")
    if re.search("[\ud800-\udfff]", "".join([prompt, *answers])):
        raise ValueError("it has half of a \\u pair, which is no character. Remove that")
    return Question(prompt, tuple(answers))


def _spellings(answer: object) -> list[str]:
    if not (isinstance(answer, str) and answer.strip()):
        raise ValueError("its answer must be a number, text in quotes, or a list of those")
    if isinstance(answer, _Number) and abs(Decimal(answer).adjusted()) < MOST_DIGITS:
        # A table that is saved as JSON often has 579.0 for 579.
        full = f"{Decimal(answer):f}"
        return [str(answer), full.rstrip("0").rstrip(".") if "." in full else full]
    return [tidy(answer)]


def _mistake(path: Path, line: int, problem: str) -> UserError:
    return UserError(f"exam.file: {path}, line {line}: {problem}.")
