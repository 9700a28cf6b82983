import pytest
from typer.testing import CliRunner

from wellread.cli.main import app
from wellread.errors import UserError


@pytest.fixture(autouse=True)
def in_workspace(finished, monkeypatch):
    monkeypatch.chdir(finished.root)


def generate(*arguments):
    return CliRunner().invoke(app, ["generate", *arguments], catch_exceptions=False).stdout


def test_a_draw_is_new_unless_it_has_a_seed():
    assert generate("The", "--seed=3") == generate("The", "--seed=3")
    assert generate("The", "--temperature=2") != generate("The", "--temperature=2")


def test_the_dials_of_params_yaml_give_the_reports_samples(finished):
    first = finished.json("data/eval/seed-1/result.json")["samples"][0]
    assert generate(first["prompt"], "--seed=0") == first["prompt"] + first["text"] + "\n"


@pytest.mark.parametrize("option", ["--top-k=1", "--top-p=0.0001"])
def test_the_narrowest_choice_is_greedy(option):
    assert generate("The", option) == generate("The", "--temperature=0")


@pytest.mark.parametrize("option", ["--tokens=5", "--frequency-penalty=9", "--presence-penalty=9"])
def test_other_dials_reach_the_text(option):
    assert generate("The", "--temperature=0", option) != generate("The", "--temperature=0")


def test_a_batch_prints_what_each_prompt_streams():
    alone = generate("The", "--seed=5"), generate("A river", "--seed=6")
    assert generate("The", "A river", "--seed=5") == "\n---\n\n".join(alone)


@pytest.mark.parametrize(
    ("prompt", "shown"),
    [("", ""), ("river " * 500, "river " * 500), ("\x1b[2J 🙂 \udcff", "\ufffd[2J 🙂 ?")],
    ids=["empty", "long", "awkward"],
)
def test_any_prompt_is_shown_and_continued(prompt, shown):
    text = generate(prompt, "--seed=0")
    assert text.startswith(shown)
    assert len(text) > len(shown) + 10


@pytest.mark.parametrize(("option", "named"), [("--top-p=2", "--top-p"), ("--model=9", "seed-9")])
def test_a_bad_option_is_named(option, named):
    with pytest.raises(UserError, match=named):
        generate("The", option)


def test_a_stop_ends_the_text():
    whole, stopped = generate("A", "--seed=1"), generate("A", "--seed=1", "--stop=e", "--stop=\\n")
    assert stopped == whole[: whole.index("e") + 1] + "\n"
