import pytest

from tests.models import tokenizer_of
from wellread.errors import plain
from wellread.tokens.characters import Characters
from wellread.tokens.labels import label


@pytest.mark.parametrize(
    ("symbol", "shown"),
    [
        (" the", "·the"),
        ("\t", "→"),
        ("\x1b", "‹U+001B›"),
        ("\u202e", "‹U+202E›"),
        ("\xa0", "‹U+00A0›"),
        ("\u0301", "◌\u0301"),
        ("語", "語"),
        ("<EMAIL>", "<EMAIL>"),
    ],
)
def test_what_is_invisible_gets_a_sign(symbol, shown):
    assert label(Characters(["\n", symbol]), 1) == shown


def test_part_of_a_character_is_shown_as_its_byte():
    bpe = tokenizer_of("bpe")
    assert [label(bpe, id) for id in bpe.encode("€\n")] == ["‹E2›", "‹82›", "‹AC›", "↵"]
    assert label(bpe, bpe.boundary) == "‹document›"


@pytest.mark.parametrize("kind", ["bpe", "characters"])
def test_every_token_can_be_seen_and_is_safe_to_print(kind):
    tokenizer = tokenizer_of(kind)
    for id in range(len(tokenizer.pieces)):
        shown = label(tokenizer, id)
        assert shown.split() == [shown] == [plain(shown)]
