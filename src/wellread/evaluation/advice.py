"""What a run's numbers suggest trying next, in plain words."""

from collections.abc import Mapping
from typing import Any

# Validation loss this much above training loss is more than two samples of text differ by.
MEMORISING_GAP = 0.15
FEW_PASSES = 4


def advice(training: Mapping[str, Any], scores: Mapping[str, Any]) -> str:
    """From metrics/train.json and metrics/eval.json."""
    passes, steps, best = training["passes"], training["steps"], training["best_step"]
    gap = 1 - training["training_bits_per_byte"] / training["validation_bits_per_byte"]
    if passes > FEW_PASSES and (gap > MEMORISING_GAP or best < 0.8 * steps):
        return (
            f"The model is memorising: it read the text {passes:,.0f} times, and does {gap:.0%} "
            f"better on it than on new text. The weights from about step {best:,} were kept. "
            "More text will help more than more steps."
        )
    if scores["bits_per_byte"] >= min(b["bits_per_byte"] for b in scores["baselines"].values()):
        return (
            "The model needs more steps: it does not beat simple counting yet. Raise train.steps."
        )
    if passes < FEW_PASSES:
        read = f"{passes:.0%} of the text" if passes < 1 else f"the text {passes:.1f} times"
        return f"The model is still learning, having read {read}. Raising train.steps will help."
    return "The steps suit this much text. To improve further, add text or clean it."
