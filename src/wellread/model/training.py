"""A whole training run: measure as it goes, keep the best weights, and resume where it stopped."""

import pickle
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from wellread.disk import file_hash, remove, replacing, short_hash, write_text
from wellread.model.stored import HISTORY, WEIGHTS, History, Point, era_file
from wellread.model.trainer import Run, Trainer
from wellread.model.weights import save_weights
from wellread.workers import Progress, silently

# Shares of the run. Most is learned early, and the best weights are usually late.
ERAS = (0, 0.02, 0.1, 0.4)
MEASURED = (*ERAS, 0.2, 0.55, 0.7, 0.85, 1)

SECONDS_BETWEEN_CHECKPOINTS = 5


def train(
    run: Run, out: Path, resume: Path, code: object, progress: Progress = silently
) -> History:
    """`code` is anything that changes when the code does: it is part of the resume file's name."""
    trainer, steps = Trainer(run), run.train.steps
    checkpoint = resume / f"{_identity(trainer, code)}.pt"
    curve, kept = _resume(trainer, checkpoint)
    measured, eras = ({round(share * steps) for share in shares} for shares in (MEASURED, ERAS))
    # Measuring costs a third as much per token as training, so this takes about 3% of the run.
    sample = max(8192, trainer.tokens_read // 150)
    due = time.monotonic() + SECONDS_BETWEEN_CHECKPOINTS
    while True:
        if trainer.step in measured and not (curve and curve[-1].step == trainer.step):
            curve.append(trainer.measure(sample))
            if curve[-1] is min(curve, key=lambda point: point.validation):
                kept["best"] = _copy(trainer, torch.float32)
            if trainer.step in eras:
                kept[str(trainer.step)] = _copy(trainer, torch.float16)
        progress(trainer.step, steps, f"validation {curve[-1].validation:.3f} bits per byte")
        if trainer.step == steps:
            break
        if (now := time.monotonic()) >= due:
            _save(checkpoint, {**trainer.state(), "curve": list(map(tuple, curve)), "kept": kept})
            # A large model on a slow disk waits longer, so that saving stays a small share.
            due = now + max(SECONDS_BETWEEN_CHECKPOINTS, 30 * (time.monotonic() - now))
        trainer.advance()
    history = _write(trainer, curve, kept, out)
    remove(resume)
    return history


def _identity(trainer: Trainer, code: object) -> str:
    run = trainer.run
    return short_hash(
        code,
        run.model.model_dump(),
        run.train.model_dump(),
        run.seed,
        run.weights,
        run.base and file_hash(run.base),
        trainer.index.model_dump(),
        str(trainer.hardware),
        torch.get_num_threads(),
    )


def _copy(trainer: Trainer, dtype: torch.dtype) -> dict[str, Tensor]:
    weights = trainer.model.state_dict()
    return {name: weight.to("cpu", dtype, copy=True) for name, weight in weights.items()}


def _save(checkpoint: Path, state: dict[str, Any]) -> None:
    with replacing(checkpoint) as scratch, scratch.open("wb") as file:
        torch.save(state, file)


def _resume(trainer: Trainer, checkpoint: Path) -> tuple[list[Point], dict[str, dict[str, Tensor]]]:
    """With no checkpoint, or a damaged one, the run starts over and reaches the same weights."""
    with suppress(OSError, zipfile.BadZipFile, pickle.UnpicklingError):
        with zipfile.ZipFile(checkpoint) as archive:
            intact = archive.testzip() is None  # torch does not verify the checksums that it writes
        if intact:
            state = torch.load(checkpoint, "cpu", weights_only=True)
            trainer.restore(state)
            return [Point(*point) for point in state["curve"]], state["kept"]
    return [], {}


def _write(
    trainer: Trainer, curve: list[Point], kept: dict[str, dict[str, Tensor]], out: Path
) -> History:
    remove(out)
    for name, weights in kept.items():
        path = out / WEIGHTS if name == "best" else era_file(out, int(name))
        save_weights(path, trainer.model, weights)
    history = History(
        parameters=trainer.model.size,
        corpus_tokens=len(trainer.tokens["train"]),
        tokens_read=trainer.tokens_read,
        learning_rate=trainer.recipe.learning_rate,
        weight_decay=trainer.recipe.weight_decay,
        dropout=trainer.recipe.dropout,
        curve=curve,
    )
    write_text(out / HISTORY, history.model_dump_json())
    return history
