"""What each seed of a round lost on each block of the test."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wellread.corpus.tables import read_rows
from wellread.errors import UserError
from wellread.evaluation.results import BLOCKS, BlockScore
from wellread.pipeline import layout
from wellread.rounds.round import Round
from wellread.rounds.verdicts import Numbers, Paired

ROUNDING = 1e-5  # of the scores in metrics/eval.json


class Losses(NamedTuple):
    blocks: Sequence[BlockScore]  # the first seed's, which say what each block is
    bits: Numbers  # (seeds, blocks)

    @property
    def bits_per_byte(self) -> Numbers:
        return np.asarray(self.bits.sum(1) / sum(block.bytes for block in self.blocks))


class _Loss(NamedTuple):
    """The only column that differs between seeds."""

    nats: float


def of_seeds(first: Sequence[BlockScore], *others: Iterable[BlockScore | _Loss]) -> Losses:
    nats = np.array([[block.nats for block in blocks] for blocks in (first, *others)])
    return Losses(first, nats / math.log(2))


def read_losses(round: Round) -> Losses:
    round.require_finished()
    recorded = round.scores["seeds"]
    first, *others = (round.revision.file(layout.EVAL / seed / BLOCKS) for seed in recorded)
    losses = of_seeds(list(read_rows(first, BlockScore)), *(read_rows(f, _Loss) for f in others))
    if abs(losses.bits_per_byte - list(recorded.values())).max() > ROUNDING:
        raise from_different_runs(layout.EVAL, round)
    return losses


def from_different_runs(path: Path, round: Round) -> UserError:
    return UserError(
        f"{path} and {layout.EVAL_METRICS} of '{round.name}' are from different runs. "
        "Run `dvc checkout` after a `git checkout`, or `dvc repro` to finish a run."
    )


def pair(before: Losses, after: Losses) -> Paired:
    """Both must be of the same test."""
    sizes = np.array([block.bytes for block in after.blocks], np.float64)
    _, pieces = np.unique([block.id for block in after.blocks], return_inverse=True)
    return Paired(before.bits, after.bits, sizes, pieces)
