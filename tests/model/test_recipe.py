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
