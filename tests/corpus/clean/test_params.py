import pytest
from pydantic import ValidationError

from tests.corpus.clean.samples import params
from wellread.corpus.clean.params import BUILT_INS, CleanParams
from wellread.corpus.clean.rules import build_rules

RULES = {
    "year": {
        "pattern": r"(?P<y>\d{4})",
        "action": "replace",
        "with": r"\g<y>",
        "sources": ["talks"],
    },
    "urls": True,
    "citations": False,
    "captions": {"kinds": ["caption"], "sources": ["talks", "notes"]},
}


def test_every_built_in_but_citations_is_on_by_default():
    rules = build_rules(CleanParams(), repeated=frozenset({1}))
    assert [*rules, "citations"] == list(BUILT_INS)


def test_round_trip_keeps_order_and_spelling():
    dumped = params(RULES).model_dump(mode="json", by_alias=True)
    assert list(dumped["rules"].items()) == list(RULES.items())
    assert CleanParams.model_validate(dumped) == params(RULES)


def test_a_source_sees_only_its_own_rules():
    assert params(RULES).for_source("notes") == params(
        {"urls": True, "captions": {"kinds": "caption"}}
    )
    assert params(RULES).named_sources() == {"talks", "notes"}


def test_switches_as_people_type_them():
    assert params({"urls": "yes", "captions": "Off"}) == params({"urls": True, "captions": False})


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"url": True}, "did you mean `urls`"),
        ({"slide_labels": False}, "did you mean `slide-labels`"),
        ({"urls": {"pattern": "x", "action": "remove"}}, "another name"),
        ({"mine": "Draft"}, "true, false or"),
        ({"urls": None}, "true, false or"),
        ({2023: True}, "rename `2023`"),
        (["urls"], "no dash"),
        ({"mine": {"pattern": "x"}}, "add an action"),
        ({"mine": {"action": "remove"}}, "add the pattern"),
        ({"mine": {"pattern": "(x", "action": "remove"}}, "not a regular expression"),
        ({"mine": {"pattern": "\bx\b", "action": "remove"}}, "backspace: use single quotes"),
        ({"mine": {"pattern": "x", "action": "replace"}}, "add `with`"),
        ({"mine": {"pattern": "x", "action": "remove", "with": ""}}, "needs `action: replace`"),
        ({"mine": {"pattern": "(x)", "action": "replace", "with": r"\2"}}, "valid replacement"),
        ({"mine": {"pattern": "(x)", "action": "replace", "with": r"\g<y>"}}, "valid replacement"),
        ({"mine": {"pattern": "x", "action": "replace", "with": "\\"}}, "valid replacement"),
        ({"mine": {"pattern": "draft|", "action": "drop_block"}}, "matches everywhere"),
        ({"urls": {"kinds": ["slide"]}}, "'paragraph'"),
    ],
)
def test_mistakes_say_the_fix(rules, message):
    with pytest.raises(ValidationError, match=message):
        params(rules)
