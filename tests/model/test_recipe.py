from wellread.model.params import ModelParams, TrainParams
from wellread.model.recipe import choose_recipe


def recipe(passes, tuning=False, **train):
    return choose_recipe(ModelParams(), TrainParams(**train), passes, tuning)


def test_text_that_is_read_more_often_is_regularised_more():
    once, often, very_often = map(recipe, (0.1, 12, 300))
    assert 0 == once.dropout < often.dropout <= very_often.dropout < 0.5
    assert 10 * once.weight_decay < often.weight_decay < very_often.weight_decay


def test_fine_tuning_lowers_the_rate_unless_one_is_given():
    assert recipe(1, tuning=True).learning_rate < recipe(1).learning_rate / 2
    given = recipe(50, tuning=True, learning_rate=0.01, weight_decay=0, dropout=0)
    assert (given.learning_rate, given.weight_decay, given.dropout) == (0.01, 0, 0)


def test_a_head_start_ends_before_the_run_does():
    short, long = (
        choose_recipe(ModelParams(), TrainParams(steps=steps), 1, False, head_start=True)
        for steps in (100, 100_000)
    )
    assert (short.cuts(1), short.cuts(50), short.cuts(90), long.cuts(2000)) == (4, 2, 1, 1)
    assert short.trust(1) > short.trust(50) > short.trust(90) == long.trust(2000) == 0
    assert (recipe(1).cuts(1), recipe(1).trust(1)) == (1, 0)
