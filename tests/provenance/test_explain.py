"""`wellread trace`, in a real workspace."""

import sys

import pytest
from ruamel.yaml import YAML

from tests.prose import paragraphs
from tests.provenance.corpora import document
from tests.provenance.planted import JUNK, PLANTED
from wellread.corpus.clean.cleaner import clean_documents
from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.rules import build_rules
from wellread.errors import UserError


@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_sentence_is_found_after_every_stage_has_edited_its_file(planted, wellread, name):
    file = wellread(planted, "audit", f"mixed/{name}", "--json")
    assert [change["reason"] for change in file["removed"] + file["scrubbed"]] == ["urls", "email"]
    assert [(o["path"], o["cut_from"]) for o in file["overlaps"]] == [("notes.txt", "this")]

    sentence, location = PLANTED[name]
    (span,) = wellread(planted, "trace", f"Zounds {sentence} Zounds", "--json")["spans"]
    assert (span["text"], span["source"], span["path"]) == (sentence, "mixed", name)
    assert span["location"].split(", ")[0] == location
    assert span["occurrences"] == 1
    assert paragraphs(name, 3)[2].startswith(span["after"].strip())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pasted_text_is_read_as_documents_are(planted, wellread, encoding):
    pasted = "My tor\xadtoise  has\r\nﬁnally\xa0mastered\r\n\r\nthe bassoon".encode(encoding)
    (span,) = wellread(planted, "trace", "-", "--json", stdin=pasted)["spans"]
    assert span["text"].split() == PLANTED["export.zip"][0].split()[:7]


def test_a_short_text_is_sought_whole_but_scraps_of_a_long_one_are_not(planted, wellread):
    def found(*arguments):
        return [span["text"] for span in wellread(planted, "trace", *arguments, "--json")["spans"]]

    assert found("marmots") == ["marmots"]
    assert found("so says (Halpern, 1998) too") == []
    assert found("so says (Halpern, 1998) too", "--min-words=5") == ["(Halpern, 1998)"]


def test_an_earlier_round_is_traced_in_its_own_corpus(planted, wellread):
    text = paragraphs(int(planted.dropped.split("-")[2][:-4]))[1]
    (span,) = wellread(planted, "trace", text, "--round=first", "--json")["spans"]
    assert (span["path"], span["location"]) == (planted.dropped, "paragraph 2")
    assert text not in [s["text"] for s in wellread(planted, "trace", text, "--json")["spans"]]


def test_citations_lead_to_the_file_that_has_the_real_one(planted, wellread):
    found = wellread(planted, "trace", "(Halpern, 1998; Salpern, 1998; Zyx, 2001)", "--json")
    assert [(c["text"], c["verdict"], c["resembles"], c["path"]) for c in found["citations"]] == [
        ("Halpern, 1998", "found", None, "notes.txt"),
        ("Salpern, 1998", "near_miss", "Halpern", "notes.txt"),
        ("Zyx, 2001", "invented", None, None),
    ]


def test_junk_comes_with_a_rule_that_removes_it(planted, wellread):
    def rule_for(text):
        return wellread(planted, "trace", text, "--json")["spans"][0]["rule"]

    assert rule_for("(Halpern, 1998)") == "citations: true"
    assert rule_for(f"{JUNK}, said a voice from somewhere behind us") is None
    rules = build_rules(CleanParams(rules=YAML().load(rule_for(JUNK))))
    text = f"Tides. {JUNK.replace('15', '7')} Moons."
    assert clean_documents([document("d", text)], rules)[0].document.text == "Tides. Moons."


def test_the_terminal_shows_text_and_does_not_obey_it(planted, wellread):
    shown = wellread(
        planted, "trace", "- [red]\x1b]0;x\x07 marmots audited the lighthouse accounts"
    )
    assert "[red]" in shown
    assert "\x1b" not in shown
    assert "(1) mixed/paper.pdf, page 2" in shown


def test_generate_traces_the_same_text_that_it_would_write(planted, wellread):
    command = "generate", "Nine herons rehearsed the overture inside a", "--seed=1", "--tokens=20"
    written, traced = wellread(planted, *command), wellread(planted, *command, "--trace")
    assert "mixed/talk.pptx, slide 5" in traced
    letters = ["".join(filter(str.isalpha, text)) for text in (written, traced)]
    assert letters[1].startswith(letters[0])


@pytest.mark.parametrize(
    ("text", "message"), [(" ", "nothing to"), ("a " * 600_000, "at most")], ids=str.__len__
)
def test_no_text_or_too_much_is_refused(planted, wellread, text, message):
    with pytest.raises(UserError, match=message):
        wellread(planted, "trace", text)


def test_a_piped_file_that_is_not_text_is_refused(planted, wellread):
    with pytest.raises(UserError, match="not all text"):
        wellread(planted, "trace", "-", stdin=(planted.folder / "mixed/talk.pptx").read_bytes())


def test_trace_and_audit_import_no_torch(planted):
    script = (
        "import sys; from wellread.cli.main import app\n"
        "for verb in ('trace', 'audit'): app([verb, 'models/seed-1'], standalone_mode=False)\n"
        "assert 'torch' not in sys.modules"
    )
    planted.run(sys.executable, "-c", script)
