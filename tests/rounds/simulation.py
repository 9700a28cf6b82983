"""Made-up losses with the kinds of noise that real runs have."""

from typing import NamedTuple

import numpy as np

from wellread.rounds.verdicts import Paired

BLOCKS_PER_PIECE = 6


class Noise(NamedTuple):
    """Standard deviations in bits per byte. The defaults are about those of docs/replay.md."""

    seed: float = 0.007  # of a whole run
    seed_by_piece: float = 0.012  # one run's luck on one piece
    effect_by_piece: float = 0  # how much the change itself varies between pieces
    pieces: int = 16
    unevenness: float = 0.5  # of the pieces' sizes, in logarithms


def simulate(random, seeds=(3, 3), effect=0.0, noise=Noise()):  # noqa: B008
    """A newly drawn test, and two rounds on it whose true difference is `effect`."""
    pieces = np.arange(noise.pieces).repeat(BLOCKS_PER_PIECE)

    def by_piece(deviation, *shape):
        return random.normal(0, deviation, (*shape, noise.pieces))[..., pieces]

    sizes = np.exp(6 + by_piece(noise.unevenness) + random.normal(0, 0.8, len(pieces))).round() + 1
    difficulty = 2.2 + by_piece(0.3) + random.normal(0, 0.3, len(pieces))
    before, after = (
        difficulty + random.normal(0, noise.seed, (n, 1)) + by_piece(noise.seed_by_piece, n)
        for n in seeds
    )
    after += effect + by_piece(noise.effect_by_piece)
    return Paired(before * sizes, after * sizes, sizes, pieces)
