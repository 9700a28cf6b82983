"""Rates, regularisation and schedule: what each `auto` in `train` comes to."""

from dataclasses import dataclass

from wellread.model.params import ModelParams, TrainParams


@dataclass(frozen=True)
class Recipe:
    steps: int
    muon: bool
    learning_rate: float
    weight_decay: float
    dropout: float
    tied: bool
    momentum: float = 0.9
    betas: tuple[float, float] = (0.8, 0.95)

    def schedule(self, step: int) -> float:
        return min(1, (step + 1) / 10, (self.steps - step) / (0.7 * self.steps))

    def adam(self, name: str, dimensions: int) -> tuple[float, float]:
        if not self.muon:
            return self.learning_rate, self.weight_decay * (dimensions > 1)
        if name == "embedding.weight" and not self.tied:
            return self.learning_rate * 10, 0
        return self.learning_rate * 0.4, 0


def choose_recipe(model: ModelParams, train: TrainParams, passes: float, tuning: bool) -> Recipe:
    muon = train.optimizer == "muon"
    return Recipe(
        train.steps,
        muon,
        (0.02 if muon else 0.003) if train.learning_rate == "auto" else train.learning_rate,
        0.02 if train.weight_decay == "auto" else train.weight_decay,
        0 if train.dropout == "auto" else train.dropout,
        model.tied,
    )
