import json

import pytest

from wellread.errors import UserError
from wellread.evaluation.exam.questions import Question, exam_hash, read_questions

RECORDS = [
    {"prompt": "Tea at the\ncafé is", "answer": "très bon"},
    {"prompt": "Legs:", "answer": 8},
]
EXPECTED = [Question("Tea at the\ncafé is", ("très bon",)), Question("Legs:", ("8",))]
CLEAN = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
SAVED = {
    "clean": CLEAN.encode(),
    "bom-crlf": CLEAN.replace("\n", "\r\n").replace("\\n", "\\r\\n").encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "blank-lines": f"\n \n{CLEAN}\n\n".replace("}\n", "},\n\n").encode(),
    "one-list": json.dumps(RECORDS, indent=2).encode(),
    "other-keys": CLEAN.replace('"prompt"', '"id": 1, "Question "').encode(),
    "decomposed": CLEAN.replace("é", "e\u0301").replace("è", "e\u0300").encode(),
    "padded-answers": CLEAN.replace("8", '" 8 "').replace("s bon", "s\xa0 bon").encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "exam").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_questions(tmp_path / "exam")

    return read


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_it_is_the_same_exam(read, way):
    assert read(SAVED[way]) == EXPECTED


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("100", ["100"]),
        ("100.0", ["100.0", "100"]),
        ("1.50", ["1.50", "1.5"]),
        ("1e3", ["1e3", "1000"]),
        ("1e999999999", ["1e999999999"]),
        ('"1.50"', ["1.50"]),
        ('[4, "four"]', ["4", "four"]),
    ],
)
def test_a_number_is_right_as_typed_and_without_its_idle_zeros(read, answer, right):
    assert list(read(f'{{"prompt": "x", "answer": {answer}}}')[0].answers) == right


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{“prompt”: “secret”, “answer”: “b”}", "straight double quotes"),
        ("secret,b", "not JSON"),
        ('{"prompt": "secret", "answer": "b"', "not JSON"),
        ('{"a":' * 100_000, "not JSON"),
        ('{"text": "secret", "answer": "b"}', "no prompt"),
        ('"secret"', "no prompt"),
        ('{"prompt": "secret"}', "answer must be"),
        ('{"prompt": "secret", "answer": []}', "answer must be"),
        ('{"prompt": "secret", "answer": true}', "text in quotes"),
        ('{"prompt": "secret", "answer": NaN}', "answer must be"),
        ('{"prompt": "secret \\ud83d", "answer": 1}', "no character"),
        ('{"prompt": "Legs:", "answer": 6}', "line 2 has the same prompt"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_by_its_line_and_never_quoted(read, line, cause):
    with pytest.raises(UserError, match=f"line 4: .*{cause}") as raised:
        read(f"{CLEAN}\n{line}\n")
    assert "secret" not in str(raised.value)


def test_an_empty_binary_or_missing_file_is_refused(read, tmp_path):
    with pytest.raises(UserError, match="no questions"):
        read("\n[]\n")
    with pytest.raises(UserError, match="save it as UTF-8"):
        read(b"PK\3\4" + bytes(range(256)) + bytes(50))
    with pytest.raises(UserError, match="no file"):
        read_questions(tmp_path / "gone")


def test_the_hash_follows_the_questions_and_answers_but_not_their_order():
    rekeyed = [EXPECTED[0], Question("Legs:", ("6",))]
    assert exam_hash(EXPECTED) == exam_hash(EXPECTED[::-1]) != exam_hash(rekeyed)
