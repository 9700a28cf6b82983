"""Once locked, the text stays the same or the run stops."""

import json
import re
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.corpus.flow import Flow, paragraph, texts
from wellread.corpus.clean import rules
from wellread.corpus.clean.edits import Rule, each_block
from wellread.corpus.holdout import stage
from wellread.errors import UserError

EMAIL = "wrenna.quill@harbourpost.org"
OWN = {"pattern": "DRAFT ", "action": "remove"}
NO_VOWELS = {"pattern": "[aeiou]", "action": "remove"}
SHAPES = {"document": (40, 4), "section": (2, 80), "tail": (2, 80)}

every_split = pytest.mark.parametrize("flow", SHAPES, indirect=True)


def littered(text):
    return text.replace(".", f" DRAFT says Thessaly at {EMAIL} (www.example.org).")


@pytest.fixture
def flow(request, tmp_path):
    """Locked text that a built-in rule, an own rule and the scrubber have all changed."""
    split = getattr(request, "param", "document")
    flow = Flow(tmp_path, essays=list(map(littered, texts(*SHAPES[split]))))
    flow.clean = {"rules": {"urls": True, "captions": True, "mine": OWN}}
    flow.holdout = {"split": split}
    flow.first = flow.lock()
    flow.first_files = flow.files()
    return flow


def refused(flow, message):
    before = flow.files()
    with pytest.raises(UserError, match=message) as error:
        flow.lock()
    assert flow.files() == before
    return str(error.value)


def change_rules(flow):
    flow.clean = {"rules": {"other": NO_VOWELS}}


def add_documents(flow):
    flow.sources["essays"] += texts(30, name="later")
    flow.sources["books"] = texts(1, paragraphs=50, name="book")


def rename_source(flow):
    flow.sources["papers"] = flow.sources.pop("essays")


def change_settings(flow):
    flow.holdout = {"split": "auto", "fraction": 0.3, "sources": ["gone"]}
    flow.scrub = {"email": False}


@every_split
@pytest.mark.parametrize("lost", [False, True], ids=["kept", "rebuilt"])
@pytest.mark.parametrize("change", [change_rules, add_documents, rename_source, change_settings])
def test_the_text_survives_a_change(flow, change, lost):
    change(flow)
    if lost:
        shutil.rmtree(flow.folder)
    assert flow.lock() == flow.first
    assert flow.files() == flow.first_files


def test_the_text_survives_a_change_of_code(flow, monkeypatch):
    monkeypatch.setattr(rules, "URLS", Rule(each_block(str.upper)))
    monkeypatch.setattr(stage, "choose", None)
    assert flow.lock() == flow.first


@every_split
def test_the_text_survives_an_edit_of_every_file(flow):
    flow.sources["essays"] = [each.replace("says", "said") for each in flow.sources["essays"]]
    assert flow.lock() == flow.first


def test_one_sealed_document_is_enough(flow):
    opening = flow.first["test"][0].text[:40]
    flow.sources["essays"] = [f"Title\n\n{t}" for t in flow.sources["essays"] if opening in t]
    assert flow.lock() == flow.first


def test_one_lost_file_is_rebuilt(flow):
    (flow.folder / "test.parquet").unlink()
    flow.lock()
    assert flow.files() == flow.first_files


def test_a_line_that_repeats_only_later_does_not_stop_a_rebuild(tmp_path):
    flow = Flow(tmp_path, essays=[f"{paragraph(n, 6)}\n\n{t}" for n, t in enumerate(texts(40))])
    first = flow.lock()
    line = first["test"][0].blocks[0].text
    flow.sources["essays"] += [f"{line}\n\n{each}" for each in texts(30, name="later")]
    shutil.rmtree(flow.folder)
    assert flow.lock() == first
    assert not any(line in each.text for each in flow.documents("clean"))


def test_text_that_cannot_be_rebuilt_must_be_pulled(flow):
    opening = flow.first["test"][0].text[:40]
    flow.sources["essays"] = [each for each in flow.sources["essays"] if opening not in each]
    shutil.rmtree(flow.folder)
    refused(flow, "cannot be rebuilt.*dvc pull.*holdout.version to 2")


def test_an_interrupted_lock_is_finished_by_the_next_run(flow, monkeypatch):
    flow.holdout["version"] = 2
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(stage, "write_shard", None)
        flow.lock()
    sealed = flow.seal.read_bytes()
    assert flow.lock() != flow.first
    assert flow.seal.read_bytes() == sealed


def with_column(name, edit):
    def tamper(table):
        values = table[name].to_pylist()
        column = pa.array([edit(values[0]), *values[1:]], table[name].type)
        return table.set_column(table.schema.get_field_index(name), name, column)

    return tamper


TAMPERINGS = {
    "a letter": with_column("text", lambda text: "#" + text[1:]),
    "text added": with_column("text", lambda text: text + " more"),
    "between blocks": with_column("text", lambda text: text.replace("\n\n", "  ", 1)),
    "the source": with_column("source", str.upper),
    "no text": with_column("text", lambda _: None),
    "a row gone": lambda table: table.slice(1),
    "every row gone": lambda table: table.slice(0, 0),
    "columns gone": lambda table: table.select(["id", "source", "text"]),
}


@pytest.mark.parametrize("split", ["test", "validation"])
@pytest.mark.parametrize("tamper", TAMPERINGS)
def test_edited_text_is_refused(flow, split, tamper):
    path = flow.folder / f"{split}.parquet"
    pq.write_table(TAMPERINGS[tamper](pq.read_table(path)), path)
    refused(flow, f"{split}.parquet does not match")


