"""`wellread audit`, in real workspaces."""

import hashlib
import shutil

import pyarrow.parquet as pq
import pytest
from markdown_it import MarkdownIt
from ruamel.yaml import YAML
from safetensors.numpy import load_file

from tests.prose import essay
from tests.provenance.planted import EMAIL, ODD_NAME, PLANTED
from tests.workspaces import Workspace
from wellread.errors import UserError
from wellread.pipeline.workspace import create
from wellread.views.card import data_card

MODEL = "models/seed-1/model.safetensors"


def declared_outputs(workspace):
    """From dvc.yaml, and not from the lock that audit reads."""
    for name, stage in YAML().load(workspace.root / "dvc.yaml")["stages"].items():
        keys = {"${sources}": ["essays", "mixed"], "${seeds}": ["1"], None: [""]}
        body = stage.get("do", stage)
        for key in keys[stage.get("foreach")]:
            for out in (o for kind in ("outs", "metrics", "plots") for o in body.get(kind, ())):
                path = out if isinstance(out, str) else next(iter(out))
                yield (
                    f"{name}@{key}".rstrip("@"),
                    path.replace("${key}", key).replace("${item}", key),
                )


def files_in(audit):
    sources = audit["sources"].items()
    return {f"{name}/{file['path']}": file for name, each in sources for file in each["contents"]}


def answers(dossier):
    return {reading["round"]: reading["answer"] for reading in dossier["rounds"]}


def forget(workspace, *outputs):
    """As if these had never been pulled."""
    lock = YAML().load(workspace.root / "dvc.lock")["stages"]
    for out in (out for stage in lock.values() for out in stage["outs"]):
        if out["path"].startswith(outputs):
            (workspace.root / ".dvc/cache/files/md5" / out["md5"][:2] / out["md5"][2:]).unlink(True)
            shutil.rmtree(workspace.root / out["path"])


@pytest.mark.parametrize("round", ["workspace", "second"])
def test_every_output_leads_back_to_source_files(planted, wellread, round):
    outputs = list(declared_outputs(planted))
    assert len(outputs) > 25
    for stage, path in outputs:
        audit = wellread(planted, "audit", path, "--round", round, "--json")
        assert (audit["artifact"], audit["stage"], audit["status"]) == (path, stage, "current")
        assert audit["code"] or stage == "scan"
        files = files_in(audit)
        assert sum(file["share"] for file in files.values()) == pytest.approx(1), path
        for name in files.keys() - {f"essays/{planted.dropped}"}:
            content = (planted.folder / name).read_bytes()
            assert files[name]["sha256"] == hashlib.sha256(content).hexdigest()
        if stage.endswith(("@essays", "@mixed")):
            assert list(audit["sources"]) == [stage.partition("@")[2]]


def test_bytes_agree_with_the_ledgers(planted, wellread):
    counted = planted.json("metrics/corpus.json")["sources"]
    shard = {}
    for file in (planted.root / "data/corpus").glob("*.parquet"):
        shard |= wellread(planted, "audit", file, "--json")["sources"]
    for name, source in shard.items():
        assert source["bytes"] == counted[name]["dedup"]["bytes"]
    assert shard["mixed"]["files"] == len(PLANTED) + 2


def test_a_token_range_names_the_files_that_it_spans(planted, wellread):
    spans = pq.read_table(planted.root / "data/ledger/encode/train.parquet").to_pylist()
    texts = pq.read_table(planted.root / "data/corpus")["text"].to_pylist()
    at = next(n for n, text in enumerate(texts) if PLANTED["talk.pptx"][0] in text)

    def files(start, stop):
        arguments = "data/tokens/train.bin", f"--tokens={start}:{stop}", "--json"
        return files_in(wellread(planted, "audit", *arguments))

    whole = files(spans[at]["start"], spans[at]["stop"])
    assert {n: f["bytes"] for n, f in whole.items()} == {"mixed/talk.pptx": len(texts[at].encode())}
    assert len(files(spans[at]["start"] - 5, spans[at]["start"] + 5)) == 2
    with pytest.raises(UserError, match="Give a range"):
        files(0, 10**9)


def test_a_fine_tuned_model_includes_its_base_rounds_files(planted, wellread):
    model, dropped = wellread(planted, "audit", MODEL, "--json"), f"essays/{planted.dropped}"
    assert model["base_rounds"] == ["first"]
    assert model["params"]["train"]["steps"] == 40
    assert files_in(model)[dropped]["uses"] == ["training of round first"]
    assert dropped not in files_in(wellread(planted, "audit", "data/corpus", "--json"))
    first = wellread(planted, "audit", MODEL, "--round=first", "--json")["sources"]
    assert model["sources"]["essays"]["files"] == first["essays"]["files"]  # each counted once
    assert list(wellread(planted, "audit", "models/tokenizer", "--json")["sources"]) == ["essays"]


