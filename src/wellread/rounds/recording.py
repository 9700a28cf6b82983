"""Recording a round: reproduce, commit and tag."""

from pathlib import Path

from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.dvc import dvc, stale_stages
from wellread.pipeline.git import commit, git, identity
from wellread.pipeline.params import load_params
from wellread.pipeline.revisions import DVC_LOCK, WORKSPACE, Revision
from wellread.pipeline.workspace import FOLDER_NOTES, OTHER_FILES, PIPELINE_FILES

STATE = (layout.PARAMS, DVC_LOCK, layout.PINS, Path(".gitignore"))


def record(name: str, note: str | None = None) -> None:
    load_params()  # DVC reads params.yaml before any stage does, and explains mistakes less well
    _check_name(name)
    dvc("repro", quiet=False)
    if stale := stale_stages():
        raise UserError(
            f"The settings or sources changed during the run, and {stale[0]} is out of date. "
            "Nothing was recorded: run `wellread round` again."
        )
    _check_name(name)  # the run may have taken hours
    files, message = own_files(), (note or "").strip()
    git("add", "--force", "--", *files)
    commit(f"Round {name}: {message}" if message else f"Round {name}", only=files)
    # Git would otherwise take a note that starts with # for a comment.
    git(*identity(), "tag", "--cleanup=whitespace", "--message", message, "--", name)


def own_files(folder: Path = Path()) -> list[str]:
    """What a round consists of in Git. Whatever else is in the folder may be private."""
    results = (out.path for out in Revision().outputs if not out.md5.endswith(".dir"))
    named = [*PIPELINE_FILES, *OTHER_FILES, *FOLDER_NOTES, *map(Path.as_posix, (*STATE, *results))]
    options = "-z", "--cached", "--others", "--exclude-standard"
    listed = git("ls-files", *options, "--", *(f":(glob){path}" for path in named), folder=folder)
    return listed.split("\0")[:-1]


def _check_name(name: str) -> None:
    # Asked first, so that a missing Git is not taken for a bad name.
    refs = git("for-each-ref", "--format=%(refname)", "refs/tags", "refs/heads").splitlines()
    try:
        git("check-ref-format", f"refs/tags/{name}")
    except UserError:
        raise UserError(
            f"'{name}' cannot be a Git tag. Use letters, digits and hyphens, as in no-references."
        ) from None
    if name.startswith("-") or name in (WORKSPACE, "HEAD", "@"):
        raise UserError(f"'{name}' means something else to Git or DVC. Choose another name.")
    # Git keeps each in a file, so names clash by case on most laptops, and a/b clashes with a.
    wanted = f"{name.casefold()}/"
    for ref in refs:
        _, kind, taken = ref.split("/", 2)
        if wanted.startswith(f"{taken.casefold()}/") or f"{taken.casefold()}/".startswith(wanted):
            what = "a round" if kind == "tags" else "a branch"
            raise UserError(f"There is already {what} '{taken}', and it stays. Choose a new name.")
