"""What every script in stages/ starts with."""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock

from wellread.disk import read_json
from wellread.errors import UserError, without_traceback
from wellread.pipeline import layout
from wellread.pipeline.repair import SCRATCH, busy_writers, clear_up
from wellread.workers import Stage


def run(main: Callable[..., None]) -> None:
    """Call a stage's `main` with the command's arguments, as the workspace's only running stage."""
    gc.freeze()  # what the imports made is never garbage, and looking at it slows even the exit
    if dvc := _dvc():
        threading.Thread(target=end_with, args=[dvc], daemon=True).start()
    with without_traceback(), FileLock(layout.LOCK):
        clear_up()
        Stage.scratch = SCRATCH.absolute()
        with _cluster():
            main(*sys.argv[1:])


def snapshot(name: str) -> dict[str, Any]:
    """A stage's params and code fingerprint, as scan found them."""
    return _scanned(layout.SCAN / f"{name}.json")


def source_folder(source: str) -> Path:
    return Path(_scanned(layout.ROOTS)[source])


def _scanned(path: Path) -> dict[str, Any]:
    try:
        return dict(read_json(path))
    except (FileNotFoundError, ValueError):
        raise UserError(f"{path} is gone or damaged. `dvc repro` writes it again.") from None


def _cluster() -> AbstractContextManager[object]:
    """Only this variable sends work to the network: none of Dask's own settings does."""
    if not (address := os.environ.get("WELLREAD_SCHEDULER", "").strip()):
        return nullcontext()
    from wellread.pipeline.cluster import lent

    return lent(address, Path(sys.argv[0]))


def _dvc() -> psutil.Process | None:
    """The DVC that started this stage, if one did. A shell or a launcher may stand between."""
    if "DVC_STAGE" not in os.environ or (writers := busy_writers()) is None:
        return None
    process = psutil.Process()
    with suppress(psutil.NoSuchProcess):
        while process := process.parent():
            if process.pid in writers:
                return process
    sys.exit("wellread: the DVC that started this stage has ended.")


def end_with(dvc: psutil.Process) -> None:
    """Killing `dvc` leaves its stage alive, writing outputs that nothing will record."""
    with suppress(psutil.NoSuchProcess):
        while dvc.is_running() and dvc.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)
