"""DVC, as a program."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from wellread.errors import UserError
from wellread.pipeline.repair import mend_locks

COMMAND = (sys.executable, "-m", "dvc")
REFUSED = 255  # DVC's exit status for an error, as opposed to an interruption
SECONDS_TO_TIDY_UP = 5


def environment() -> dict[str, str]:
    """The stages run `python`, which must be the one that has wellread."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    return {**os.environ, "PATH": path, "PYTHONIOENCODING": "utf-8"}


def run_dvc(
    *arguments: str, folder: Path = Path(), **streams: Any
) -> subprocess.CompletedProcess[str]:
    """Run it, and once more if it tripped over a file that an earlier run left half-written."""
    done = _run(arguments, folder, streams)
    if done.returncode == REFUSED and mend_locks(folder):
        return _run(arguments, folder, streams)
    return done


def dvc(*arguments: str, folder: Path = Path(), quiet: bool = True) -> str:
    """Unless quiet, its progress and errors go to standard error as they come."""
    done = run_dvc(
        *arguments,
        folder=folder,
        stdout=subprocess.PIPE if quiet else sys.__stderr__,
        stderr=subprocess.PIPE if quiet else None,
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


def _run(
    arguments: tuple[str, ...], folder: Path, streams: dict[str, Any]
) -> subprocess.CompletedProcess[str]:
    command, env = [*COMMAND, *arguments], environment()
    with subprocess.Popen(
        command, cwd=folder, env=env, encoding="utf-8", errors="replace", **streams
    ) as process:
        try:
            out, errors = process.communicate()
        except KeyboardInterrupt:
            # After a Ctrl-C, `subprocess.run` would kill DVC while it tidies up.
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=SECONDS_TO_TIDY_UP)
            process.kill()
            raise
    return subprocess.CompletedProcess(command, process.returncode, out, errors)
