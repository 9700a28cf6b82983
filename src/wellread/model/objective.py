"""What a step asks of the model: which tokens to score, and which of them count as right."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from wellread.model.gpt import GPT
from wellread.model.kernels import head_loss
from wellread.model.precedents import Precedents
from wellread.model.recipe import Recipe
from wellread.model.shortlist import Shortlist


class Task(NamedTuple):
    inputs: Tensor  # (B, T)
    answers: Tensor  # (B, T, S): tokens, or places in the list if there is one
    shares: Tensor  # (S,) how much each answer counts
    listed: Tensor | None = None
    bias: Tensor | None = None

    def loss(self, model: GPT, rows: slice) -> Tensor:
        """The mean loss, in nats, on some of the batch's windows."""
        head = model.head_weight
        inputs, answers = self.inputs[rows].to(head.device), self.answers[rows].to(head.device)
        shares = self.shares.to(head.device)
        if self.listed is not None:
            head = head.index_select(0, self.listed)
        return head_loss(
            model(inputs).flatten(0, 1), head, self.bias, answers.flatten(0, 1), shares
        )


def plain_task(windows: NDArray[np.int64]) -> Task:
    """Guess each token of (B, T + 1) from those before it."""
    tokens = torch.from_numpy(windows)
    return Task(tokens[:, :-1], tokens[:, 1:, None], torch.ones(1))


class Shortcuts:
    """Tasks that teach the same in less time on a CPU. A GPU would only wait for them."""

    def __init__(self, sample: NDArray[np.integer], vocab_size: int, recipe: Recipe) -> None:
        self._recipe, self._vocab_size = recipe, vocab_size
        self._shortlist = Shortlist(sample, vocab_size)
        self._precedents = Precedents(sample) if recipe.guided else None

    def task(self, windows: NDArray[np.int64], step: int) -> Task:
        task = plain_task(windows)
        if not self._recipe.sampled(step):
            return task
        listed, bias = self._shortlist.draw(task.answers.flatten())
        places = torch.full([self._vocab_size], -1)
        places[listed] = torch.arange(len(listed))
        answers, shares = places[task.answers], task.shares
        if self._precedents and (trust := self._recipe.trust(step)):
            others = places[self._precedents.of(windows)].view(*task.inputs.shape, -1)
            # A precedent that is not listed leaves its share to the true token.
            answers = torch.cat([answers, others.where(others >= 0, answers)], dim=2)
            shares = torch.tensor([1 - trust] + [trust / others.shape[2]] * others.shape[2])
        return Task(task.inputs, answers, shares, listed, bias)
