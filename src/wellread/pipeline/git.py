"""Git, as a program."""

import difflib
import io
import subprocess
from collections.abc import Sequence
from pathlib import Path

from wellread.errors import UserError


def git(*arguments: str, folder: Path = Path()) -> str:
    return _run(arguments, folder).decode(errors="replace").strip()


def files_at(commit: str, *paths: Path) -> dict[Path, bytes | None]:
    """Files as they were committed, with None for any that was not."""
    asked = "".join(f"{commit}:./{path.as_posix()}\n" for path in paths)
    answers = io.BytesIO(_run(["cat-file", "--batch"], Path(), asked.encode()))
    files = {}
    for path in paths:
        *_, kind, size = answers.readline().split()
        content = answers.read(int(size) + 1)[:-1] if size.isdigit() else None
        files[path] = content if kind == b"blob" else None
    return files


def commit_of(revision: str) -> str:
    """Of anything that Git can name, or of a DVC experiment."""
    try:
        return git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except UserError:
        if found := experiments().get(revision):
            return found
        near = difflib.get_close_matches(revision, [*git("tag").split(), *experiments()], n=1)
        advice = f"Did you mean '{near[0]}'?" if near else "`git tag` lists the rounds."
        raise UserError(f"There is no round '{revision}'. {advice}") from None


def experiments() -> dict[str, str]:
    """The commit of each DVC experiment. Of two with one name, it is the newer."""
    fields = "--format=%(refname:strip=4) %(objectname)"
    rows = git("for-each-ref", "--sort=creatordate", fields, "refs/exps/??/*/*").splitlines()
    return dict(map(str.split, rows))


def tag_notes() -> dict[str, str]:
    """The first line of each tag's message or, for a plain tag, of its commit's."""
    rows = git("for-each-ref", "--format=%(refname:strip=2) %(subject)", "refs/tags").split("\n")
    return {name: note for name, _, note in (row.partition(" ") for row in rows)}


def tagged_commits() -> list[tuple[str, str]]:
    """Each tag and its commit, oldest first. Tags on one commit come in the order of making."""
    history = git("rev-list", "--tags", "--date-order", "--reverse").split()
    places = {commit: place for place, commit in enumerate(history)}
    # An annotated tag is an object of its own, which names the commit.
    fields = "--format=%(refname:strip=2) %(*objectname) %(objectname)"
    rows = map(
        str.split, git("for-each-ref", "--sort=creatordate", fields, "refs/tags").splitlines()
    )
    tags = [(name, commit) for name, commit, *_ in rows if commit in places]
    return sorted(tags, key=lambda tag: places[tag[1]])


def commit(message: str, folder: Path = Path(), only: Sequence[str] = ()) -> None:
    """Commit what is staged or, leaving that staged, only the given files."""
    paths = ["--allow-empty", "--only", "--", *only] if only else []
    git(*identity(folder), "commit", "--quiet", "--message", message, *paths, folder=folder)


def identity(folder: Path = Path()) -> list[str]:
    """Options that let someone commit and tag who has never told Git their name."""
    options = []
    for key, default in {"user.name": "wellread", "user.email": "wellread@localhost"}.items():
        options += ["-c", f"{key}={git('config', '--default', default, key, folder=folder)}"]
    return options


def _run(arguments: Sequence[str], folder: Path, stdin: bytes | None = None) -> bytes:
    try:
        command = ["git", *arguments]
        return subprocess.run(
            command, cwd=folder, input=stdin, capture_output=True, check=True
        ).stdout
    except FileNotFoundError:
        raise UserError("wellread keeps its rounds in Git. Install Git and try again.") from None
    except subprocess.CalledProcessError as error:
        raise UserError(f"git: {error.stderr.decode(errors='replace').strip()}") from None
