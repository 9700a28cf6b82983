"""DVC, as a program."""

import json
import os
import subprocess
import sys
from pathlib import Path

from wellread.errors import UserError

# The stages run `python`, which must be the one that has wellread.
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])


def dvc(*arguments: str, folder: Path = Path(), quiet: bool = True) -> str:
    """Unless quiet, its progress and errors go to standard error as they come."""
    done = subprocess.run(
        [sys.executable, "-m", "dvc", *arguments],
        cwd=folder,
        env={**os.environ, "PATH": PATH},
        stdout=subprocess.PIPE if quiet else sys.__stderr__,
        stderr=subprocess.PIPE if quiet else None,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        cause = (done.stderr or "see above").strip()
        raise UserError(f"`dvc {arguments[0]}` failed, and nothing was recorded: {cause}")
    return done.stdout or ""


def stale_stages(folder: Path = Path()) -> list[str]:
    """What `dvc repro` would run. Only a new scan shows DVC the latest sources, params and code."""
    dvc("repro", "scan", folder=folder)
    return [
        stage for stage in json.loads(dvc("status", "--json", folder=folder)) if stage != "scan"
    ]
