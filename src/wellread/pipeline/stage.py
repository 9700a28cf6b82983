"""What every script in stages/ starts with."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock

from wellread.disk import read_json
from wellread.errors import without_traceback
from wellread.pipeline import layout


def run(main: Callable[..., None]) -> None:
    """Call a stage's `main` with the command's arguments, as the workspace's only running stage."""
    threading.Thread(target=_end_with_dvc, args=[_dvc()], daemon=True).start()
    with without_traceback(), FileLock(layout.LOCK):
        main(*sys.argv[1:])


def snapshot(name: str) -> dict[str, Any]:
    """A stage's params and code fingerprint, as scan found them."""
    found: dict[str, Any] = read_json(layout.SCAN / f"{name}.json")
    return found


def source_folder(source: str) -> Path:
    return Path(read_json(layout.ROOTS)[source])


def _dvc() -> psutil.Process:
    """The process that set DVC_STAGE. A shell or a launcher may stand between it and this one."""
    process = psutil.Process()
    with suppress(psutil.Error):
        while parent := process.parent():
            process = parent
            if "DVC_STAGE" not in process.environ():
                break
    return process


def _end_with_dvc(dvc: psutil.Process) -> None:
    """Killing `dvc` leaves its stage alive, writing outputs that nothing will record."""
    with suppress(psutil.NoSuchProcess):
        while dvc.is_running() and dvc.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)
