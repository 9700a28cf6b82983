import math

import pyarrow.parquet as pq
import pytest

from wellread.evaluation.locked import read_test
from wellread.evaluation.results import Result, Score
from wellread.evaluation.summary import curves, eval_metrics, train_metrics
from wellread.model.stored import History


def history(*curve):
    sizes = {"parameters": 50, "corpus_tokens": 400, "tokens_read": 1000}
    return History(**sizes, learning_rate=1, weight_decay=0, dropout=0, curve=curve)


HISTORIES = [
    history((0, 4, 4), (10, 1.5, 2), (20, 1, 2.5)),
    history((0, 4, 4), (10, 2.5, 3), (20, 1.25, 2.25)),
]


def test_training_is_summed_up_at_each_seeds_best_step():
    assert train_metrics(HISTORIES) == {
        "corpus_tokens": 400,
        "steps": 20,
        "passes": 2.5,
        "tokens_per_weight": 20,
        "best_step": 15,
        "training_bits_per_byte": 1.375,
        "validation_bits_per_byte": 2.125,
        "gap_bits_per_byte": 0.75,
    }
    assert curves(HISTORIES).split()[::2] == ["step,training,validation", "10,2.00000,2.50000"]


def test_seeds_give_a_mean_and_a_spread(finished):
    tokens = finished.root / "data/tokens"
    results = {
        seed: Result(score=Score(bits * math.log(2), 50, 100), history=HISTORIES[0], samples=[])
        for seed, bits in {1: 100, 2: 200, 7: 300}.items()
    }
    metrics = eval_metrics(results, read_test(finished.root / "data/holdout", tokens), tokens)
    assert metrics["seeds"] == {"seed-1": 1, "seed-2": 2, "seed-7": 3}
    assert (metrics["bits_per_byte"], metrics["bits_per_byte_sd"]) == (2, 1)
    assert metrics["options_per_guess"] == 16  # four bits for each token


def test_a_real_runs_score_is_the_sum_of_its_blocks(finished):
    blocks = pq.read_table(finished.root / "data/eval/seed-1/blocks.parquet").to_pydict()
    texts = pq.read_table(finished.root / "data/holdout/test.parquet")["text"].to_pylist()
    size, metrics = len("".join(texts).encode()), finished.json("metrics/eval.json")
    assert sum(blocks["bytes"]) == size
    bits = sum(blocks["nats"]) / math.log(2)
    assert metrics["bits_per_byte"] == pytest.approx(bits / size, abs=1e-5)
    assert metrics["baselines"]["uniform"]["options_per_guess"] == pytest.approx(
        finished.json("data/tokens/index.json")["vocab_size"]
    )


def test_a_real_run_writes_more_real_words_as_it_learns(finished):
    shares = finished.json("metrics/writing.json")["real_words"]
    assert shares["step-0"] < 0.6 < 0.9 < shares["model"] <= shares["human"] == 1
