"""`rules try` and `rules suggest`, through the command line, in a small workspace."""

import json
import random
import re
import string

import pytest
from typer.testing import CliRunner

from tests.corpus.clean.samples import document
from wellread.cli.rules import app
from wellread.corpus.clean import own
from wellread.corpus.clean.stage import clean_source
from wellread.corpus.ingest.filelist import Origin, write_origins
from wellread.corpus.shards import write_documents
from wellread.document import Block
from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.params import load_params
from wellread.provenance.rules_examples import difference


def filler(seed):
    rng = random.Random(seed)
    words = ("".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(80))
    return " ".join(words).capitalize() + "."


def paged(whole):
    return whole.with_blocks(b._replace(location=f"page {b.number + 1}") for b in whole.blocks)


def set_rules(*lines):
    rules = "".join(f"    {line}\n" for line in lines)
    text = f"sources: {{notes: {{path: notes}}}}\nseeds: [1]\nclean:\n  rules:\n{rules}"
    layout.PARAMS.write_text(text, encoding="utf-8")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """Makes a workspace of these documents, each a list of texts, after a run with only `urls`."""
    monkeypatch.chdir(tmp_path)

    def make(*texts):
        documents = [paged(document(*blocks, id=str(n))) for n, blocks in enumerate(texts)]
        write_documents(layout.INGEST / "notes", documents)
        write_origins(
            layout.FILES / "notes", (Origin(f"{d.id}.pdf", "", id=d.id) for d in documents)
        )
        set_rules("urls: true")
        folders = (
            folder / "notes" for folder in (layout.INGEST, layout.CLEAN, layout.CLEAN_LEDGER)
        )
        clean_source(*folders, load_params().clean)

    return make


def output(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_try_with_no_edit(workspace):
    workspace(["See www.example.org now."])
    assert "same as in the last run" in output("try")


def test_try_shows_what_goes_and_what_comes_back(workspace):
    workspace(["See www.example.org now.", "A rough DRAFT copy."], ["DRAFT"])
    set_rules("mark: {pattern: 'DRAFT', action: remove}", "idle: {pattern: zz, action: remove}")
    trial = json.loads(output("try", "--json"))
    assert [list(effect.values()) for effect in trial["effects"]] == [
        ["mark", "notes", 0, 11, 2, 1],
        ["urls", "notes", 16, 0, 1, 0],
    ]
    assert trial["unmatched"] == ["idle"]
    shown = output("try")
    assert "mark  notes/0.pdf, page 2\n  A rough [-DRAFT -]copy." in shown
    assert "See {+www.example.org +}now." in shown


def test_try_blames_the_edited_rule_and_not_those_after_it(workspace):
    workspace(["Old: www.example.org is gone."])
    set_rules("old: {pattern: '^Old', action: drop_block}", "urls: true")
    assert [each["rule"] for each in json.loads(output("try", "--json"))["examples"]] == ["old"]


@pytest.mark.parametrize(
    "rule", ["'@', action: remove", "'-', action: remove", "., action: drop_block"]
)
def test_try_shows_no_personal_data_even_when_a_rule_cuts_into_it(workspace, rule):
    workspace(["Write to wrenna.quill@harbourpost.org or call (212) 736-5000 by mid-May @ noon."])
    set_rules(f"mine: {{pattern: {rule}}}")
    for shown in output("try"), output("try", "--json"):
        assert "<EMAIL>" in shown or "<PHONE>" in shown
        assert not re.search("wrenna|quill|harbourpost|736|5000", shown)


def test_text_in_examples_stays_text(workspace):
    workspace(["[bold]loud[/bold] \x1b[2J wipe"])
    set_rules("mine: {pattern: wipe, action: remove}")
    assert "[bold]loud[/bold] \ufffd[2J" in output("try")


def test_a_change_deep_in_a_long_block():
    text = " ".join(map(filler, range(100)))
    segments = difference(f"{text} junk {text}", f"{text} {text}")
    assert [segment.change for segment in segments] == ["same", "removed", "same"]
    assert segments[1].text.strip() == "junk"
    assert sum(len(segment.text) for segment in segments) < 120


def test_a_source_that_was_never_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_rules("urls: true")
    with pytest.raises(UserError, match="dvc repro"):
        output("suggest")
    with pytest.raises(UserError, match="no source 'nots'"):
        output("try", "--source", "nots")


def test_suggested_rules_remove_the_junk_and_only_that(workspace):
    months = ["May", "June", "July"]
    workspace(
        *(
            [
                f"Ann's notes ($5.00), printed {n + 8} {months[n % 3]} 2020",
                f"{filler(n)} Like and share this post with a friend. {filler(-n - 1)} [Applause]",
                f"Questions? Mail tutor{n}@harbourpost.org",
                "Results",
            ]
            for n in range(6)
        )
    )
    suggestions = json.loads(output("suggest", "--json"))
    assert [(each["times"], each["documents"]) for each in suggestions] == [(6, 6)] * 4
    assert "Applause" in suggestions[-1]["pattern"]
    assert "harbourpost" not in json.dumps(suggestions)

    set_rules(*(line.strip() for line in output("suggest").splitlines()[:-1]))
    trial = json.loads(output("try", "--json"))
    junk = sum(each["bytes"] for each in suggestions)
    assert sum(effect["bytes"] for effect in trial["effects"]) == junk + 2 * 6  # and two spaces
    assert json.loads(output("suggest", "--json")) == []


def test_drafts_of_one_text_are_not_junk(workspace):
    sentences = [filler(n)[-200:] for n in range(20)]
    workspace(*(sentences[: 12 + n] for n in range(8)))
    assert "Nothing repeats" in output("suggest")


def test_refrains_and_measurements_are_not_junk_and_headings_rank_last(workspace):
    refrain = "And still the tide came in over the sand."
    poem = [f"{filler(n)} {refrain} {filler(-n)} [pH 7.{n}]" for n in range(1, 6)]
    heading = Block("Materials and methods", "heading")
    workspace(poem, *([heading, filler(n), "Page end"] for n in range(10, 15)))
    suggestions = json.loads(output("suggest", "--json"))
    assert [each["example"] for each in suggestions] == ["Page end", heading.text]


def test_an_address_is_shown_as_one_change():
    assert difference("It is at www.example.org/a.b. Go.", "It is at. Go.") == [
        ("same", "It is at"),
        ("removed", " www.example.org/a.b"),
        ("same", ". Go."),
    ]


def test_try_names_a_runaway_pattern(workspace, monkeypatch):
    monkeypatch.setattr(own, "SECONDS_TO_START", 0.1)
    workspace(["a" * 60 + "!"])
    set_rules("greedy: {pattern: '(a|aa)+$', action: remove}")
    with pytest.raises(UserError, match=r"clean\.rules\.greedy"):
        output("try")


@pytest.mark.parametrize("command", ["try", "suggest"])
def test_private_terms_are_hidden_in_text_and_file_names(workspace, tmp_path, command):
    workspace(*([filler(n), "Marked by Wrenna Quill for the course"] for n in range(5)))
    origins = (Origin("Wrenna Quill.pdf", "", id=str(n)) for n in range(5))
    write_origins(layout.FILES / "notes", origins)
    (tmp_path / "terms.txt").write_text("Wrenna Quill")
    set_rules("mine: {pattern: 'Qu', action: remove}" if command == "try" else "urls: true")
    layout.PARAMS.write_text(layout.PARAMS.read_text() + "scrub: {terms: terms.txt}")
    shown = output(command, "--json")
    assert "<NAME>.pdf" in shown and "Marked by" in shown
    assert not re.search("(?i)wrenna|uill", shown)