@pytest.mark.parametrize("other", ["validation.parquet", "../seal.json"])
def test_another_file_in_its_place_is_refused(flow, other):
    shutil.copy(flow.folder / other, flow.folder / "test.parquet")
    refused(flow, "test.parquet does not match")


@pytest.mark.parametrize(
    ("pattern", "edit", "message"),
    [
        (r'"test": "\w+"', '"test": "0"', "does not match"),
        (r'"essays/\w+",', "", "does not match"),
        (r'"essays/\w+"', '"essays"', "is damaged"),
        (r"\A", "<<<<<<< HEAD\n", "is damaged"),
    ],
)
def test_an_edited_seal_is_refused(flow, pattern, edit, message):
    flow.seal.write_text(re.sub(pattern, edit, flow.seal.read_text(), count=1))
    refused(flow, message)


def test_sealed_rules_that_make_no_sense_are_refused(flow):
    flow.seal.write_text(flow.seal.read_text().replace('"urls"', '"earls"'))
    shutil.rmtree(flow.folder)
    refused(flow, "is damaged")


def test_text_without_its_seal_is_refused(flow):
    flow.seal.unlink()
    with pytest.raises(UserError, match=r"seal\.json is gone"):
        flow.lock()


def test_raising_the_version_locks_anew_and_lowering_it_goes_back(flow):
    change_rules(flow)
    flow.holdout["version"] = 2
    second = flow.lock()
    assert {each.id for each in second["test"]} != {each.id for each in flow.first["test"]}
    flow.holdout["version"] = 1
    assert flow.lock() == flow.first
    flow.holdout["version"] = 2
    assert flow.lock() == second


@pytest.mark.parametrize("lost", [False, True])
def test_other_documents_altogether_stop_the_run(flow, lost):
    flow.sources = {"mine": texts(40, name="mine")}
    flow.holdout["sources"] = ["essays"]
    if lost:
        shutil.rmtree(flow.folder)
    refused(flow, r"None of the locked .* holdout.version to 2 and holdout.sources to \[\]")
    flow.holdout = {"version": 2}
    assert {each.source for each in flow.lock()["test"]} == {"mine"}
    flow.holdout = {"version": 1}
    refused(flow, "--rev ROUND.*holdout.version to 3")


def test_a_new_term_in_the_locked_text_stops_the_run(flow, tmp_path):
    terms = tmp_path / "terms.txt"
    flow.scrub = {"terms": str(terms)}
    terms.write_text("Marwick\n")
    assert flow.lock() == flow.first
    terms.write_text("Marwick\nThessaly\n")
    assert "Thessaly" not in refused(flow, r"scrub would now hide something \(name\).*version to 2")
    shutil.rmtree(flow.folder)
    refused(flow, "cannot be rebuilt.*scrub.terms")
    flow.holdout["version"] = 2
    second = flow.lock()
    assert "<NAME>" in second["test"][0].text
    shutil.rmtree(flow.folder)
    assert flow.lock() == second


def test_a_scrub_switch_turned_on_stops_the_run(flow):
    flow.scrub, flow.holdout["version"] = {"email": False}, 2
    assert EMAIL in flow.lock()["test"][0].text
    flow.scrub = {}
    refused(flow, r"\(email\).*version to 3")


def test_the_seal_holds_no_text_and_only_the_rules_that_acted(flow, tmp_path):
    (tmp_path / "pupils.txt").write_text("Thessaly\n")
    flow.scrub, flow.holdout["version"] = {"terms": str(tmp_path / "pupils.txt")}, 2
    flow.clean["rules"]["idle"] = {"pattern": "Marwick", "action": "remove"}
    flow.lock()
    written = flow.seal.read_text()
    assert json.loads(written)["versions"]["2"]["clean"] == {"rules": {"urls": True, "mine": OWN}}
    words = {word for each in flow.sources["essays"] for word in re.findall(r"[a-zA-Z]{5,}", each)}
    assert set(re.findall(r"\w+", written)) & (words | {"pupils", "Marwick"}) == {"DRAFT"}


def runs(documents, length=13):
    split = (re.findall(r"\w+", each.text.lower()) for each in documents)
    return {tuple(w[at : at + length]) for w in split for at in range(len(w) - length + 1)}


@every_split
@pytest.mark.parametrize("enabled", [True, False])
def test_later_drafts_of_the_locked_text_stay_out_of_training(flow, enabled):
    locked = flow.first["test"][0].text
    reworded = " ".join("other" if n % 25 == 24 else w for n, w in enumerate(locked.split(" ")))
    flow.sources["later"] = [
        locked,
        reworded,
        f"{paragraph('before', 90)}\n\n{locked.upper()}\n\n{paragraph('after', 900)}",
    ]
    flow.dedup = {"enabled": enabled}
    _, training = flow.run()
    assert not runs(training) & runs(flow.first["test"] + flow.first["validation"])
    assert [each.text for each in training if each.source == "later"] == [
        f"{paragraph('before', 90)}\n\n{paragraph('after', 900)}"
    ]


@pytest.mark.parametrize("flow", ["document", "section"], indirect=True)
def test_locked_text_stays_out_even_when_rules_change_it_past_recognition(flow):
    rename_source(flow)
    change_rules(flow)
    _, training = flow.run()
    locked = [b for split in flow.first.values() for each in split for b in each.blocks]
    assert sum(len(each.blocks) for each in training) == 160 - len(locked)
    opening = re.sub("[aeiou]", "", locked[0].text[:40])
    assert any(opening in each.text for each in flow.documents("scrub"))
    assert not any(opening in each.text for each in training)
