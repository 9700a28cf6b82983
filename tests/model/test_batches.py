from itertools import islice

import numpy as np
import pytest

from wellread.model.batches import batches

TOKENS = np.arange(8000, dtype=np.uint16)


def read(spans, steps, **options):
    return np.concatenate(list(islice(batches(TOKENS, spans, (5, 16), 1, **options), steps)))


def test_a_pass_reads_every_token_once():
    windows = read({(0, 8000): 1}, 100)
    assert sorted(windows[:, 1:].ravel()) == list(TOKENS)
    assert ((windows[:, 1:] - windows[:, :-1]) % 8000 == 1).all()


def test_a_weight_says_how_often_a_source_is_read():
    starts = read({(0, 2000): 3, (2000, 4000): 0.5, (4000, 8000): 1}, 2750)[:, 0]
    times = np.histogram(starts, [0, 2000, 4000, 8000])[0] / [2000, 2000, 4000]
    assert times / times[2] == pytest.approx([3, 0.5, 1], rel=0.02)


def test_starting_later_skips_exactly_the_earlier_batches():
    assert (read({(0, 8000): 1}, 30, first_step=90) == read({(0, 8000): 1}, 120)[450:]).all()


def test_cut_windows_still_read_every_token_once_and_resume_anywhere():
    def steps(first):
        stream = batches(TOKENS, {(0, 8000): 1}, (5, 16), 1, first, lambda n: [4, 2, 1][n // 40])
        return list(islice(stream, 100 - first))

    whole = steps(0)
    assert [whole[step].shape for step in (39, 40, 80)] == [(20, 5), (10, 9), (5, 17)]
    assert sorted(np.concatenate([batch[:, 1:].ravel() for batch in whole])) == list(TOKENS)
    assert all(map(np.array_equal, steps(37), whole[37:]))
