"""A model in training: one step at a time, from a state that can be saved and restored exactly."""

import math
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from wellread.errors import UserError
from wellread.model import ranks
from wellread.model.batches import batches
from wellread.model.gpt import GPT
from wellread.model.hardware import (
    choose_hardware,
    choose_threads,
    keep_freed_memory,
    should_compile,
)
from wellread.model.objective import Shortcuts, plain_task
from wellread.model.optimizer import Optimizer, gradient
from wellread.model.params import ModelParams, TrainParams
from wellread.model.priming import primed_embedding
from wellread.model.recipe import COUNTED_TOKENS, choose_recipe
from wellread.model.scoring import estimate
from wellread.model.stored import Point
from wellread.model.weights import load_model
from wellread.tokens.store import Ids, read_index, read_tokens

FEWEST_WINDOWS = 4


class Run(NamedTuple):
    """All that decides the weights, besides the code and the hardware."""

    model: ModelParams
    train: TrainParams
    seed: int
    tokens: Path
    weights: Mapping[str, float] = {}  # of the sources whose weight is not 1
    base: Path | None = None


class Trainer:
    def __init__(self, run: Run) -> None:
        keep_freed_memory()
        torch.set_num_threads(choose_threads(run.model, run.train))
        self.run, self.step, self.hardware = run, 0, choose_hardware(run.train)
        self.index = read_index(run.tokens)
        self.tokens = {split: read_tokens(run.tokens, split) for split in ("train", "validation")}
        _check_enough_text(len(self.tokens["train"]), run.model.context)
        self._spans = {span: run.weights.get(s, 1) for s, span in self.index.sources.items()}
        self.tokens_read = run.train.steps * run.train.batch_size * run.model.context
        text = _effective_tokens(self._spans)
        # Counting helps a new model with many tokens to arrange. Characters are too few.
        many = self.index.vocab_size > 2 * run.model.width
        head_start = many and not run.base and not run.model.tied
        passes = self.tokens_read / text
        self.recipe = choose_recipe(run.model, run.train, passes, bool(run.base), head_start)

        device, dtype = self.hardware
        sample = self._sample(min(len(self.tokens["train"]), COUNTED_TOKENS))
        self._shortcuts = (
            Shortcuts(sample, self.index.vocab_size, self.recipe) if device == "cpu" else None
        )
        self.model = self._first_model(sample if head_start else None).to(device)
        if should_compile(run.model, run.train):
            self.model.compile_layers()
        self._optimizer = Optimizer(
            self.model, self.recipe, dtype if dtype == torch.bfloat16 else torch.float32
        )
        self._scaler = torch.GradScaler(device, enabled=dtype == torch.float16)
        self._seek()

    def advance(self) -> None:
        """Learn from one batch."""
        # Seeded at each step, so that a resumed run draws the same. A CPU reads the low 32 bits.
        torch.default_generator.manual_seed(seed := self.run.seed * 0x9E3779B1 + self.step)
        windows = next(self._batches)
        task = self._shortcuts.task(windows, self.step) if self._shortcuts else plain_task(windows)
        rows = ranks.own_rows(len(windows))
        torch.manual_seed(seed + rows.stop * 0x85EBCA6B)  # each rank drops out differently
        self.model.train()
        with self.hardware.autocast():
            loss = task.loss(self.model, rows) * (len(windows[rows]) / len(windows))
        self._scaler.scale(loss).backward()
        ranks.add_up([loss.detach(), *map(gradient, self.model.parameters())])
        self._scaler.step(self._optimizer, self.step)  # type: ignore[arg-type]
        self._scaler.update()
        self.model.zero_grad()
        if self.step % 20 == 0:  # reading the loss makes a GPU wait
            self._check(loss.item())
        self.step += 1

    def measure(self, most_tokens: int) -> Point:
        self.model.eval()
        sizes = np.array(self.index.piece_bytes)
        with self.hardware.autocast():
            training = estimate(self.model, self.tokens["train"], sizes, most_tokens // 2)
            validation = estimate(self.model, self.tokens["validation"], sizes, most_tokens)
        if not math.isfinite(validation):
            self._check(validation)
        return Point(self.step, round(training, 5), round(validation, 5))

    def state(self) -> dict[str, Any]:
        return {
            "step": self.step,
            "model": self.model.state_dict(),
            "optimizer": self._optimizer.state,
            "scaler": self._scaler.state_dict(),
        }

    def restore(self, state: Mapping[str, Any]) -> None:
        self.step = state["step"]
        self.model.load_state_dict(state["model"])
        for name, tensor in self._optimizer.state.items():
            tensor.copy_(state["optimizer"][name])
        self._scaler.load_state_dict(state["scaler"])
        self._seek()

    def _first_model(self, sample: Ids | None) -> GPT:
        params, vocab_size = self.run.model, self.index.vocab_size
        if self.run.base:
            return load_model(self.run.base, self.recipe.dropout)
        torch.manual_seed(self.run.seed)
        model = GPT(params, vocab_size, self.recipe.dropout)
        if sample is not None:
            model.start_embedding(primed_embedding(sample, vocab_size, params.width))
        return model

    def _sample(self, tokens: float) -> Ids:
        """(N, B, T + 1): the first batches, uncut."""
        run = self.run
        shape = run.train.batch_size, run.model.context
        first = batches(self.tokens["train"], self._spans, shape, run.seed)
        count = math.ceil(tokens / math.prod(shape))
        return np.stack([batch.astype(np.uint16) for batch in islice(first, count)])

    def _seek(self) -> None:
        run = self.run
        shape = run.train.batch_size, run.model.context
        self._batches = batches(
            self.tokens["train"], self._spans, shape, run.seed, self.step, self.recipe.cuts
        )

    def _check(self, loss: float) -> None:
        uniform = math.log(self.index.vocab_size)
        if self.step == 0 and not self.run.base and not abs(loss - uniform) < 0.5:
            raise UserError(
                f"The first loss is {loss:.2f}, but a new model should guess evenly and score "
                f"{uniform:.2f}. Try `train.precision: fp32` or `train.device: cpu`."
            )
        if self.step > 0 and not loss < 2 * uniform + 2:
            raise UserError(
                f"Training diverged: the loss is {loss:.3g} at step {self.step}. Lower "
                f"train.learning_rate from {self.recipe.learning_rate:.3g}, or set it to auto."
            )


def _effective_tokens(spans: Mapping[tuple[int, int], float]) -> float:
    """The size of an evenly read corpus in which a token is met again as soon as in this one."""
    sizes = [(stop - start, weight) for (start, stop), weight in spans.items()]
    return sum(n * w for n, w in sizes) ** 2 / sum(n * w * w for n, w in sizes)


def _check_enough_text(tokens: int, context: int) -> None:
    if tokens <= FEWEST_WINDOWS * context:
        raise UserError(
            f"model.context: the corpus has {tokens:,} tokens, too few for a context of {context}. "
            f"Add text, or lower model.context to {max(4, (tokens - 1) // FEWEST_WINDOWS)} or less."
        )
