"""What reaches Git and a DVC remote."""

import pyarrow.parquet as pq

from tests.prose import WORDS
from tests.workspaces import EMAIL


def readable(path):
    """A file's content, with Parquet decompressed."""
    content = path.read_bytes()
    if content.startswith(b"PAR1"):
        return str(pq.read_table(path).to_pylist())
    return content.decode(errors="replace")


def test_git_holds_no_text_file_name_or_sample(workspace):
    for folder in (".", "stages", "data", "metrics"):
        (workspace.root / folder / "dropped-here.txt").write_text("a lantern")
    workspace.commit("second")
    history = workspace.run("git", "log", "--patch", "--all")
    assert "bits_per_byte" in history
    for private in (
        "private-essay",
        "dropped-here",
        "marwick",
        "Quillfeather",
        "lantern",
        "orchard",
    ):
        assert private not in history
    assert {"lantern", "orchard"} <= set(WORDS["thing"].split())


def test_a_remote_gets_no_file_name_or_scrubbed_value(workspace, tmp_path):
    workspace.run("dvc", "remote", "add", "--default", "shelf", tmp_path / "remote")
    workspace.run("dvc", "push", "--run-cache")
    pushed = "".join(readable(f) for f in (tmp_path / "remote").rglob("*") if f.is_file())
    assert "<EMAIL>" in pushed
    assert EMAIL not in pushed
    assert "private-essay" not in pushed


def test_no_output_shows_a_scrubbed_value(finished):
    shown = finished.first_output + finished.bytes("metrics/report.html").decode()
    shown += "".join(map(readable, (finished.root / "data/ledger").rglob("*.parquet")))
    assert "email 10" in finished.first_output
    assert "marwick" not in shown


def test_dvc_does_not_call_home(finished):
    config = finished.run("dvc", "config", "--list", "--project")
    assert {"core.analytics=false", "core.check_update=false"} <= set(config.split())
