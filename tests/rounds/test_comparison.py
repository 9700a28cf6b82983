import json
import re
import shutil

import pyarrow.parquet as pq
import pytest

from tests.prose import essay
from tests.rounds.commands import contents, refusal, wellread
from wellread.corpus.shards import read_shard

DROPPED = re.compile("lantern|pupil")


@pytest.fixture(scope="module")
def found(story):
    return wellread(story, "compare", "two-seeds", "no-lanterns", "--files", "--json")


def test_a_harmful_change_is_worse_by_what_dvc_reports(story, found):
    diff = json.loads(story.run("dvc", "metrics", "diff", "two-seeds", "no-lanterns", "--json"))
    expected = diff["metrics/eval.json"]["bits_per_byte"]["diff"]
    assert found["verdict"] == "worse"
    assert found["difference"] == pytest.approx(expected, abs=2e-5)
    assert 0 < found["interval"][0] < expected < found["interval"][1]
    assert wellread(story, "compare", "no-lanterns", "two-seeds", "--json")["verdict"] == "better"


def test_the_harm_is_in_the_text_that_the_rule_would_remove(story, found):
    blocks = [b for d in read_shard(story.root / "data/holdout/test.parquet") for b in d.blocks]
    sizes = pq.read_table(story.root / "data/eval/seed-1/blocks.parquet")["bytes"].to_pylist()
    lit = sum(size for block, size in zip(blocks, sizes, strict=True) if DROPPED.search(block.text))
    parts = {part["name"]: part for part in found["explanation"]["by_cleaning"]}
    removed, kept = parts.pop("removed"), parts.pop("kept")
    assert not parts
    assert removed["share"] == pytest.approx(lit / sum(sizes))
    assert removed["estimate"]["difference"] > kept["estimate"]["difference"]
    whole = sum(part["share"] * part["estimate"]["difference"] for part in (removed, kept))
    assert whole == pytest.approx(found["difference"])
    assert [part["name"] for part in found["explanation"]["by_rule"]] == ["lanterns"]


def test_a_rule_that_was_turned_off_splits_the_test_too(story):
    why = wellread(story, "compare", "no-lanterns", "two-seeds", "--json")["explanation"]
    assert (why["rules_of"], why["by_rule"][0]["name"]) == ("no-lanterns", "lanterns")


def test_it_lists_the_settings_files_and_bytes_that_changed(story, found):
    rule = {"pattern": DROPPED.pattern, "action": "drop_block"}
    assert found["settings"] == [{"name": "clean.rules.lanterns", "before": None, "after": rule}]
    files = {file["path"]: file["change"] for file in found["files"]}
    assert files == {"spare.txt": "added", "renamed.txt": "renamed"}
    assert found["sources"][0]["files"] == {"before": 30, "after": 31}
    texts = {file.read_text() for file in story.essays.iterdir()}
    paragraphs = (paragraph for text in texts for paragraph in text.split("\n\n"))
    removed = {"before": 0, "after": sum(len(p) for p in paragraphs if DROPPED.search(p))}
    assert found["rules"] == [{"rule": "lanterns", "source": "essays", "bytes_removed": removed}]


def test_samples_are_paired_by_prompt(story, found):
    written = story.json("data/eval/seed-1/result.json")["samples"]
    assert [(s["prompt"], s["after"]) for s in found["samples"]] == [
        (s["prompt"], s["text"]) for s in written
    ]
    assert all(sample["before"] != sample["after"] for sample in found["samples"])


def test_the_terminal_gets_the_verdict_first_and_file_names_on_request(story):
    shown = wellread(story, "compare", "two-seeds")
    assert shown.startswith("workspace is worse than two-seeds: +")
    for words in (
        "text the rules remove",
        "not comparable",
        "1 renamed, 1 added",
        "In conclusion,",
    ):
        assert words in shown
    assert "spare.txt" not in shown
    assert "essays/spare.txt" in wellread(story, "compare", "two-seeds", "--files")


