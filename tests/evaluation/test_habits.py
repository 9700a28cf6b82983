import pytest

from tests.models import tokenizer_of
from wellread.evaluation.draws import TEMPERATURES, cut_to_size, lead_ins, plan
from wellread.evaluation.habits import loops, whole_words


def test_words_keep_their_apostrophes_and_one_at_an_edge_may_be_half_a_word():
    assert whole_words("ng 'Tis o’er, 42 times: किताब 日本 and th") == [
        *("Tis", "o’er", "times", "किताब", "日", "本", "and")
    ]


def test_loops_are_counted_within_each_sample():
    looping, fresh = "go on " * 5, " Every word here is new, mostly."
    assert loops([looping]) == pytest.approx({"repeated_windows": 13 / 19, "distinct_words": 2 / 9})
    assert loops([fresh, fresh, ""]) == {"repeated_windows": 0, "distinct_words": 1}


@pytest.mark.parametrize("tokens_read", [10**6, 10**7, 10**9])
def test_drawing_stays_a_small_share_of_training(tokens_read):
    batches = plan(tokens_read, 150, eras=[0, 16, 80, 320])
    assert 150 * sum(batch.draws for batch in batches) <= tokens_read / 30
    assert {batch.temperature for batch in batches} == {None, *TEMPERATURES}
    assert {batch.step for batch in batches} == {None, 0, 16, 80, 320}


def test_samples_follow_whole_words_from_all_over_the_corpus():
    tokenizer = tokenizer_of("characters")
    corpus = tokenizer.encode("lantern " * 10 + "bridge map orchards " * 4)
    assert lead_ins(corpus, tokenizer, 2) == ["lantern", "bridge map"]


def test_a_sample_is_never_cut_inside_a_character():
    assert cut_to_size("a" + "é" * 400) == "a" + "é" * 249
