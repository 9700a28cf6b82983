"""Where a command runs: in the workspace's root, whichever of its folders the user is in."""

import os
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Context

from wellread.errors import UserError
from wellread.pipeline import layout

if TYPE_CHECKING:
    from wellread.pipeline.revisions import Revision

# These need no workspace, and take their paths as they are typed.
STAY = ("init", "extract")


def go_to_root(context: Context) -> None:
    """As Git and DVC do. The context keeps the way back, for `as_typed`."""
    context.obj = Path()
    for folder in () if context.invoked_subcommand in STAY else (Path.cwd(), *Path.cwd().parents):
        if os.path.isfile(folder / layout.MARK):  # noqa: PTH113 (Path's raises if it may not look)
            context.obj = Path.cwd().relative_to(folder)
            context.with_resource(chdir(folder))
            return


def as_typed(context: Context, path: Path) -> Path:
    """The callback of a path argument. No shell on Windows expands the `~`."""
    return Path(os.path.normpath(Path(context.obj or "") / path.expanduser()))


def as_typed_or_named(context: Context, path: Path | None) -> Path | None:
    """A name such as SOURCE/PATH or models/seed-1 means the same from every folder."""
    if not path:
        return None
    typed = as_typed(context, path)
    return typed if typed.exists() or path.parts[:1] == ("..",) else path.expanduser()


def require_workspace() -> None:
    if not layout.in_workspace():
        raise UserError("This is not a workspace. Go to one, or make one with `wellread init`.")


def revision_named(name: str) -> "Revision":
    from wellread.pipeline.revisions import revision

    require_workspace()
    return revision(name)
