import numpy as np

from wellread.model.precedents import Precedents


def windows(*rows):
    return np.array(rows, np.uint16)


def test_the_longest_shared_context_decides():
    corpus = windows(*[[1, 7, 8, 60_000, 11]] * 50, *[[2, 7, 8, 60_000, 22]] * 50)
    asked = windows(*[[1, 7, 8, 60_000, 0], [2, 7, 8, 60_000, 0]] * 100)
    last = Precedents(corpus).of(asked).view(100, 2, 4, -1)[:, :, -1]
    assert (last[:, 0] == 11).float().mean() > 0.9
    assert (last[:, 1] == 22).float().mean() > 0.9


def test_a_common_phrase_is_followed_as_often_as_in_the_corpus():
    followers = np.random.default_rng(0).choice([11, 22], 2000, p=[0.25, 0.75])
    corpus = windows(*([5, 6, 7, 8, follower] for follower in followers))
    last = Precedents(corpus).of(corpus).view(2000, 4, -1)[:, -1]
    assert abs((last == 11).float().mean() - 0.25) < 0.03
