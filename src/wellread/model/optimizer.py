"""Muon for the layers' matrices and AdamW for the rest.

It is no `torch.optim.Optimizer`, since making one imports the compiler, which takes seconds.
"""

from collections import defaultdict

import torch
from torch import Tensor
from torch.optim.adamw import adamw

from wellread.model.gpt import GPT, Stacked
from wellread.model.recipe import Recipe

# Each row is a, b, c of one step x -> ax + bx^3 + cx^5, which pushes singular values towards 1.
# They are minimax fits with room for bf16's rounding, and take 0.025 to 1 into 0.9 to 1.1.
NEWTON_SCHULZ = ((6.839, -17.8395, 12.2223), (3.1618, -2.4279, 0.524), (2.1059, -1.4011, 0.3399))

# Some rows of a weight. Each head's queries, keys and values learn faster as matrices of their own.
Matrix = tuple[Tensor, slice]


class Optimizer:
    def __init__(self, model: GPT, recipe: Recipe, dtype: torch.dtype) -> None:
        self._recipe, self._dtype = recipe, dtype
        self.param_groups = [{"params": list(model.parameters())}]  # what a GradScaler looks for
        self.state: dict[str, Tensor] = {}
        self._adam: dict[str, Tensor] = {}
        self._muon: dict[str, list[Matrix]] = defaultdict(list)  # by shape, to step them together
        for name, weight in model.named_parameters():
            if recipe.muon and name.startswith("layers.") and weight.ndim == 2:
                owner = model.get_submodule(name.removesuffix(".weight"))
                height = owner.unit if isinstance(owner, Stacked) else len(weight)
                for rows in (slice(top, top + height) for top in range(0, len(weight), height)):
                    self._muon[str(list(weight[rows].shape))].append((weight, rows))
            else:
                self._adam[name] = weight
                self.state[f"{name}.mean"] = torch.zeros_like(weight)
                self.state[f"{name}.square"] = torch.zeros_like(weight)
                self.state[f"{name}.steps"] = weight.new_zeros(())
        for shape, matrices in self._muon.items():
            self.state[shape] = torch.stack([torch.zeros_like(w[rows]) for w, rows in matrices])

    @torch.no_grad()
    def step(self, step: int) -> None:
        recipe = self._recipe
        scale = recipe.schedule(step)
        for shape, matrices in self._muon.items():
            self._step_muon(matrices, self.state[shape], scale * recipe.learning_rate)
        for name, weight in self._adam.items():
            rate, decay = recipe.adam(name, weight.ndim)
            mean, square, steps = (self.state[f"{name}.{x}"] for x in ("mean", "square", "steps"))
            adamw(
                [weight], [gradient(weight)], [mean], [square], [], [steps],
                fused=True, amsgrad=False, maximize=False, eps=1e-10,
                beta1=recipe.betas[0], beta2=recipe.betas[1], lr=scale * rate, weight_decay=decay,
            )  # fmt: skip

    def _step_muon(self, matrices: list[Matrix], momentum: Tensor, rate: float) -> None:
        beta = self._recipe.momentum
        gradients = torch.stack([gradient(w)[rows] for w, rows in matrices])  # (N, out, in)
        momentum.lerp_(gradients, 1 - beta)
        updates = orthogonalise(gradients.lerp_(momentum, beta).to(self._dtype))  # Nesterov
        outputs, inputs = updates.shape[1:]
        for (weight, rows), update in zip(matrices, updates, strict=True):
            matrix = weight[rows].mul_(1 - rate * self._recipe.weight_decay)
            matrix.sub_(update, alpha=rate * max(1, outputs / inputs) ** 0.5)


def orthogonalise(x: Tensor) -> Tensor:
    """A batch of matrices with the same singular vectors, and singular values near 1."""
    if x.shape[1] > x.shape[2]:
        return orthogonalise(x.mT).mT
    x = x / _length(x)
    for step, (a, b, c) in enumerate(NEWTON_SCHULZ):
        gram = x @ x.mT
        square = gram @ gram
        if step == 0:  # a tighter bound on the largest singular value, which saves a step
            bound = _length(square) ** 0.25
            x, gram, square = x / bound, gram / bound**2, square / bound**4
        x = torch.baddbmm(x, square.mul_(c).add_(gram, alpha=b), x, beta=a)
    return x


def _length(x: Tensor) -> Tensor:
    return torch.linalg.matrix_norm(x, keepdim=True).clamp(min=1e-12)  # type: ignore[no-any-return]


def gradient(weight: Tensor) -> Tensor:
    assert weight.grad is not None
    return weight.grad