def test_one_seed_is_not_enough(story):
    found = wellread(story, "compare", "first", "two-seeds", "--json")
    assert (found["verdict"], found["interval"]) == ("not_enough_seeds", None)
    assert found["same_tokenizer"]
    assert "seeds: [1, 2, 3]" in wellread(story, "compare", "first", "two-seeds")


def test_a_round_does_not_differ_from_itself(story):
    assert "The scores are identical." in wellread(story, "compare", "no-lanterns", "workspace")


def test_reading_rounds_loads_no_model_and_changes_no_file(later):
    later.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    before = contents(later.folder)
    for command in (["rounds"], ["compare", "two-seeds"]):
        imported = later.run("wellread", *command)
        assert "| numpy" in " ".join(imported.split())
        assert " torch" not in imported
    assert contents(later.folder) == before


def test_params_edited_since_the_run_are_pointed_out(later):
    later.set({"train.steps": 41})
    found = wellread(later, "compare", "no-lanterns", "--json")
    assert (found["unrun"], found["settings"]) == (["workspace"], [])


def test_params_saved_in_another_way_are_not_edited(later):
    params = later.root / "params.yaml"
    text = params.read_text().replace("true", "True").replace("0.8", ".80").replace("\n", "\r\n")
    params.write_bytes(text.encode("utf-8-sig"))
    assert wellread(later, "compare", "no-lanterns", "--json")["unrun"] == []


def test_a_run_that_stopped_halfway_has_no_score(later):
    later.set({"train.steps": 41})
    later.repro("scan")
    later.commit("halfway")
    assert "stopped before train@1" in refusal(later, "compare", "no-lanterns", "halfway")
    assert "stopped before" in wellread(later, "rounds", "--json")[-1]["problem"]


def test_so_has_one_that_stopped_after_reading_a_new_file(later):
    (later.essays / "new.txt").write_text(essay("new"))
    later.repro("scrub")
    assert "stopped before holdout" in refusal(later, "compare", "no-lanterns")


def test_git_checkout_without_dvc_checkout_is_noticed(later):
    later.run("git", "checkout", "--quiet", "two-seeds")
    assert "dvc checkout" in refusal(later, "compare", "first", "workspace")


def test_what_is_not_a_round_is_refused(story):
    assert "There is no round 'frist'" in refusal(story, "compare", "frist")
    assert "has no score" in refusal(story, "compare", "first~1")


def test_another_test_is_refused_with_an_offer_that_works(relocked):
    assert "Add --rescore" in refusal(relocked, "compare", "first")
    forward = wellread(relocked, "compare", "first", "--rescore", "--json")
    backward = wellread(relocked, "compare", "workspace", "first", "--rescore", "--json")
    assert forward["rescored"] == backward["rescored"] == "first"
    # The old model has never seen text written backwards.
    assert forward["before"]["bits_per_byte"] > 3 * forward["after"]["bits_per_byte"]
    assert forward["difference"] == pytest.approx(-backward["difference"])
    assert [part["name"] for part in forward["explanation"]["by_source"]] == ["letters"]


def test_a_model_is_not_rescored_on_text_that_it_was_trained_on(relocked, tmp_path):
    """Going back to the first test, which the second round was free to train on."""
    workspace = relocked.copy_to(tmp_path / "copy")
    workspace.commit("letters")
    workspace.run("git", "checkout", "first", "--", ".")
    workspace.commit("back")
    message = refusal(workspace, "compare", "letters", "back", "--rescore")
    assert "'letters' was trained on" in message
    row = wellread(workspace, "rounds", "--json")[-1]
    assert (row["same_test"], row["verdict"]) == (False, None)
    assert "another test" in wellread(workspace, "rounds")


def test_a_moved_cache_is_found(later, tmp_path):
    shutil.move(later.root / ".dvc/cache", tmp_path / "elsewhere")
    later.run("dvc", "cache", "dir", tmp_path / "elsewhere")
    assert wellread(later, "compare", "two-seeds", "no-lanterns", "--json")["verdict"] == "worse"
