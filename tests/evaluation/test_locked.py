import math

import numpy as np
import pytest

from tests.models import AWKWARD, full_logits, random_model, tokenizer_of
from tests.prose import essay
from tests.provenance.corpora import document
from wellread.evaluation.locked import align
from wellread.model.scoring import token_losses

DOCUMENTS = [
    document("a", essay(7, 2)),
    document("b", "x"),
    document("c", "\n\n".join(text for text in AWKWARD if "\n\n" not in text)),
]


@pytest.fixture(params=["bpe", "characters"])
def tokenizer(request):
    return tokenizer_of(request.param)


@pytest.fixture
def test(tokenizer):
    ids = [id for each in DOCUMENTS for id in (tokenizer.boundary, *tokenizer.encode(each.text))]
    return align(DOCUMENTS, np.uint16(ids), list(map(len, tokenizer.pieces)))


def test_every_byte_is_scored_exactly_once(tokenizer, test):
    scored = test.tokens[1:][test.blocks >= 0]
    spelt = b"".join(tokenizer.pieces[id] for id in scored)
    assert spelt == "".join(each.text for each in DOCUMENTS).encode()

    one_bit_a_byte = np.array([len(tokenizer.pieces[id]) * math.log(2) for id in test.tokens[1:]])
    one_bit_a_byte[test.blocks < 0] = 1e6  # a boundary is no text, so its loss must not count
    score = test.score(one_bit_a_byte)
    assert (score.bits_per_byte, score.bytes) == (pytest.approx(1), len(spelt))
    blocks = test.block_scores(one_bit_a_byte)
    assert [row.nats / math.log(2) for row in blocks] == pytest.approx([b.bytes for b in blocks])
    assert [(row.id, row.block) for row in blocks[:4]] == [("a", 0), ("a", 1), ("b", 0), ("c", 0)]


def test_each_loss_is_that_of_its_own_token(tokenizer, test):
    model, ids = random_model(len(tokenizer.pieces), context=16), test.tokens.tolist()
    losses = token_losses(model, test.tokens)
    assert len(losses) == len(ids) - 1
    for target in (1, 15, 16, 17, 33, len(ids) - 1):
        seen = ids[(target - 1) // 16 * 16 : target]
        expected = -full_logits(model, seen)[-1].log_softmax(0)[ids[target]]
        assert losses[target - 1] == pytest.approx(float(expected), abs=1e-4)
