import pytest

from tests.models import AWKWARD
from wellread.errors import UserError
from wellread.tokens.characters import train_characters
from wellread.tokens.tokenizer import can_spell, decode, load_tokenizer


def test_the_alphabet_is_the_texts_own_and_a_newline():
    tokenizer = train_characters(["ba <EMAIL>", "<é"])
    assert [piece.decode() for piece in tokenizer.pieces] == [*"\n <", "<EMAIL>", *"abé"]
    assert tokenizer.encode("<<EMAIL>\nb").tolist() == [2, 3, 0, 5]
    assert tokenizer.boundary == 0


def test_a_saved_tokenizer_gives_its_text_back(tmp_path):
    trained, text = train_characters(AWKWARD), "".join(AWKWARD)
    trained.save(tmp_path)
    assert decode(load_tokenizer(tmp_path), trained.encode(text)) == text


def test_an_unseen_character_is_refused_by_name():
    tokenizer = train_characters(["abc"])
    assert can_spell(tokenizer, "cab")
    assert not can_spell(tokenizer, "café")
    with pytest.raises(UserError, match="'é'"):
        tokenizer.encode("caé")


def test_more_characters_than_ids_are_refused():
    with pytest.raises(UserError, match="use bpe"):
        train_characters(["".join(map(chr, range(0x10000, 0x20000)))])
