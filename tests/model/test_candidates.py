import pytest
import torch

from tests.models import full_logits, random_model, tokenizer_of
from wellread.model.candidates import candidates, next_logits
from wellread.model.dials import Dials
from wellread.model.generation import generate
from wellread.model.gpt import GPT

TOKENIZER = tokenizer_of("bpe")
MODEL = random_model(len(TOKENIZER.pieces))


def test_chances_are_the_softmax_of_what_the_dials_leave():
    logits = full_logits(MODEL, TOKENIZER.encode("It was the"))[-1]
    logits[:2] = -torch.inf
    top = logits.topk(8)
    dials = Dials(temperature=0.5, top_k=3)
    ids, _, chances, raw = zip(
        *candidates(next_logits(MODEL, TOKENIZER, "It was the"), TOKENIZER, dials), strict=True
    )
    assert list(ids) == top.indices.tolist()
    assert chances == pytest.approx([*(top.values[:3] * 2).softmax(0).tolist(), *[0] * 5], abs=1e-4)
    assert raw == pytest.approx(logits.softmax(0)[top.indices].tolist(), abs=1e-4)


@pytest.mark.parametrize("prompt", ["", "It was the " * 100], ids=["empty", "past the context"])
def test_the_first_is_what_greedy_writing_takes(prompt):
    dials = Dials(temperature=0, tokens=1)
    first, *_ = candidates(next_logits(MODEL, TOKENIZER, prompt), TOKENIZER, dials)
    assert [(0, first.id)] == list(generate(MODEL, TOKENIZER, [prompt], dials))


def test_of_equally_likely_tokens_those_that_top_k_kept_come_first():
    untrained = GPT(MODEL.params.model_copy(update={"tied": False}), MODEL.vocab_size)
    found = candidates(next_logits(untrained, TOKENIZER, "It"), TOKENIZER, Dials(top_k=4))
    assert [each.chance for each in found] == [0.25] * 4 + [0] * 4
