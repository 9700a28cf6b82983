"""A training step's arithmetic, as a share of the rate at which this machine multiplies matrices.

Usage: python benchmarks/step.py [PRESET]...

The tokens are random, which makes no difference to the time. The steps are the last of a run, so
they score the whole vocabulary. Causal attention counts as half, and the optimiser as nothing.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from wellread.model.hardware import Hardware
from wellread.model.params import ModelParams, TrainParams
from wellread.model.trainer import Run, Trainer
from wellread.pipeline.workspace import presets
from wellread.tokens.store import INDEX, Index, token_file

VOCAB_SIZE, TOKENS, SIDE = 2048, 100_000, 2048


def seconds(work: Callable[[], object], hardware: Hardware) -> float:
    """The median of five, after one to warm up."""
    times = []
    for _ in range(6):
        start = time.perf_counter()
        work()
        torch.get_device_module(hardware.device).synchronize()
        times.append(time.perf_counter() - start)
    return float(np.median(times[1:]))


def random_tokens(folder: Path) -> Path:
    for split in ("train", "validation"):
        np.random.randint(VOCAB_SIZE, size=TOKENS, dtype="u2").tofile(token_file(folder, split))
    sizes, sources = [1] * VOCAB_SIZE, {"text": (0, TOKENS)}
    index = Index(vocab_size=VOCAB_SIZE, boundary=0, sources=sources, piece_bytes=sizes, hashes={})
    (folder / INDEX).write_text(index.model_dump_json())
    return folder


def measure(preset: str, tokens: Path) -> str:
    changes = presets()[preset] or {}
    shape = ModelParams(**changes.get("model", {}))
    train = TrainParams(**changes.get("train", {}), dropout=0)
    trainer = Trainer(Run(shape, train, 1, tokens))
    trainer.step, hardware = train.steps - 6, trainer.hardware
    matrices = sum(w.numel() for w in trainer.model.layers.parameters() if w.ndim == 2)
    products = matrices + (VOCAB_SIZE + shape.layers * shape.context) * shape.width
    speed = train.batch_size * shape.context / seconds(trainer.advance, hardware)
    x = torch.randn(SIDE, SIDE).to(*hardware)
    peak = 2 * SIDE**3 / seconds(lambda: x @ x, hardware)
    return (
        f"{preset}: {trainer.model.size:,} weights, {speed:,.0f} tokens/s, "
        f"{6 * products * speed / peak:.0%} of {peak / 1e9:,.0f} GFLOP/s in {hardware.dtype}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name in sys.argv[1:] or ("default", "baracter", "gpu"):
            print(measure(name, random_tokens(Path(scratch))), flush=True)
