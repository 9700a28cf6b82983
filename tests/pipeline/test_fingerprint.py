import re
import tomllib
from importlib.metadata import packages_distributions

import pytest

from wellread.pipeline.fingerprint import PACKAGE, Fingerprints, _imports
from wellread.pipeline.workspace import TEMPLATE

SCRIPTS = sorted((TEMPLATE / "stages").glob("*.py"))
FLOW = [
    "readers",
    "corpus",
    "tokens",
    "model",
    "export",
    "evaluation",
    "pipeline",
    "provenance",
    "rounds",
    "views",
    "cli",
]


@pytest.fixture
def fingerprints(tmp_path):
    return Fingerprints(tmp_path / "imports.json")


def imports(file):
    return set(_imports(file.read_bytes(), file))


def test_every_library_of_every_stage_has_a_version(fingerprints):
    libraries = {script.stem: fingerprints.of(script)["libraries"] for script in SCRIPTS}
    assert [name for found in libraries.values() for name in found if not found[name]] == []
    assert "pypdfium2" in libraries["ingest"]
    with_torch = {stage for stage in libraries if "torch" in libraries[stage]}
    assert with_torch == {"train", "eval", "exam"}


def test_line_endings_do_not_count(fingerprints, tmp_path):
    def of(content):
        (tmp_path / "stage.py").write_bytes(content)
        return fingerprints.of(tmp_path / "stage.py")

    assert of(b"import os\n") == of(b"import os\r\n") != of(b"import sys\n")


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((TEMPLATE / "pyproject.toml").read_text())["project"]
    lines = project["dependencies"] + project["optional-dependencies"]["cluster"]
    declared = {re.match(r"[\w.-]+", line)[0] for line in lines}
    declared |= {"wellread", "pydantic-core", "dask"}  # pydantic and distributed pin their own
    owners = packages_distributions()
    tops = {name.partition(".")[0] for file in PACKAGE.rglob("*.py") for name in imports(file)}
    for top in tops & owners.keys():
        assert {owner.lower().replace("_", "-") for owner in owners[top]} & declared, top


@pytest.mark.parametrize("folder", FLOW)
def test_imports_point_one_way(folder):
    later = {f"wellread.{name}" for name in FLOW[FLOW.index(folder) + 1 :]}
    files = list((PACKAGE / folder).rglob("*.py"))
    assert files
    for file in files:
        assert not {".".join(name.split(".")[:2]) for name in imports(file)} & later, file
