import pytest

from tests.corpus.clean.samples import cleaned
from wellread.corpus.clean import own
from wellread.document import Block
from wellread.errors import UserError

BLOCKS = ["Keep this.", "A draft copy, draft."]


@pytest.mark.parametrize(
    ("rule", "left"),
    [
        ({"pattern": "draft", "action": "remove"}, ["Keep this.", "A copy,."]),
        (
            {"pattern": r"d(r)aft", "action": "replace", "with": r"\1!"},
            ["Keep this.", "A r! copy, r!."],
        ),
        ({"pattern": "draft", "action": "drop_block"}, ["Keep this."]),
        ({"pattern": "draft", "action": "drop_document"}, []),
        ({"pattern": "^A.*", "action": "remove"}, ["Keep this."]),
        ({"pattern": "Draft", "action": "drop_document"}, BLOCKS),
        ({"pattern": "z*", "action": "remove"}, BLOCKS),
    ],
)
def test_actions(rule, left):
    assert cleaned(*BLOCKS, rules={"mine": rule}) == left


def test_anchors_match_at_every_line():
    rule = {"pattern": r"^Week \d+$", "action": "remove"}
    assert cleaned("Tides\nWeek 3\nWaves\nWeek 4", rules={"mine": rule}) == ["Tides\nWaves"]


def test_kinds_say_where_to_look():
    rules = {"mine": {"pattern": "draft", "action": "drop_document", "kinds": "heading"}}
    assert cleaned(*BLOCKS, rules=rules) == BLOCKS
    assert cleaned(Block("draft", "heading"), *BLOCKS, rules=rules) == []


def test_a_rule_sees_what_the_one_before_it_wrote():
    mend = {"pattern": "hxxp", "action": "replace", "with": "ftp"}
    assert cleaned("Go hxxp:&&x now", rules={"urls": True, "mend": mend}) == ["Go ftp:&&x now"]
    slashes = {"pattern": "hxxp:&&", "action": "replace", "with": "ftp://"}
    assert cleaned("Go hxxp:&&x now", rules={"mend": slashes, "urls": True}) == ["Go now"]


@pytest.mark.parametrize("blocks", [["a" * 60 + "!"], ["a" * 20 + "!"] * 2000])
def test_a_runaway_pattern_is_stopped_and_named(blocks, monkeypatch):
    monkeypatch.setattr(own, "SECONDS_TO_START", 0.1)
    with pytest.raises(UserError, match=r"clean\.rules\.greedy: ") as error:
        cleaned(*blocks, rules={"greedy": {"pattern": "(a|aa)+$", "action": "remove"}})
    assert "aaaa" not in str(error.value)
