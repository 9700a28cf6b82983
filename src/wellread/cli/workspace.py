"""Commands that make and run a workspace."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from wellread.errors import UserError, plain


def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    source: Annotated[
        list[str] | None, Option(metavar="[NAME=]PATH", help="A folder of documents. Repeatable.")
    ] = None,
    preset: Annotated[str, Option(help="The size of the model and its training.")] = "default",
) -> None:
    """Make a workspace for your own folders, or for the demo if you name none."""
    from wellread.pipeline.workspace import create

    sources: dict[str, Path] = {}
    for name, path in map(_named, source or ()):
        if not path or name in sources:
            raise UserError(
                f"--source {name}: give each source its own name and a path, "
                "as in --source essays=~/Documents/essays"
            )
        sources[name] = Path(path)
    create(folder.expanduser(), sources, preset)
    print(plain(f"Made a workspace in {folder}. Go there and run `wellread run` or `dvc repro`."))


def _named(given: str) -> tuple[str, str]:
    """A path with no name is named after its folder or file."""
    name, equals, path = given.partition("=")
    if equals:
        return name, path
    return re.sub(r"[^a-z0-9_]+", "-", Path(given).resolve().stem.lower()).strip("-"), given


def run() -> None:
    """Bring everything up to date: `dvc repro`, with no environment to activate first."""
    from wellread.pipeline.dvc import run_dvc
    from wellread.pipeline.params import load_params

    load_params()  # DVC reads params.yaml before any stage does, and explains mistakes less well
    raise Exit(run_dvc("repro").returncode)


def summary() -> None:
    """Show the last run's closing summary again."""
    from wellread.pipeline.params import load_params
    from wellread.provenance.overview import overview
    from wellread.views.summary import print_summary

    print_summary(overview(load_params().scrub))


def upgrade() -> None:
    """Replace this workspace's dvc.yaml and stages/ with the installed version's."""
    from wellread.pipeline import workspace
    from wellread.pipeline.params import load_params

    load_params()
    workspace.upgrade(Path())
    print("dvc.yaml and stages/ are up to date. `git diff` shows what changed.")
