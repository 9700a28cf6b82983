import os

import pytest

from wellread.errors import UserError
from wellread.workers import cores, parallel_map


def test_results_keep_their_order(monkeypatch):
    monkeypatch.setenv("WELLREAD_WORKERS", "2")
    assert list(parallel_map(abs, range(0, -20, -1))) == list(range(20))


def test_a_worker_s_death_is_explained(monkeypatch):
    monkeypatch.setenv("WELLREAD_WORKERS", "2")
    with pytest.raises(UserError, match="lack of memory"):
        list(parallel_map(os._exit, [1] * 4))


def test_the_number_of_workers_is_checked(monkeypatch):
    monkeypatch.setenv("WELLREAD_WORKERS", "many")
    with pytest.raises(UserError, match="whole number"):
        cores()
