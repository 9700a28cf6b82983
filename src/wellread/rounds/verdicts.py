"""Is a difference in bits per byte real? An interval that counts two kinds of luck.

Other seeds would give other models, and another draw of test documents would favour other
models. Each gives a margin from Student's t with its own degrees of freedom, and the two are
added in quadrature (Banerjee, 1961). Pooling their degrees of freedom, as Satterthwaite does,
lets a large test vouch for three seeds that agreed by chance, and gives too many false verdicts.
"""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Verdict = Literal["better", "worse", "no_clear_difference", "not_enough_seeds"]
Numbers = NDArray[np.float64]

ERROR_RATE = 0.05
MOST_SEEDS = 30
# A result lands less than this many standard errors short of the truth four times in five.
POWER = 0.84
# With fewer pieces than this, the test is cut into as many passages as RUNS.
FEWEST_PIECES = 4
RUNS = 10

ANGLES = np.linspace(0, np.pi / 2, 4097)
COSINES = np.cos((ANGLES[1:] + ANGLES[:-1]) / 2)


class Paired(NamedTuple):
    """Two rounds' losses on the same blocks of text."""

    before: Numbers  # (seeds, blocks) bits
    after: Numbers  # (seeds, blocks), with any number of seeds
    sizes: Numbers  # (blocks,) bytes
    pieces: NDArray[np.intp]  # (blocks,) the document or section that each was drawn with

    def where(self, chosen: NDArray[np.bool_]) -> "Paired":
        before, after = self.before[:, chosen], self.after[:, chosen]
        return Paired(before, after, self.sizes[chosen], self.pieces[chosen])

    def totals(self) -> tuple[Numbers, Numbers]:
        """Each seed's bits per byte, before and after."""
        return self.before.sum(1) / self.sizes.sum(), self.after.sum(1) / self.sizes.sum()


class Estimate(NamedTuple):
    verdict: Verdict
    difference: float  # after less before, so below zero is better
    interval: tuple[float, float] | None = None
    # The interval's half-width is the hypotenuse of these two.
    seed_margin: float | None = None
    test_margin: float | None = None


def estimate(paired: Paired, comparisons: int = 1) -> Estimate:
    """Among several comparisons, each is widened so that all hold together 95% of the time."""
    before, after = paired.totals()
    difference = float(after.mean() - before.mean())
    if min(len(before), len(after)) < 2:
        return Estimate("not_enough_seeds", difference)
    rate, units = ERROR_RATE / comparisons, _by_unit(paired)
    seeds = seed_margin(before, after, rate)
    test = critical_t(_effective(units.sizes) - 1, rate) * math.sqrt(_test_variance(units))
    low, high = difference - math.hypot(seeds, test), difference + math.hypot(seeds, test)
    verdict: Verdict = "better" if high < 0 else "worse" if low > 0 else "no_clear_difference"
    return Estimate(verdict, difference, (low, high), seeds, test)


def seeds_needed(paired: Paired) -> int | None:
    """Seeds a round that would probably show a difference of the size seen, if any number would."""
    before, after = paired.totals()
    units, have = _by_unit(paired), min(len(before), len(after))
    # Part of the spread between pieces is seed noise too, and shrinks with more seeds.
    jitters = [(_jitter(bits, units.sizes), len(bits)) for bits in (units.before, units.after)]
    lasting = max(0, _test_variance(units) - sum(jitter / n for jitter, n in jitters))
    for n in range(have + 1, MOST_SEEDS + 1):
        error = math.sqrt((before.var(ddof=1) + after.var(ddof=1)) / n)
        spread = math.sqrt(lasting + sum(jitter for jitter, _ in jitters) / n)
        margin = math.hypot(
            critical_t(2 * n - 2) * error, critical_t(_effective(units.sizes) - 1) * spread
        )
        if margin + POWER * error < abs(after.mean() - before.mean()):
            return n
    return None


def seed_margin(before: Numbers, after: Numbers, rate: float = ERROR_RATE) -> float:
    """The wider of Student's, which needs equal spreads, and Welch's, which needs more seeds."""
    counts = np.array([len(before), len(after)])
    variances = np.array([before.var(ddof=1), after.var(ddof=1)])
    if not variances.any():
        return 0
    pooled = np.average(variances, weights=counts - 1) * (1 / counts).sum()
    parts = variances / counts
    freedom = parts.sum() ** 2 / (parts**2 / (counts - 1)).sum()
    student = critical_t(counts.sum() - 2, rate) * math.sqrt(pooled)
    return max(student, critical_t(freedom, rate) * math.sqrt(parts.sum()))


def _test_variance(units: Paired) -> float:
    return _ratio_variance(units.after.mean(0) - units.before.mean(0), units.sizes)


def _jitter(bits: Numbers, sizes: Numbers) -> float:
    """What one seed's luck on single pieces adds to the test's variance."""
    return sum(_ratio_variance(row, sizes) for row in bits - bits.mean(0)) / (len(bits) - 1)


def _ratio_variance(bits: Numbers, sizes: Numbers) -> float:
    """Of total bits over total bytes, were the units drawn again."""
    if len(sizes) < 2:
        return 0
    shares = sizes / sizes.sum()
    residuals = bits - shares * bits.sum()
    # A large unit pulls the total towards itself, which hides part of its residual.
    return float((residuals**2 / (1 - shares)).sum() / sizes.sum() ** 2)


def _by_unit(paired: Paired) -> Paired:
    """Blocks of one piece rise and fall together, so the piece is what counts as one draw."""
    labels = paired.pieces
    if _effective(np.bincount(labels, paired.sizes)) < FEWEST_PIECES:
        starts = (paired.sizes.cumsum() - paired.sizes) / paired.sizes.sum()
        labels = (starts * RUNS).astype(np.intp)
    units, labels = np.unique(labels, return_inverse=True)
    before, after, sizes = (
        np.array([np.bincount(labels, row) for row in rows], np.float64)
        for rows in (paired.before, paired.after, [paired.sizes])
    )
    return Paired(before, after, sizes[0], units)


def _effective(sizes: NDArray[np.number]) -> float:
    """How many units of equal size would say as much as these."""
    return float(sizes.sum() ** 2 / (sizes**2).sum())


def critical_t(freedom: float, rate: float = ERROR_RATE) -> float:
    """Student's two-sided critical value. Importing scipy for it would add a quarter of a second.

    With t = sqrt(freedom) * tan(angle), the density is cos(angle) ** (freedom - 1).
    """
    freedom = max(1, freedom)
    density = COSINES ** (freedom - 1)
    angle = np.interp(1 - rate, density.cumsum() / density.sum(), ANGLES[1:])
    return math.sqrt(freedom) * math.tan(angle)
