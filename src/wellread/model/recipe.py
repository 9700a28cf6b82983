"""Rates, regularisation and schedule: what each `auto` in `train` comes to."""

import math
from dataclasses import dataclass

from wellread.model.params import ModelParams, TrainParams

WARM_UP_STEPS = 10
COOL_DOWN = 0.8  # the share of the run in which the rates fall to zero
FINE_TUNING = 0.25  # of the rates for a new model
SAMPLED = 0.9  # the share of a run that scores a shortlist

COUNTED_TOKENS = 4_000_000  # for the embedding, the shortlist and the precedents
YOUTH_TOKENS = 1_000_000
CUTS = ((4, 0.4), (2, 0.7))  # pieces of a window, and the share of youth until which
SHORTEST = 32  # tokens in a piece
TRUST = 0.9  # in precedents, at the first step

# Weight decay shrinks the weights by about e to the minus this in each pass over the text.
DECAY_PER_PASS = 0.5
PASSES_BEFORE_DROPOUT = 4


@dataclass(frozen=True)
class Recipe:
    steps: int
    muon: bool
    learning_rate: float
    weight_decay: float
    dropout: float
    momentum: float
    width: int
    tied: bool
    context: int
    youth: int  # steps in which the windows grow
    guided: float  # steps in which precedents count

    def cuts(self, step: int) -> int:
        """Into how many pieces a window is cut. A young model has no use for distant tokens."""
        for pieces, until in CUTS:
            if step < until * self.youth and self.context >= pieces * SHORTEST:
                return pieces
        return 1

    def trust(self, step: int) -> float:
        """How much of the loss goes by precedent, and not by the true next token."""
        return TRUST * max(0, 1 - step / self.guided) if self.guided else 0

    def sampled(self, step: int) -> bool:
        """The first loss is checked, and the last steps settle the odds, so those are exact."""
        return 0 < step < SAMPLED * self.steps

    def schedule(self, step: int) -> float:
        return min(1, (step + 1) / WARM_UP_STEPS, (self.steps - step) / (COOL_DOWN * self.steps))

    @property
    def betas(self) -> tuple[float, float]:
        return (0.8, 0.95) if self.muon else (0.9, 0.99)

    def adam(self, name: str, dimensions: int) -> tuple[float, float]:
        """The rate and the decay of a weight that AdamW trains. All matrices shrink alike."""
        if name in ("embedding.weight", "positions.weight") and not self.tied:
            # Their entries start larger. With a head start, both ends bear higher rates.
            share = (1.5 if self.youth else 0.6) if self.muon else 5
        else:
            share = (64 if self.youth else 40) / self.width if self.muon else 1
        return share * self.learning_rate, self.weight_decay / share * (dimensions > 1)


def choose_recipe(
    model: ModelParams, train: TrainParams, passes: float, tuning: bool, head_start: bool = False
) -> Recipe:
    """A longer run takes smaller steps and averages more of them. Text that is read more often
    needs more regularisation.
    """
    muon, length = train.optimizer == "muon", max(1, train.steps / 200)
    rate = 0.035 * length**-0.2 if muon else 0.4 / model.width
    rate = _chosen(train.learning_rate, rate * (FINE_TUNING if tuning else 1))
    # The share of a weight that decay takes in a step at the full rate.
    shrink = min(0.02, DECAY_PER_PASS * max(0.2, passes - 1) / (train.steps * (1 - COOL_DOWN / 2)))
    dropout = min(0.2, max(0, 0.05 * math.log2(passes / PASSES_BEFORE_DROPOUT)))
    batch = train.batch_size * model.context
    return Recipe(
        train.steps,
        muon,
        rate,
        _chosen(train.weight_decay, shrink / rate * (FINE_TUNING if tuning else 1)),
        _chosen(train.dropout, round(dropout, 2)),
        min(0.95, 1 - 0.17 * length ** (-1 / 3)),
        model.width,
        model.tied,
        model.context,
        min(train.steps, YOUTH_TOKENS // batch) * head_start,
        # Precedents have little to add once the model has read their text itself.
        min(SAMPLED * train.steps, train.steps / passes, COUNTED_TOKENS / batch) * head_start,
    )


def _chosen(setting: float | str, auto: float) -> float:
    return auto if isinstance(setting, str) else setting
