"""Git, as a program."""

import subprocess
from pathlib import Path

from wellread.errors import UserError


def git(*arguments: str, folder: Path = Path()) -> str:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True)
    except FileNotFoundError:
        raise UserError("wellread keeps its rounds in Git. Install Git and try again.") from None
    except subprocess.CalledProcessError as error:
        raise UserError(f"git: {error.stderr.decode(errors='replace').strip()}") from None
    return done.stdout.decode(errors="replace").strip()


def commit_of(revision: str) -> str:
    try:
        return git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except UserError:
        raise UserError(f"There is no round '{revision}'. `git tag` lists the rounds.") from None


def commit(message: str, folder: Path = Path()) -> None:
    """Commit what is staged, also for someone who has never told Git their name."""
    defaults = {"user.name": "wellread", "user.email": "wellread@localhost"}
    options = []
    for key, default in defaults.items():
        options += ["-c", f"{key}={git('config', '--default', default, key, folder=folder)}"]
    git(*options, "commit", "--quiet", "--message", message, folder=folder)
