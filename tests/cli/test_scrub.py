import pytest
import typer
from typer.testing import CliRunner

from wellread.cli.scrub import scrub
from wellread.disk import write_text
from wellread.errors import UserError
from wellread.pipeline import layout

app = typer.Typer()
app.command()(scrub)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(data, *arguments):
    return CliRunner().invoke(app, arguments, input=data, catch_exceptions=False).stdout_bytes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_all_else_is_copied_byte_for_byte(encoding):
    text = "Café \r\n\t{} or {}\r\r\n\x1b[0m no line end"
    given = text.format("zoë@example.org", "617–555\xa0–0165")
    assert run(given.encode(encoding)) == text.format("<EMAIL>", "<PHONE>").encode(encoding)


def test_nothing_in_nothing_out():
    assert run(b"") == run(b"", "--jsonl") == b""


def test_jsonl_changes_only_the_text_field():
    line = '{"n": 1.5, "a": {"text": "b@example.org"}, "text": "\\u00e9 %s"}\r\n'
    rest = '\n{"text":null}\n{ "text":"plain" }\n{"text": "é\u2028 %s"}'
    given = line % "ann\\u0040example.org" + rest % "Phone:\\n\\n358 0594"
    assert (
        run(given.encode(), "--jsonl").decode() == line % "<EMAIL>" + rest % "Phone:\\n\\n<PHONE>"
    )


@pytest.mark.parametrize("line", ["ann@example.org", '{"body": "ann@example.org"}', '["text"]'])
def test_a_line_that_cannot_be_scrubbed_is_named_and_not_quoted(line):
    with pytest.raises(UserError, match="Line 2 ") as error:
        run(f'{{"text": ""}}\n{line}\n'.encode(), "--jsonl")
    assert "ann" not in str(error.value)


def test_a_workspace_supplies_its_settings(tmp_path):
    (tmp_path / "terms.txt").write_text("Marwick")
    write_text(tmp_path / layout.MARK, "")
    (tmp_path / "params.yaml").write_text(
        "sources: {a: {path: a}}\nseeds: [1]\nscrub: {email: false, terms: terms.txt}"
    )
    assert run(b"Marwick, ann@example.org") == b"<NAME>, ann@example.org"


def test_another_projects_params_are_ignored(tmp_path):
    (tmp_path / "params.yaml").write_text("train: {epochs: 3}")
    assert run(b"ann@example.org") == b"<EMAIL>"