def test_what_became_of_each_file(planted, wellread):
    rows = {row["path"]: row for row in wellread(planted, "audit", "--files", "--json")}
    assert (rows["paper.pdf"]["status"], rows["paper.pdf"]["reason"]) == ("kept", None)
    assert rows["old notes.txt"]["status"] == "duplicate"
    assert rows["old notes.txt"]["duplicate_of"] == "notes.txt"
    assert rows["memo.txt"]["status"] == "skipped"
    assert "min_chars" in rows["memo.txt"]["reason"]
    locked = files_in(wellread(planted, "audit", "data/holdout", "--json"))
    assert {f"essays/{p}" for p, row in rows.items() if row["status"] == "held_out"} == set(locked)
    assert planted.dropped in wellread(planted, "audit", "--files", "--round=first")


def test_which_models_have_read_a_file(planted, wellread, tmp_path):
    def ask(file):
        return list(answers(wellread(planted, "audit", file, "--json")).values())

    assert ask("../mixed/paper.pdf") == ["absent", "read", "read"]
    assert ask(shutil.copy(planted.folder / "mixed/talk.pptx", tmp_path / "x"))[1] == "read"
    assert ask("old notes.txt") == ["absent", "read_a_copy", "read_a_copy"]
    assert ask(planted.essays / planted.dropped) == ["read", "inherited", "inherited"]  # deleted
    locked = files_in(wellread(planted, "audit", "data/holdout/test.parquet", "--json"))
    assert ask(next(iter(locked))) == ["held_out"] * 3


def test_a_files_tree_quotes_what_was_removed_but_no_scrubbed_value(planted, wellread):
    shown = wellread(planted, "audit", "../mixed/thesis.docx")
    assert "paragraph 1: https://example.org/thesis/index" in shown
    assert "email: 1 time" in shown
    assert EMAIL.partition("@")[0] not in shown
    assert ODD_NAME in wellread(planted, "audit", MODEL, "--names")


def test_a_card_names_no_file_unless_asked(planted, wellread):
    card = wellread(planted, "audit", MODEL, "--card")
    assert card == data_card()
    assert "| mixed | 6 |" in card
    assert f"{planted.json('metrics/eval.json')['bits_per_byte']:.3f}" in card
    assert not any(word in card for word in ("private-essay", ".pdf", ".txt", "../", "lantern"))
    page = MarkdownIt().enable("table").render(data_card(names=True))
    assert f"<td>{ODD_NAME}</td>" in page


@pytest.mark.parametrize("kind", ["hf", "gguf"])
def test_an_export_leads_back_to_its_round(finished, planted, wellread, tmp_path, kind):
    wellread(finished, "export", kind, tmp_path / "out")
    audit = wellread(planted, "audit", tmp_path / "out", "--json")
    assert (audit["made_from"], audit["round"]) == (MODEL, "first")
    assert list(audit["sources"]) == ["essays"]
    wellread(planted, "export", kind, tmp_path / "later")
    with pytest.raises(UserError, match="neither the workspace nor any round"):
        wellread(finished, "audit", tmp_path / "later")


@pytest.mark.parametrize("kind", ["hf", "gguf"])
def test_an_export_is_not_taken_at_its_cards_word(finished, wellread, tmp_path, kind):
    wellread(finished, "export", kind, tmp_path / "out")
    assert wellread(finished, "audit", tmp_path / "out", "--json")["status"] == "current"
    file = tmp_path / ("out/model.safetensors" if kind == "hf" else "out")
    whole, weight = file.read_bytes(), load_file(finished.root / MODEL)["embedding.weight"][9, :2]
    for altered in (whole.replace(weight.tobytes(), (weight * 1.001).tobytes()), whole[:-5000]):
        file.write_bytes(altered)
        audit = wellread(finished, "audit", tmp_path / "out", "--json")
        assert (audit["status"], audit["made_from"]) == ("modified", MODEL)


def test_a_stray_copy_of_a_model_is_recognised(finished, planted, wellread):
    assert wellread(planted, "audit", finished.root / MODEL, "--json")["round"] == "first"


def test_a_changed_or_missing_output_is_reported(workspace, wellread):
    (workspace.root / MODEL).write_bytes(workspace.bytes(MODEL) + b" ")
    audit = wellread(workspace, "audit", "models/seed-1", "--json")
    assert audit["status"] == "modified"
    assert audit["problems"] == [f"{MODEL} does not match its recorded hash"]
    assert "no longer matches" in data_card()
    assert wellread(workspace, "audit", MODEL, "--round=first", "--json")["status"] == "current"
    (workspace.root / MODEL).unlink()
    assert wellread(workspace, "audit", MODEL, "--json")["status"] == "missing"


