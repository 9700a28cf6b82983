"""A new workspace: the same dvc.yaml and stage scripts as wellread's own, and the user's params."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from wellread.disk import remove, write_text
from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.git import commit, git
from wellread.pipeline.params import SOURCE_NAME, check_params

PACKAGE = Path(__file__).parents[1]
# A wheel carries copies of the files below; a clone has them at its root.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parents[1]

PIPELINE_FILES = ("dvc.yaml", "stages/*.py")
OTHER_FILES = (".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitattributes")
FOLDER_NOTES = ("data/README.md", "models/README.md")
SOURCE_TREE_MARK = "\n# wellread's own source tree"


def presets() -> dict[str, Any]:
    return dict(YAML(typ="safe").load(Path(__file__).with_name("presets.yaml")))


def create(folder: Path, sources: Mapping[str, Path], preset: str) -> None:
    """With no sources, the workspace holds the demo."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} is not an empty folder. Name a new one for the workspace.")
    for name, path in sources.items():
        _check_source(name, path)
    params = _params(sources, preset)
    git("--version")
    _copy(folder, *PIPELINE_FILES, *OTHER_FILES, *FOLDER_NOTES)
    ignored = (TEMPLATE / ".gitignore").read_text("utf-8").partition(SOURCE_TREE_MARK)[0]
    write_text(folder / ".gitignore", ignored)
    write_text(folder / layout.PARAMS, params)
    git("init", "--quiet", folder=folder)
    git("add", "--all", folder=folder)
    commit("Start a wellread workspace", folder)


def upgrade(folder: Path) -> None:
    """Replace dvc.yaml and the stage scripts with those of the installed version."""
    if folder.resolve() == TEMPLATE:
        return
    if git("status", "--porcelain", "--", "dvc.yaml", "stages", folder=folder):
        raise UserError("dvc.yaml or stages/ has changes that would be lost. Commit them first.")
    remove(folder / "stages" / "__pycache__")
    _copy(folder, *PIPELINE_FILES)


def edit_params(changes: str, folder: Path = Path()) -> None:
    """Merge some YAML, such as `train: {steps: 500}`, into params.yaml, unless it is a mistake."""
    params = round_trip().load(folder / layout.PARAMS)
    _overlay(params, round_trip().load(changes))
    check_params(YAML(typ="safe", pure=True).load(text := _dumped(params)))
    write_text(folder / layout.PARAMS, text)


def round_trip() -> YAML:
    """Reads and writes params.yaml with its comments, quotes and layout."""
    yaml = YAML()
    yaml.width, yaml.preserve_quotes = 1000, True
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    return yaml


def _check_source(name: str, path: Path) -> None:
    """In the terms of the command line, since there is no params.yaml yet."""
    if not SOURCE_NAME.fullmatch(name):
        raise UserError(f"--source: rename '{name}'. Start with a-z, and use a-z, 0-9, _ and -.")
    if not path.expanduser().exists():
        raise UserError(
            f"--source {name}: {path} does not exist. Correct it, or plug in its drive."
        )


def _copy(folder: Path, *patterns: str) -> None:
    for file in (file for pattern in patterns for file in TEMPLATE.glob(pattern)):
        write_text(folder / file.relative_to(TEMPLATE), file.read_text("utf-8"))


def _params(sources: Mapping[str, Path], preset: str) -> str:
    """The template's params.yaml, comments and all, with the sources and the preset written in."""
    if preset not in presets():
        raise UserError(f"There is no preset '{preset}'. Choose from: {', '.join(presets())}.")
    params = round_trip().load(TEMPLATE / layout.PARAMS)
    _overlay(params, presets()[preset] or {})
    if sources:
        params["sources"].clear()
        for name, path in sources.items():
            params["sources"][name] = {"path": _portable(path), "exclude": [], "weight": 1}
        params["holdout"]["sources"].clear()
    for name, source in check_params(params).sources.items():
        source.locate(name)
    return _dumped(params)


def _dumped(params: Any) -> str:
    out = io.StringIO()
    round_trip().dump(params, out)
    return out.getvalue()


def _overlay(params: Any, changes: Mapping[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(params.get(key), dict):
            _overlay(params[key], value)
        else:
            params[key] = value


def _portable(path: Path) -> str:
    """An absolute path, but without the user's name, since params.yaml goes into Git."""
    path, home = path.expanduser().resolve(), Path.home().resolve()
    return (Path("~", path.relative_to(home)) if path.is_relative_to(home) else path).as_posix()
