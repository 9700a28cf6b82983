"""The seeds together: the numbers that `dvc metrics diff` and `dvc plots diff` show."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from wellread.corpus.holdout.seal import text_hash
from wellread.evaluation.baselines import baseline_losses
from wellread.evaluation.locked import LockedTest
from wellread.evaluation.results import Result
from wellread.model.stored import History
from wellread.tokens.store import read_index, read_tokens

PLACES = 5  # as many as `dvc metrics diff` shows


def eval_metrics(results: Mapping[int, Result], test: LockedTest, tokens: Path) -> dict[str, Any]:
    bits = {f"seed-{seed}": result.score.bits_per_byte for seed, result in results.items()}
    loss = fmean(result.score.loss for result in results.values())
    guesses = baseline_losses(
        read_tokens(tokens, "train"), test.tokens, read_index(tokens).vocab_size
    )
    baselines = {name: test.score(losses) for name, losses in guesses.items()}
    return rounded(
        {
            "bits_per_byte": fmean(bits.values()),
            "bits_per_byte_sd": stdev(bits.values()) if len(bits) > 1 else None,
            "loss": loss,
            "options_per_guess": math.exp(loss),
            "parameters": next(iter(results.values())).history.parameters,
            "test_hash": text_hash(test.documents),
            "baselines": {
                name: {
                    "bits_per_byte": score.bits_per_byte,
                    "loss": score.loss,
                    "options_per_guess": math.exp(score.loss),
                }
                for name, score in baselines.items()
            },
            "seeds": bits,
        }
    )


def train_metrics(histories: Sequence[History]) -> dict[str, Any]:
    first = histories[0]
    return rounded(
        {
            "corpus_tokens": first.corpus_tokens,
            "steps": first.curve[-1].step,
            "passes": first.tokens_read / first.corpus_tokens,
            "tokens_per_weight": first.tokens_read / first.parameters,
            "best_step": round(fmean(history.best.step for history in histories)),
            "training_bits_per_byte": fmean(history.best.training for history in histories),
            "validation_bits_per_byte": fmean(history.best.validation for history in histories),
            "gap_bits_per_byte": fmean(h.best.validation - h.best.training for h in histories),
        }
    )


def curves(histories: Sequence[History]) -> str:
    """CSV of bits per byte at each measured step, averaged over the seeds."""
    lines = ["step,training,validation"]
    for points in zip(*(history.curve for history in histories), strict=True):
        steps, training, validation = zip(*points, strict=True)
        lines.append(f"{steps[0]},{fmean(training):.{PLACES}f},{fmean(validation):.{PLACES}f}")
    return "\n".join(lines) + "\n"


def rounded(metrics: Mapping[str, Any]) -> dict[str, Any]:
    def shown(value: object) -> object:
        if isinstance(value, Mapping):
            return rounded(value)
        return round(value, PLACES) if isinstance(value, float) else value

    return {name: shown(value) for name, value in metrics.items()}
