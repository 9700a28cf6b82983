import pytest
from markdown_it import MarkdownIt

from tests.rounds.commands import wellread


def test_each_round_is_judged_against_the_one_before(story):
    rows = wellread(story, "rounds", "--json")
    assert [(row["name"], row["previous"], row["verdict"]) for row in rows] == [
        ("first", None, None),
        ("two-seeds", "first", "not_enough_seeds"),
        ("no-lanterns", "two-seeds", "worse"),
    ]
    assert [row["same_tokenizer"] for row in rows] == [None, True, False]
    assert rows[-1]["tokens"] == story.json("metrics/train.json")["corpus_tokens"]
    assert rows[-1]["interval"] == pytest.approx(
        wellread(story, "compare", "two-seeds", "no-lanterns", "--json")["interval"]
    )


def test_the_table_says_what_changed(story):
    _, _, second, third, _ = wellread(story, "rounds").splitlines()
    options = f"({story.json('metrics/eval.json')['options_per_guess']:.1f})"
    assert second.endswith("seeds [1, 2]")
    assert third.endswith("#1 | <b>dark</b>: rule lanterns on, essays +1 file")
    assert options in third
    assert "(" not in second


def test_a_note_stays_text_in_markdown(story):
    page = MarkdownIt().enable("table").render(wellread(story, "rounds", "--markdown"))
    assert page.count("<tr>") == 4
    assert "#1 | &lt;b&gt;dark&lt;/b&gt;: rule lanterns on" in page


def test_only_tags_with_a_score_count_wherever_head_is(later):
    later.run("git", "tag", "before-any-run", "first~1")
    later.run("git", "tag", "a-tree", "first^{tree}")
    later.run("git", "checkout", "--quiet", "first")
    names = [row["name"] for row in wellread(later, "rounds", "--json")]
    assert names == ["first", "two-seeds", "no-lanterns"]


def test_with_no_tags_it_says_how_to_start(workspace):
    workspace.run("git", "tag", "--delete", "first")
    assert "wellread round NAME" in wellread(workspace, "rounds")
    assert wellread(workspace, "rounds", "--json") == []
