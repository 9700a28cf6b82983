import numpy as np
import pytest
from scipy import stats

from tests.rounds.simulation import Noise, simulate
from wellread.rounds.verdicts import Paired, critical_t, estimate, seeds_needed

TRIALS = 1000


def estimates(trials=TRIALS, comparisons=1, **how):
    random = np.random.default_rng(0)
    return [estimate(simulate(random, **how), comparisons) for _ in range(trials)]


def share(found, *verdicts):
    return np.mean([each.verdict in verdicts for each in found])


def uniform(before, after, blocks=20):
    """Each seed scores the same on every block, so that the test adds no doubt."""
    sizes = np.full(blocks, 100.0)
    return Paired(np.outer(before, sizes), np.outer(after, sizes), sizes, np.arange(blocks))


@pytest.mark.parametrize("freedom", [1, 1.1, 1.5, 2, 3.7, 15, 300, 5000])
@pytest.mark.parametrize("rate", [0.05, 0.05 / 30])
def test_critical_values_agree_with_scipy(freedom, rate):
    assert critical_t(freedom, rate) == pytest.approx(stats.t.isf(rate / 2, freedom), rel=0.002)


@pytest.mark.parametrize(
    ("seeds", "noise"),
    [
        *((seeds, Noise()) for seeds in [(2, 2), (3, 3), (2, 6)]),
        *(((3, 3), noise) for noise in [Noise(seed=0), Noise(pieces=1), Noise(unevenness=2)]),
    ],
)
def test_rounds_that_differ_only_by_seed_rarely_get_a_verdict(seeds, noise):
    assert share(estimates(seeds=seeds, noise=noise), "better", "worse") <= 0.05


def test_a_change_that_only_suits_some_pieces_is_no_gain():
    """Seeds alone would call it one most of the time."""
    noise, random = Noise(effect_by_piece=0.2), np.random.default_rng(0)
    by_seeds = [stats.ttest_ind(*simulate(random, noise=noise).totals()).pvalue for _ in range(200)]
    assert np.mean(np.array(by_seeds) < 0.05) > 0.5
    assert share(estimates(noise=noise), "better", "worse") <= 0.06


def test_the_interval_holds_the_true_difference():
    found = estimates(effect=0.05, noise=Noise(effect_by_piece=0.04))
    assert 0.95 <= np.mean([low < 0.05 < high for _, _, (low, high), *_ in found]) < 0.995


@pytest.mark.parametrize(("effect", "verdict"), [(0.06, "worse"), (-0.06, "better")])
def test_a_clear_change_gets_its_verdict(effect, verdict):
    assert share(estimates(200, effect=effect, noise=Noise(effect_by_piece=0.03)), verdict) > 0.95


def test_ten_comparisons_together_are_as_safe_as_one():
    false = np.array([each.verdict != "no_clear_difference" for each in estimates(3000, 10)])
    assert false.reshape(-1, 10).any(1).mean() <= 0.05


def test_with_no_doubt_about_the_test_it_is_the_wider_t_interval():
    for before, after in ([[2.0, 2.01, 2.03], [2.1, 2.2, 2.14]], [[2, 2.1, 2.2, 2.3], [2, 2.001]]):
        tests = (stats.ttest_ind(after, before, equal_var=equal) for equal in (True, False))
        widest = min(tuple(test.confidence_interval()) for test in tests)
        assert estimate(uniform(before, after)).interval == pytest.approx(widest, rel=0.002)


def test_with_no_doubt_about_the_seeds_it_is_the_paired_t_interval():
    before, after = np.random.default_rng(0).normal(200, 10, (2, 12))
    paired = Paired(np.array([before] * 2), np.array([after] * 2), np.full(12, 100), np.arange(12))
    expected = stats.ttest_rel(after / 100, before / 100).confidence_interval()
    assert estimate(paired).interval == pytest.approx(tuple(expected), rel=0.002)


def test_one_seed_on_either_side_gives_no_verdict():
    for before, after in (([2], [3, 3.01]), ([2, 2.01], [3])):
        found = estimate(uniform(before, after))
        assert (found.verdict, found.interval) == ("not_enough_seeds", None)
        assert found.difference == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("blocks", [1, 2, 20])
def test_identical_rounds_do_not_differ(blocks):
    same = uniform([2, 2], [2, 2], blocks)
    assert estimate(same)[:3] == ("no_clear_difference", 0, (0, 0))
    assert seeds_needed(same) is None


def test_the_seeds_asked_for_would_usually_settle_it():
    unclear = uniform([1.99, 2.0, 2.01], [2.005, 2.015, 2.025])
    assert estimate(unclear).verdict == "no_clear_difference"
    needed, noise = seeds_needed(unclear), Noise(seed=0.01, seed_by_piece=0)
    found = estimates(seeds=(needed, needed), effect=0.015, noise=noise)
    assert 0.75 < share(found, "worse") < 0.92


def test_no_seeds_are_asked_for_when_the_test_is_what_is_in_doubt():
    paired = uniform([2, 2.001], [2.01, 2.011])
    paired.after[:] += np.tile([20, -20], 10)
    assert estimate(paired).verdict == "no_clear_difference"
    assert seeds_needed(paired) is None
