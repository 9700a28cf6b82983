from collections import Counter

import numpy as np
import pytest
import torch
from pydantic import ValidationError

from tests.models import full_logits, jumble, random_model, tokenizer_of
from wellread.errors import UserError
from wellread.model.dials import Dials
from wellread.model.generation import continuations, generate, probabilities

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TOKENIZER = tokenizer_of("bpe")
MODEL = random_model(len(TOKENIZER.pieces))
CONTROLS = [0, 1]


def write(*prompts, model=MODEL, **dials):
    """The new tokens of each prompt."""
    pairs = list(generate(model, TOKENIZER, prompts, Dials(**{"tokens": 30} | dials)))
    return [[token for row, token in pairs if row == number] for number in range(len(prompts))]


def logits_after(ids):
    logits = full_logits(MODEL, ids)[-1]
    logits[CONTROLS] = -torch.inf
    return logits


@pytest.mark.parametrize(
    ("dials", "odds"),
    [
        ({}, [2, 4, 1, 3]),
        ({"temperature": 0.5}, [4, 16, 1, 9]),
        ({"temperature": 0}, [0, 1, 0, 0]),
        ({"temperature": 1e-320}, [0, 1, 0, 0]),
        ({"temperature": 1e300}, [1, 1, 1, 1]),
        ({"top_k": 2}, [0, 4, 0, 3]),
        ({"top_k": 99}, [2, 4, 1, 3]),
        ({"top_p": 0.69}, [0, 4, 0, 3]),
        ({"top_p": 0.71}, [2, 4, 0, 3]),
        ({"top_p": 1e-30}, [0, 1, 0, 0]),
        ({"top_k": 2, "top_p": 0.5}, [0, 1, 0, 0]),
        ({"temperature": 0.5, "top_p": 0.5}, [0, 1, 0, 0]),
    ],
)
def test_temperature_then_top_k_then_top_p(dials, odds):
    logits = np.log(np.array([2, 4, 1, 3], np.float32))
    chances = probabilities(logits, Dials(**{"temperature": 1, "top_k": 0} | dials))
    assert chances == pytest.approx(np.divide(odds, sum(odds)))


@pytest.mark.parametrize(("frequency", "presence"), [(0, 0), (0.3, 0), (0, 0.6), (-0.4, 0.9)])
def test_greedy_text_follows_full_passes_less_the_penalties(frequency, presence):
    prompt, expected = TOKENIZER.encode("The river").tolist(), []
    for _ in range(55):
        logits = logits_after(prompt + expected)
        for token, count in Counter(expected).items():
            logits[token] -= frequency * count + presence
        expected.append(int(logits.argmax()))
    penalties = {"frequency_penalty": frequency, "presence_penalty": presence}
    assert write("The river", tokens=55, temperature=0, **penalties) == [expected]
    assert ([expected] != write("The river", tokens=55, temperature=0)) == any(penalties.values())


def test_tokens_are_drawn_as_often_as_their_chances_say():
    best = logits_after(TOKENIZER.encode("The")).topk(3)
    drawn = generate(MODEL, TOKENIZER, ["The"] * 1000, Dials(tokens=1, top_k=3, temperature=0.3))
    shares = {token: count / 1000 for token, count in Counter(t for _, t in drawn).items()}
    chances = (best.values / 0.3).softmax(0).tolist()
    assert shares == pytest.approx(dict(zip(best.indices.tolist(), chances, strict=True)), abs=0.05)


def test_a_seed_repeats_a_draw():
    assert write("The", seed=1) == write("The", seed=1) != write("The", seed=2)


def test_a_batch_writes_what_its_prompts_would_alone():
    prompts = ["The", "", jumble(0), "The old river follows"]
    dials = {"tokens": 80, "frequency_penalty": 0.5, "presence_penalty": 0.5}
    alone = [write(prompt, seed=7 + number, **dials)[0] for number, prompt in enumerate(prompts)]
    assert write(*prompts, seed=7, **dials) == alone
    assert [len(tokens) for tokens in alone] == [80] * 4


def test_only_the_end_of_a_long_prompt_counts():
    end = " river" * 20 + " teacher" * 44
    assert len(TOKENIZER.encode(end)) == MODEL.params.context
    assert write(" garden" * 100_000 + end) == write(end) != write(end + " garden")


def test_tokens_without_text_are_never_written():
    model = random_model(len(TOKENIZER.pieces), shape="classic", tied=False)
    model.head.weight[CONTROLS] = 100 * model.norm.bias
    assert full_logits(model, [500])[-1].argmax() in CONTROLS
    assert not {*CONTROLS} & {*write("The", model=model, top_k=0)[0]}


def test_an_unseen_character_in_a_prompt_is_named():
    tokenizer = tokenizer_of("characters")
    with pytest.raises(UserError, match="Ж"):
        continuations(random_model(len(tokenizer.pieces)), tokenizer, ["The Ж"], Dials())


@pytest.mark.parametrize(
    "dial",
    [{"tokens": 0}, {"temperature": -1}, {"top_p": 0}, {"presence_penalty": 1e39}, {"seed": -1}],
)
def test_senseless_dials_are_refused(dial):
    with pytest.raises(ValidationError):
        Dials(**dial)


@pytest.mark.parametrize("stops", [["e"], [" "], ["er", "s "], ["é"], ["never written"]])
def test_a_stop_ends_each_text_where_it_would_be_cut_and_saves_the_rest(stops):
    prompts, dials = [jumble(n, 3) for n in range(9)], Dials(tokens=70, frequency_penalty=0.3)

    def cut(text):
        ends = (n for n in range(len(text)) if text[:n].lstrip().endswith(tuple(stops)))
        return text[: next(ends, None)]

    whole = continuations(MODEL, TOKENIZER, prompts, dials)
    assert continuations(MODEL, TOKENIZER, prompts, dials, stops) == list(map(cut, whole))
    tokens = len(list(generate(MODEL, TOKENIZER, prompts, dials, stops)))
    assert (tokens < 9 * 70) == (list(map(cut, whole)) != whole)


def test_the_size_of_the_batches_changes_nothing(monkeypatch):
    whole = continuations(MODEL, TOKENIZER, ["The"] * 5, Dials(tokens=5))
    monkeypatch.setattr("wellread.model.generation.MOST_ROWS", 2)
    assert continuations(MODEL, TOKENIZER, ["The"] * 5, Dials(tokens=5)) == whole
