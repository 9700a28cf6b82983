"""How long one seed takes to train here, from a few trial steps."""

import time

from wellread.pipeline import layout
from wellread.pipeline.params import Params
from wellread.workers import process_pool

WARM_UP_STEPS = 2
TRIAL_SECONDS = 0.5


def seconds_per_seed(params: Params) -> float:
    """Tried in a process of its own, which gives a GPU's memory back before the real runs."""
    with process_pool(1) as pool:
        return pool.submit(_seconds_per_step, params).result() * params.train.steps


def _seconds_per_step(params: Params) -> float:
    from wellread.model.trainer import Run, Trainer

    trainer = Trainer(Run(params.model, params.train, params.seeds[0], layout.TOKENS))
    if params.train.steps <= WARM_UP_STEPS:
        return 0
    for _ in range(WARM_UP_STEPS):
        trainer.advance()
    start = time.monotonic()
    while trainer.step < params.train.steps and time.monotonic() - start < TRIAL_SECONDS:
        trainer.advance()
    return (time.monotonic() - start) / (trainer.step - WARM_UP_STEPS)
