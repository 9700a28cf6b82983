"""`wellread rounds --html`, and what `--public` leaves out."""

# ruff: noqa: F401, F811 (fixtures)

import json
import re

import pytest
from bs4 import BeautifulSoup
from ruamel.yaml import YAML

from tests.browser import PHONE, chromium, complaints, scrolls_sideways, visit
from tests.prose import WORDS
from tests.rounds.commands import wellread

# Each holds "secret", or the number 7654321 where a name may be all digits.
PLANTED = {
    "sources.secret-source": {"path": "~/secret-folder"},
    "sources.essays.path": 7654321,
    "sources.essays.exclude": ["secret"],
    "sources.essays.secret-key": 1,
    "clean.rules.secret-rule": {"pattern": "secret", "action": "replace", "with": "secret"},
    "clean.rules.lanterns.pattern": "secret",
    "clean.rules.urls": {"sources": ["secret-source"]},
    "scrub.terms": "secret.txt",
    "holdout.sources": ["secret-source"],
    "ingest.text_column": "secret",
    "init_from.round": 7654321,
    "tokenizer.round": "secret",
    "sample.prompts": ["secret"],
    "train.device": "secret",
    "train.secret-key": 3,
    "secret-section": {"secret": True},
}
HARMLESS = {"train.optimizer": "adamw", "train.steps": 77, "sources.essays.weight": 2}
EXAM = {
    "accuracy": 0.25,
    "accuracy_sd": 0.07,
    "seeds": {"seed-1": 0.2, "seed-2": 0.3},
    "questions": 40,
    "attempts": 1,
    "seen": 0,
    "hash": "secret",
}


def page_of(workspace, *options):
    return workspace.root / wellread(workspace, "rounds", "--html", *options).split()[-1]


def users_text(workspace):
    page = BeautifulSoup(page_of(workspace).read_text("utf-8"), "lxml")
    return " ".join(each.text for each in page.select("bdi, .written"))


def test_the_page_has_each_rounds_score_interval_change_and_sample(later, visit):
    rows = wellread(later, "rounds", "--json")
    page = visit(page_of(later), viewport=PHONE)
    assert not scrolls_sideways(page)
    widths = [bar.bounding_box()["width"] for bar in page.locator("#scores rect").all()]
    scale = widths[0] / rows[0]["bits_per_byte"]
    assert widths == pytest.approx([scale * row["bits_per_byte"] for row in rows], abs=0.5)

    zero, low, high = page.eval_on_selector(
        "#differences svg.worse",
        "({children: [a, b]}) => [a.x1, b.x1, b.x2].map(x => x.baseVal.value)",
    )
    assert (low - zero) / (high - zero) == pytest.approx(
        rows[-1]["interval"][0] / rows[-1]["interval"][1], abs=0.01
    )
    last = page.text_content("#round-3")
    sample = later.json("data/eval/seed-1/result.json")["samples"][0]
    for shown in ("worse", "#1 | <b>dark</b>", "rule lanterns on", sample["text"].split()[-1]):
        assert shown in last
    assert later.run("git", "status", "--porcelain", "metrics") == ""


def test_a_term_that_became_private_after_its_round_is_hidden(later):
    words = re.findall(
        r"[a-z]{5,}", later.json("data/eval/seed-1/result.json")["samples"][0]["text"]
    )
    terms = [*set(words) & set(" ".join(WORDS.values()).split()), "lanterns"]
    before = users_text(later)
    (later.folder / "terms.txt").write_text("\n".join(terms))
    later.set({"scrub.terms": "../terms.txt"})
    after = users_text(later)
    for term in terms:
        assert re.search(rf"\b{term}\b", before)
        assert not re.search(rf"\b{term}\b", after)


def test_rounds_whose_samples_are_gone_still_have_a_page(later):
    (later.root / ".dvc/cache").rename(later.folder / "cache")
    assert page_of(later).read_text("utf-8").count("Its samples are not in") == 3


def test_the_public_forms_hold_nothing_planted(later, visit):
    yaml = YAML()
    lock = yaml.load(later.root / "dvc.lock")
    for path, value in (PLANTED | HARMLESS).items():
        *sections, name = path.split(".")
        section = lock["stages"]["scan"]["params"]["params.yaml"]
        for key in sections:
            section = section[key]
        section[name] = value
    yaml.dump(lock, later.root / "dvc.lock")
    scores = later.json("metrics/eval.json") | {"exam": EXAM}
    (later.root / "metrics/eval.json").write_text(json.dumps(scores))
    later.commit("secret-round")
    assert page_of(later).read_text("utf-8").count("secret") > 10

    public = page_of(later, "--public")
    forms = [wellread(later, "rounds", "--public", *form) for form in ([], ["--markdown"])]
    forms += [public.read_text("utf-8"), str(wellread(later, "rounds", "--public", "--json"))]
    private = r"secret|7654321|essays|lantern|pupil|two-seeds|dark&|dark<|[0-9a-f]{16}(?<!\d{16})"
    for form in forms:
        assert not re.findall(private, form)
    page = visit(public)
    assert not page.locator(".written").count()
    for shown in ("train.optimizer adamw", "train.steps 77", "weight 2", "rule urls edited"):
        assert shown in page.inner_text("#round-4")
    assert "Exam: 25.0%" in page.inner_text("#round-4")
    assert "worse" in page.inner_text("#round-3")
