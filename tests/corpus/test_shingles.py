import random
import re
import unicodedata

import pytest

from wellread.corpus import shingles as module
from wellread.corpus.shingles import shingles, words_in

PLAIN = "the naive officer didnt find the well known strasse until after it was dark"
UNSPACED = {
    "Chinese": "春天来了，山上的花都开了。孩子们在河边放风筝，老人坐在树下下棋。",
    "Japanese": "きのうは雨がふっていたので、図書館でゆっくり本を読みました。おもしろかった。",
    "Thai": "เมื่อวานนี้ฝนตกหนักมากฉันจึงนั่งอ่านหนังสืออยู่ที่บ้านทั้งวันและทำอาหารเย็น",
}


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.upper(),
        PLAIN.replace(" ", " \r\n\t\u00a0"),
        "“The naïve oﬃcer didn’t ﬁnd the well-known Straße—until after it was dark…”",
        "\ufeff'The nai\u0308ve offi\u00adcer didn't _find_ the well known strasse,' "
        "until\u200bafter it was ｄａｒｋ ❤️",
    ],
)
def test_the_way_a_text_is_typed_leaves_no_trace(text):
    assert shingles(text).tolist() == shingles(PLAIN).tolist()


@pytest.mark.parametrize("words", [1, 3, 8])
def test_hashes_are_equal_exactly_when_the_words_are(words):
    tokens = random.Random(words).choices(["a", "b", "ab", "ba", "aa"], k=30_000)
    runs = list(zip(*(tokens[i:] for i in range(words)), strict=False))
    hashes = shingles(" ".join(tokens), words).tolist()
    assert len(set(zip(runs, hashes, strict=True))) == len(set(runs)) == len(set(hashes))


def test_a_hash_is_the_same_on_every_platform():
    assert shingles("one two three four five six seven eight").tolist() == [5471283659212219132]


@pytest.mark.parametrize(
    "text", ["", " ", "?!", "😀", "\u0301", "seven words are one too few here"]
)
def test_too_few_words_give_no_shingles(text):
    assert len(shingles(text)) == 0


@pytest.mark.parametrize("text", UNSPACED.values(), ids=UNSPACED)
def test_text_without_spaces_is_found_inside_other_text_and_across_line_breaks(text):
    alone = shingles(text).tolist()
    assert len(alone) >= 5
    assert set(alone[:-1]) <= set(shingles(text[::-1] + text + text[3:]).tolist())
    assert shingles("\n".join(re.findall(".{1,7}", text))).tolist() == alone


@pytest.mark.parametrize(
    "text", ["किताब मेज़ पर है", "나는 어제 학교에 갔다", "Ο δρόμος είναι μακρύς"]
)
def test_marks_do_not_split_words_and_normal_forms_agree(text):
    assert len(shingles(text, 1)) == 4
    assert shingles(unicodedata.normalize("NFD", text), 1).tolist() == shingles(text, 1).tolist()


def test_vowel_signs_tell_words_apart():
    assert shingles("काम", 1) != shingles("कम", 1)


def test_words_start_where_a_regex_finds_them():
    text = "  One, two;\nthree (4) fünf… Шесть"
    assert words_in(text).starts.tolist() == [word.start() for word in re.finditer(r"\w+", text)]


@pytest.mark.parametrize("chunk", [29, 64, 101])
def test_chunks_leave_no_trace(monkeypatch, chunk):
    text = " ".join([PLAIN, *UNSPACED.values(), "." * 300, PLAIN] * 3)
    whole = [part.tolist() for part in words_in(text)]
    monkeypatch.setattr(module, "CHUNK", chunk)
    assert [part.tolist() for part in words_in(text)] == whole
