from itertools import pairwise

import numpy as np
import pytest
import torch
from scipy.spatial.distance import cosine

from tests.models import SHAPES, random_model, tokenizer_of
from tests.prose import essay
from wellread.errors import UserError
from wellread.model import inspection
from wellread.model.candidates import candidates
from wellread.model.dials import Dials
from wellread.model.reader import Reader
from wellread.tokens.prompts import unwritable

TOKENIZER = tokenizer_of("bpe")
SIZE = len(TOKENIZER.pieces)


@pytest.mark.parametrize("shape", ["grouped", "classic"])
@pytest.mark.parametrize("context", [4, 10])
def test_guesses_are_those_of_writing_even_past_the_context(shape, context):
    model = random_model(SIZE, context=context, **SHAPES[shape])
    ids, row = TOKENIZER.encode(essay(0))[:26].tolist(), []
    reader, guesser = Reader(model, [row]), inspection.Guesser(model, TOKENIZER)
    guesser.guesses([*ids[:15], 300, *ids[16:]])  # as it was before an edit
    for (before, id), guess in zip(pairwise(ids), guesser.guesses(ids), strict=True):
        row.append(before)
        logits = reader.next_logits()[0] - unwritable(TOKENIZER)
        ranked = candidates(logits, TOKENIZER, Dials(), SIZE)
        assert ranked[guess.rank - 1].id == id
        assert guess.chance == pytest.approx(ranked[guess.rank - 1].raw, rel=1e-3)
        assert [id for id, _ in guess.favourites] == [each.id for each in ranked[:5]]


@pytest.mark.parametrize("ids", [[], [300]])
def test_there_is_no_guess_without_a_token_before(ids):
    assert inspection.Guesser(random_model(SIZE), TOKENIZER).guesses(ids) == []


def test_attention_is_the_same_whatever_follows_the_token():
    model, ids = random_model(SIZE, **SHAPES["grouped"]), [300, 310, 320, 330, 340]
    whole = model.attention(torch.tensor(ids))[:, :, 2, :3]
    np.testing.assert_allclose(inspection.attention_of_last(model, ids[:3]), whole, atol=1e-5)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_matrix_has_a_title_and_a_map_of_its_own_weights(shape):
    model = random_model(SIZE, **SHAPES[shape])
    for name, title in inspection.matrices(model).items():
        weight = model.state_dict()[name]
        (cells, spread), *_ = inspection.heatmaps([model], name).maps
        assert "." not in title
        assert (cells[0][0], cells[-1][-1]) == (weight[0, 0], weight[-1, -1])
        assert spread == pytest.approx(0.2, abs=0.02)


def test_eras_share_the_scale_of_the_largest():
    small, large = random_model(SIZE), random_model(SIZE)
    large.embedding.weight *= 5
    limit = inspection.heatmaps([small, large], "embedding.weight").limit
    assert limit == pytest.approx(2.576, rel=0.1)  # 99% of a standard normal


def test_neighbours_are_the_nearest_once_the_common_part_is_gone():
    model = random_model(SIZE)
    rows = model.embedding.weight.numpy().copy()
    rows -= rows.mean(0)
    model.embedding.weight += 3
    cosines = {id: 1 - cosine(rows[400], rows[id]) for id in range(2, SIZE) if id != 400}
    nearest = sorted(cosines, key=cosines.get, reverse=True)[:12]
    found = dict(inspection.neighbours(model, TOKENIZER, 400))
    assert list(found) == nearest
    assert found == pytest.approx({id: cosines[id] for id in nearest}, abs=1e-4)


def test_a_token_or_matrix_of_another_model_is_refused():
    with pytest.raises(UserError, match="numbered from 0"):
        inspection.neighbours(random_model(SIZE), TOKENIZER, SIZE)
    with pytest.raises(UserError, match="no such matrix"):
        inspection.heatmaps([random_model(SIZE)], "positions.weight")
