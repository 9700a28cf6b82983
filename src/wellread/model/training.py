"""A whole training run: measure as it goes, keep the best weights, and resume where it stopped."""

import time
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from wellread.disk import replacing, write_text
from wellread.errors import UserError
from wellread.model import ranks
from wellread.model.checkpoints import Checkpoint
from wellread.model.stored import HISTORY, WEIGHTS, History, Point, era_file
from wellread.model.trainer import Run, Trainer
from wellread.model.weights import save_weights
from wellread.workers import Progress, silently

# Shares of the run. Most is learned early, and the best weights are usually late.
ERAS = (0, 0.02, 0.1, 0.4)
MEASURED = (*ERAS, 0.2, 0.55, 0.7, 0.85, 1)

SECONDS_BETWEEN_CHECKPOINTS = 5
SAVING_SHARE = 0.03  # of the time at most, so a large model on a slow disk saves less often


def train(run: Run, out: Path, checkpoint: Checkpoint, progress: Progress = silently) -> History:
    training = Training(run, checkpoint)
    training.complete(progress)
    if ranks.leads():
        with replacing(out) as folder:
            training.write(folder)
        checkpoint.finish(keep_state=False)
    return training.history


class Training:
    def __init__(self, run: Run, checkpoint: Checkpoint) -> None:
        self._trainer, self._checkpoint, self._steps = Trainer(run), checkpoint, run.train.steps
        self._curve: list[Point] = []
        self._kept: dict[str, dict[str, Tensor]] = {}  # the best weights, and each era's
        if state := checkpoint.load():
            self._trainer.restore(state)
            self._curve, self._kept = [Point(*point) for point in state["curve"]], state["kept"]
        else:
            self._measure()
        if len(set(ranks.gather((checkpoint.name, self._trainer.step)))) > 1:
            raise UserError(
                "The ranks differ in code, hardware, tokens or saved state. "
                "Give them the same wellread, like devices and one shared workspace."
            )

    def complete(self, progress: Progress = silently) -> None:
        trainer, measured = self._trainer, self._steps_at(MEASURED)
        due = time.monotonic() + SECONDS_BETWEEN_CHECKPOINTS
        while trainer.step < self._steps:
            trainer.advance()
            if trainer.step in measured:
                self._measure()
            note = f"validation {self._curve[-1].validation:.3f} bits per byte"
            progress(trainer.step, self._steps, note)
            if (now := time.monotonic()) >= due and ranks.leads():
                self.save()
                due = now + max(
                    SECONDS_BETWEEN_CHECKPOINTS, (time.monotonic() - now) / SAVING_SHARE
                )

    def save(self) -> None:
        state: dict[str, Any] = {"curve": list(map(tuple, self._curve)), "kept": self._kept}
        self._checkpoint.save(self._trainer.state() | state)

    def write(self, out: Path) -> None:
        for name, weights in self._kept.items():
            path = out / WEIGHTS if name == "best" else era_file(out, int(name))
            save_weights(path, self._trainer.model, weights)
        write_text(out / HISTORY, self.history.model_dump_json())

    @property
    def history(self) -> History:
        trainer = self._trainer
        return History(
            parameters=trainer.model.size,
            corpus_tokens=len(trainer.tokens["train"]),
            tokens_read=trainer.tokens_read,
            learning_rate=trainer.recipe.learning_rate,
            weight_decay=trainer.recipe.weight_decay,
            dropout=trainer.recipe.dropout,
            curve=self._curve,
        )

    def _measure(self) -> None:
        # Measuring costs a third as much per token as training, so this takes about 3% of the run.
        point = self._trainer.measure(max(4096, self._trainer.tokens_read // 150))
        self._curve.append(point)
        if point is min(self._curve, key=lambda point: point.validation):
            self._kept["best"] = self._copy(torch.float32)
        if point.step in self._steps_at(ERAS):
            self._kept[str(point.step)] = self._copy(torch.float16)

    def _steps_at(self, shares: tuple[float, ...]) -> set[int]:
        return {round(share * self._steps) for share in shares}

    def _copy(self, dtype: torch.dtype) -> dict[str, Tensor]:
        weights = self._trainer.model.state_dict()
        return {name: weight.to("cpu", dtype, copy=True) for name, weight in weights.items()}
