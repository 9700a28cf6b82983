"""Make the notebook from docs/tutorial.md, run it, and hold the page to what it printed.

Usage: python examples/tutorial/make.py [--write]

In the page, a `sh`, `python` or `yaml` block is a step, and a `text` block after it is what the
step prints. Quoted paragraphs are for the terminal alone. `--write` puts this run's output into
the page.
"""

import argparse
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from difflib import unified_diff
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from rich.text import Text

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"
NOTEBOOK = Path(__file__).with_name("tutorial.ipynb")

STEP = re.compile(r"^```(sh|python|yaml)\n(.*?)\n```\n(?:\n```text\n(.*?)```\n)?", re.M | re.S)
# From this heading on, output varies with the CPU, so only what the prose relies on is checked.
TRAINING = "## 8. Training"
RELIED_ON = "minutes decides what the town will remember", "final.md, paragraph 3", "worse"

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SETTING_UP = """\
import os
import shutil
import sysconfig
import tempfile

CLONE = "../.."  # Where wellread's pyproject.toml is. On Colab, upload that folder first.

os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
if not shutil.which("wellread"):
    %pip install --quiet "{os.path.abspath(CLONE)}[demo]"
folder = tempfile.mkdtemp()  # A new one each time, so that you can start over.
os.chdir(folder)
print("Working in", folder)"""
IMPORT_EDITOR = "from wellread.pipeline.workspace import edit_params\n\n"


def notebook(page: str) -> NotebookNode:
    introduction, *rest = _cells(page)
    title, heading, first = introduction.source.partition("\n## ")
    cells = [new_markdown_cell(title.strip()), new_code_cell(SETTING_UP)]
    cells += [new_markdown_cell(heading.lstrip() + first), *rest]
    for number, cell in enumerate(cells):
        cell.id = str(number)  # they are random otherwise
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def _cells(page: str) -> Iterator[NotebookNode]:
    done = 0
    for step in STEP.finditer(page):
        yield from _prose(page[done : step.start()])
        yield new_code_cell(_code(step[1], step[2]))
        done = step.end()
    yield from _prose(page[done:])


def _prose(text: str) -> Iterator[NotebookNode]:
    """Links are dropped, since a notebook is often sent without the pages beside it."""
    text = re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", re.sub(r"(?m)(^>.*\n)+\n", "", text))
    if text.strip():
        yield new_markdown_cell(text.strip())


def _code(language: str, source: str) -> str:
    if language == "yaml":
        return f'{IMPORT_EDITOR}edit_params("""\n{source}\n""")'
    if language == "sh":
        return "\n".join(("%" if x.startswith("cd ") else "!") + x for x in source.splitlines())
    return source


def rerun(page: str) -> str:
    """The page, with the output of a run of its notebook."""
    book = notebook(page)
    stop_at_failure = "--InteractiveShell.system_raise_on_error=True"
    with tempfile.TemporaryDirectory() as folder:
        plainly = {"TERM": "dumb", "COLUMNS": "100", "TMPDIR": folder, "IPYTHONDIR": folder}
        NotebookClient(book, extra_arguments=[stop_at_failure]).execute(env=os.environ | plainly)
    _setting_up, *steps = (cell for cell in book.cells if cell.cell_type == "code")
    return STEP.sub(lambda step: _with_output(step, steps.pop(0)), page)


def _with_output(step: re.Match[str], cell: NotebookNode) -> str:
    if step[3] is None:
        return step[0]
    printed = "".join(output.get("text", "") for output in cell.outputs).replace("\r\n", "\n")
    lines = Text.from_ansi(printed).plain.strip().splitlines()
    output = "".join(f"{line.rstrip()}\n" for line in lines)
    return f"{step.string[step.start() : step.start(3)]}{output}```\n"


def drift(page: str, fresh: str) -> list[str]:
    (before, _), (now, varying) = page.split(TRAINING), fresh.split(TRAINING)
    printed = "".join(step[3] or "" for step in STEP.finditer(varying))
    missing = [f"No longer printed: {words}" for words in RELIED_ON if words not in printed]
    return [*unified_diff(before.splitlines(), now.splitlines(), lineterm=""), *missing]


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the tutorial's notebook, and run it.")
    parser.add_argument("--write", action="store_true", help="put the output into the page")
    write, page = parser.parse_args().write, PAGE.read_text("utf-8")
    nbformat.write(notebook(page), NOTEBOOK)
    fresh = rerun(page)
    if write:
        PAGE.write_text(page := fresh, "utf-8")
    sys.exit("\n".join(drift(page, fresh)) or None)


if __name__ == "__main__":
    main()
