import numpy as np
import pytest

from tests.models import SHAPES, full_logits, random_model
from wellread.model.reader import CHUNK, Reader

VOCABULARY = 101


def tokens(count, seed=0):
    return np.random.default_rng(seed).integers(VOCABULARY, size=count).tolist()


def assert_close(logits, model, seen):
    assert logits.dtype == np.float32
    np.testing.assert_allclose(logits, full_logits(model, seen)[-1], atol=1e-4)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("lengths", [[1], [5], [1, 2, 16, 17, 50]])
def test_the_cache_agrees_with_a_full_pass_over_the_window(shape, lengths):
    model = random_model(VOCABULARY, context=16, **SHAPES[shape])
    rows = [tokens(length, seed=length) for length in lengths]
    reader = Reader(model, rows)
    for token in tokens(26):
        for logits, row in zip(reader.next_logits(), rows, strict=True):
            seen = row
            while len(seen) > 16:
                seen = seen[4:]
            assert_close(logits, model, seen)
            row.append(token)


def test_a_long_prompt_is_read_in_chunks():
    model, row = random_model(VOCABULARY, context=3 * CHUNK), tokens(2 * CHUNK + 9)
    assert_close(Reader(model, [row]).next_logits()[0], model, row)


def test_a_row_may_gain_any_number_of_tokens():
    model, row = random_model(VOCABULARY, kv_heads=1), tokens(3)
    reader = Reader(model, [row])
    for count in (0, 0, 7, 1, 0, 20):
        row += tokens(count, seed=count)
        assert_close(reader.next_logits()[0], model, row)
