import pytest

from tests.corpus.dedup.corpora import Writer


@pytest.fixture
def writer():
    return Writer(1)
