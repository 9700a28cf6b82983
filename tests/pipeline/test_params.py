import pytest

from wellread.errors import UserError
from wellread.pipeline.params import Params, load_params
from wellread.pipeline.workspace import TEMPLATE

GOOD = "sources: {essays: {path: essäys}}\nseeds: [1]\n"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "params.yaml").write_bytes(text.encode(encoding))
        return load_params(tmp_path / "params.yaml")

    return load


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD + "train: {step: 5}", r"train\.step: unknown setting; did you mean `steps`"),
        (GOOD + "modle: {}", r"modle: unknown setting; did you mean `model`"),
        (GOOD + "train: {steps: 0}", r"train\.steps: should be greater"),
        (GOOD + "train: {steps: yes}", r"train\.steps: should be a valid integer"),
        (GOOD + "train: 5", r"train: should hold settings"),
        (GOOD + "train: {learning_rate: fast}", r"train\.learning_rate: .*number"),
        (GOOD + "model: {width: 100, heads: 4}", r"model: `width` must be a multiple"),
        (GOOD + "clean: {rules: {mine: {pattern: '(', action: remove}}}", r"clean\.rules.*mine"),
        (GOOD + 'clean: {rules: {mine: {pattern: "\\bx", action: remove}}}', r"single quotes"),
        (GOOD + "init_from: {round: a}\ntokenizer: {round: b}", r"tokenizer\.round"),
        (GOOD + "seeds: [2]", r"line 3: .*duplicate key"),
        (GOOD + "train:\n\tsteps: 5", r"line 4: replace its tab"),
        (GOOD + "train:\xa0\n  steps: 5", r"line 3: .*no-break space"),
        ("sources: {2023: {path: a}}\nseeds: [1]", r"sources: rename '2023'"),
        ("sources: {a: {path: a, since: 2020-01-31}}\nseeds: [1]", r"a\.since: .* in quotes"),
        ("sources: {a: {path: a, weight: 0}}\nseeds: [1]", r"weight above 0"),
        ("sources: {a: {path: a}}\nseeds: [1, 1]", r"seeds: list each seed once"),
        ("seeds: [1]", r"sources: this setting is required"),
        ("", r"expected sections"),
    ],
)
def test_a_mistake_is_named_in_one_line(load, text, message):
    with pytest.raises(UserError, match=message) as error:
        load(text)
    assert "\n" not in str(error.value)


def test_it_is_read_as_dvc_reads_it(load):
    params = load(GOOD + "train: {learning_rate: 3e-4}\nsample: {prompts: [no]}\nmodel:\n")
    assert (params.train.learning_rate, params.sample.prompts) == (0.0003, ("no",))


def test_a_file_saved_on_windows_is_the_same(load):
    assert load(GOOD.replace("\n", "\r\n"), "utf-8-sig") == load(GOOD)


def test_the_written_out_settings_are_the_defaults():
    written = load_params(TEMPLATE / "params.yaml")
    holdout = written.holdout.model_copy(update={"sources": ()})
    defaults = Params(sources=written.sources, seeds=written.seeds)
    assert written.clean.active() == defaults.clean.active()
    assert written.model_copy(update={"holdout": holdout, "clean": defaults.clean}) == defaults
