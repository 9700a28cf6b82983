import random
import unicodedata

import pytest

from tests.corpus.scrub.cases import expected, jumble, raw
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.errors import UserError

TERMS = [
    *("Ann Lee", "Ann", "Don", "Zoë O’Neil", "Smith-Jones", "Marwick", "Weiß", "Işık", "P12"),
    *("Иван Петров", "山田太郎", "김철수", "สมชาย", "C++", "name", "email", "<IP>", "", "---"),
]


def scrubber_of(tmp_path, content):
    path = tmp_path / "private-terms.txt"
    path.write_bytes(content)
    return Scrubber(ScrubParams(terms=str(path)))


@pytest.mark.parametrize(
    "case",
    [
        "[[name:ANN  LEE]]'s and [[name:ann]]'s plans cannot be annual.",
        "[[name:Ann\r\nLee]] wrote [[name:ann_lee]]2020.pdf",
        "[[name:Don]] said don't, and don’t.",
        "[[name:zoë o'neil]] and " + unicodedata.normalize("NFD", "[[name:ZOË OʼNEIL]]"),
        "[[name:Smith‑Jones]], [[name:Smith-\nJones]], [[name:Mar-\nwick]], [[name:Mar\u00adwick]]",
        "[[name:Marwick]]1,2 and [[name:Ｍａｒｗｉｃｋ]]—not Marwickshire",
        "Dr [[name:Mar-wick]] wrote",
        "Dr [[name:Иван Пет- ров]] wrote",
        "Dr [[name:Mar\u00ad\nwick]] wrote",
        "[[name:WEISS]] and [[name:IŞIK]] and [[name:ИВАН ПЕТРОВ]]",
        "[[name:P12]] but not P123 or p. 12",
        "私は[[name:山田太郎]]です。[[name:山田\n太郎]]さん、山田さん",
        "[[name:김철수]]는 왔다 คุณ[[name:สมชาย]]มา",
        "[[name:C++]] is not C --- no",
        "[[email:ann@example.org]] has a [[name:name]], unlike <NAME> <EMAIL> <IP>",
    ],
)
def test_terms_match_as_whole_words(tmp_path, case):
    scrubber = scrubber_of(tmp_path, "\n".join(TERMS).encode())
    assert scrubber.scrub(raw(case)) == expected(case)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_list_is_read_as_it_was_saved(tmp_path, encoding):
    scrubber = scrubber_of(tmp_path, '• Zoë \r\n\r\n\t"José Núñez",\r\n'.encode(encoding))
    assert scrubber.scrub("Zoë met José Núñez.") == "<NAME> met <NAME>."


@pytest.mark.parametrize(
    "listed", ["Zoë, José; Núñez", "Zoe\tJose\r\nNunez", "1. Zoë\n2) José\n- Núñez"]
)
def test_a_list_may_be_typed_in_other_ways(tmp_path, listed):
    scrubber = scrubber_of(tmp_path, listed.encode())
    assert scrubber.scrub("Zoe met José and Núñez.") == "<NAME> met <NAME> and <NAME>."


def test_a_name_can_lie_in_two_paragraphs(tmp_path):
    scrubber = scrubber_of(tmp_path, b"Ann Marwick")
    assert scrubber.scrub("By Ann\n\nMarwick.", across=True) == "By <NAME>."


def test_scrubbing_names_twice_equals_scrubbing_once(tmp_path):
    scrubber = scrubber_of(tmp_path, "\n".join([*TERMS, "was", "the end", "tel", "555"]).encode())
    for seed in range(100):
        once = scrubber.scrub(jumble(random.Random(seed)), across=True)
        assert scrubber.find(once) == scrubber.find(once, across=True) == [], seed


def test_thousands_of_terms(tmp_path):
    scrubber = scrubber_of(tmp_path, "\n".join(f"Case {n}" for n in range(0, 10000, 2)).encode())
    assert scrubber.scrub("case 9998, case 9999") == "<NAME>, case 9999"


def test_the_home_folder_is_expanded(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "terms.txt").touch()
    assert ScrubParams(terms="~/terms.txt").terms_file == tmp_path / "terms.txt"


def test_terms_may_not_be_listed_in_params():
    with pytest.raises(ValueError, match="put the terms in a file"):
        ScrubParams(terms=["Ann"])


def test_a_missing_or_binary_list_is_refused(tmp_path):
    with pytest.raises(UserError, match="there is no file at"):
        Scrubber(ScrubParams(terms=str(tmp_path / "gone.txt")))
    for content in (b"PK\x03\x04word/document.xml", rb"{\rtf1 Ann\par}", bytes(99)):
        with pytest.raises(UserError, match="save it as UTF-8"):
            scrubber_of(tmp_path, content)
