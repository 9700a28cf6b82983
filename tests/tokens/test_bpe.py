import random
import sys

import pytest
import sentencepiece

from tests.models import AWKWARD, jumble, tokenizer_of
from tests.prose import essay
from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.tokens import bpe
from wellread.tokens.bpe import FILE, train_bpe
from wellread.tokens.tokenizer import decode, decode_stream, load_tokenizer

EVERY_CHARACTER = [chr(code) for code in range(sys.maxunicode + 1) if not 0xD800 <= code < 0xE000]
CHINESE = [chr(code) for code in range(0x4E00, 0x4E00 + 5000)]
CORPORA = {
    "prose": [essay(0)],
    "awkward": AWKWARD * 3,
    "one letter": ["x"],
    "blank": [" \n\t "],
    "digits": ["1234567890" * 50],
    "signs of a pattern": ["a-z ^] [\\ \\d ]^-"],
    "placeholders": [" ".join(PLACEHOLDERS.values())],
    "more characters than pieces": ["".join(random.Random(0).choices(CHINESE, k=20_000))],
}


def any_text(seed):
    draw = random.Random(seed)
    pools = [EVERY_CHARACTER, EVERY_CHARACTER[:256], " \n▁", list(PLACEHOLDERS.values()), AWKWARD]
    return jumble(seed, 5) + "".join(draw.choice(draw.choice(pools)) for _ in range(30))


@pytest.mark.parametrize("corpus", CORPORA)
@pytest.mark.parametrize("vocab_size", [300, 2048])
def test_any_text_comes_back_exactly(corpus, vocab_size):
    tokenizer = train_bpe(CORPORA[corpus], vocab_size)
    assert len(tokenizer.pieces) <= vocab_size
    texts = ["", " ", *CORPORA[corpus], *map(any_text, range(60))]
    for text, ids in zip(texts, tokenizer.encode_all(texts), strict=True):
        assert ids.tolist() == tokenizer.encode(text).tolist()
        assert decode(tokenizer, ids) == text
        assert all(tokenizer.pieces[id] for id in ids)


def test_every_character_comes_back():
    tokenizer, text = tokenizer_of("bpe"), "".join(EVERY_CHARACTER)
    assert (
        b"".join(map(tokenizer.pieces.__getitem__, tokenizer.encode(text).tolist()))
        == text.encode()
    )


def test_encoding_word_by_word_agrees_with_sentencepiece(tmp_path, monkeypatch):
    monkeypatch.setattr(bpe, "LINE", 5)
    tokenizer_of("bpe").save(tmp_path)
    ours = load_tokenizer(tmp_path)
    theirs = sentencepiece.SentencePieceProcessor(model_file=str(tmp_path / FILE))
    texts = ["", " ", "  a ", *(any_text(seed).replace("▁", "") for seed in range(100))]
    assert [ids.tolist() for ids in ours.encode_all(texts)] == theirs.encode(texts)
    assert list(ours.encode_all([])) == []


def test_a_placeholder_is_one_token_even_if_the_corpus_has_none():
    tokenizer = train_bpe([essay(0)], 400)
    assert [len(tokenizer.encode(name)) for name in PLACEHOLDERS.values()] == [1] * 7


def test_a_line_of_any_length_is_learned_from():
    assert len(train_bpe(["lantern" * 5000], 400).encode("lantern" * 100)) < 150


def test_the_file_depends_on_the_text_and_not_its_order(tmp_path):
    texts, files = [essay(seed) for seed in range(5)], set()
    for order in (texts, texts[::-1]):
        train_bpe(order, 400).save(tmp_path)
        files.add((tmp_path / FILE).read_bytes())
    assert len(files) == 1


def test_a_stream_gives_a_character_once_it_is_whole():
    tokenizer = train_bpe(["a b"], 300)
    ids = tokenizer.encode("a🙂b")
    assert len(ids) == 6
    assert list(decode_stream(tokenizer, ids)) == ["a", "🙂", "b"]
    assert decode(tokenizer, ids[:3]) == "a\ufffd"