def test_an_edit_makes_only_later_outputs_stale(workspace, wellread):
    def problems(path, round="workspace"):
        return wellread(workspace, "audit", path, "--round", round, "--json")["problems"]

    workspace.set({"train.steps": 41})
    assert (problems(MODEL), problems("data/tokens")) == (["train@1: train.steps changed"], [])
    workspace.commit("unrun")
    assert problems(MODEL, "unrun")[0].startswith("train.steps changed after the run")
    assert problems("data/tokens", "unrun") == []
    workspace.essays.rename(workspace.folder / "unplugged")
    assert "could not be checked" in problems("data/tokens")[0]


def test_a_stale_model_is_credited_with_what_it_really_read(workspace, wellread):
    before = files_in(wellread(workspace, "audit", MODEL, "--json"))
    edited = next(iter(before))
    (workspace.folder / edited).write_text(essay("rewritten"))
    (workspace.essays / "new.txt").write_text(essay("new"))
    assert wellread(workspace, "audit", MODEL, "--json")["problems"] == [
        "ingest@essays: files changed"
    ]
    assert wellread(workspace, "audit", workspace.folder / edited, "--json")["edited_since"]
    workspace.repro("ingest")
    rows = {row["path"]: row for row in wellread(workspace, "audit", "--files", "--json")}
    assert "has not reached dedup" in rows["new.txt"]["reason"]
    workspace.repro("encode")
    audit = wellread(workspace, "audit", MODEL, "--json")
    assert (audit["status"], files_in(audit)) == ("stale", before)
    assert audit["problems"] == ["train@1 has not run since data/tokens was remade"]
    assert answers(wellread(workspace, "audit", "new.txt", "--json"))["workspace"] == "not_read"
    assert answers(wellread(workspace, "audit", edited, "--json"))["first"] == "read"


def test_a_clone_without_the_private_outputs_still_gets_totals(workspace, wellread):
    size = workspace.json("metrics/corpus.json")["dedup"]["bytes"]
    shutil.rmtree(workspace.essays)
    forget(workspace, "data/scan", "data/files", "data/ingest", "data/clean")
    (span,) = wellread(workspace, "trace", "Quillfeather Press", "--json")["spans"]
    assert (span["source"], span["path"]) == ("essays", None)
    assert f"| essays | unknown | {size:,} |" in data_card()
    forget(workspace, "data/corpus")
    assert f"| essays | unknown | {size:,} |" in data_card()


def test_a_withdrawn_file_leaves_no_trace(planted, wellread, tmp_path):
    """The steps in docs/audit.md."""

    def holders(word):
        def content(file):
            raw = file.read_bytes()
            return str(pq.read_table(file).to_pylist()).encode() if raw[:4] == b"PAR1" else raw

        return [f for f in workspace.root.rglob("*") if f.is_file() and word in content(f)]

    workspace = planted.copy_to(tmp_path / "copy")
    wellread(workspace, "trace", "marmots", "--round=second")
    workspace.run("dvc", "remote", "add", "--default", "shelf", "shelf")
    workspace.run("dvc", "push")
    places = {file.relative_to(workspace.root).parts[0] for file in holders(b"marmots")}
    assert places == {"data", ".cache", ".dvc", "shelf"}
    (workspace.folder / "mixed/paper.pdf").unlink()
    workspace.repro()
    workspace.commit("third")
    assert answers(wellread(workspace, "audit", "mixed/paper.pdf", "--json")) == {
        "first": "absent",
        "second": "read",
        "third": "absent",
        "workspace": "absent",
    }
    workspace.run("git", "tag", "--delete", "second")
    workspace.run("dvc", "gc", "--all-tags", "--cloud", "--force")
    shutil.rmtree(workspace.root / ".cache")
    assert holders(b"marmots") == holders(b"paper.pdf") == []
    assert wellread(workspace, "audit", MODEL, "--round=first", "--json")["status"] == "current"


@pytest.mark.parametrize("arguments", ["audit --files", "audit models/seed-1", "trace words"])
def test_before_any_run_they_say_to_run(wellread, tmp_path, arguments):
    workspace = Workspace(tmp_path)
    create(workspace.root, {"essays": tmp_path}, "tiny")
    with pytest.raises(UserError, match="Run `dvc repro` first"):
        wellread(workspace, *arguments.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a path"),
        (["data/ingest"], "Try data/ingest/essays"),
        (["models/seed-1/model.pt"], "Try models/seed-1/"),
        (["nowhere"], "neither an output nor a file.*--files"),
        (["mixed/papre.pdf"], "Did you mean mixed/paper.pdf"),
        (["model/seed-1"], "Did you mean models/seed-1"),
        (["params.yaml"], "No round has listed or made"),
        (["../essays"], "is a folder"),
        ([MODEL, "--round=none"], "no round 'none'"),
        ([MODEL, "--tokens=0:5"], "needs a file of tokens"),
        (["data/tokens/train.bin", "--tokens=5"], "as in 0:500"),
        (["mixed/notes.txt", "--card"], "is a source file"),
    ],
)
def test_mistakes_are_explained(planted, wellread, arguments, message):
    with pytest.raises(UserError, match=message):
        wellread(planted, "audit", *arguments)
