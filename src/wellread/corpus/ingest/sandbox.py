"""A process for work that may hang, crash or swell, and that is replaced when it does."""

import faulthandler
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from time import monotonic

import psutil

from wellread.disk import remove
from wellread.errors import UserError
from wellread.workers import process_pool

CHECK_SECONDS = 0.1


class Crashed(Exception):
    """The process died."""


class TooSlow(Exception):
    """The work ran past its time."""


class TooLarge(Exception):
    """The work took more memory than it may."""


class Sandbox:
    """A pool of one process, so that its death names the work that caused it.

    The process keeps its temporary files in `folder`, which outlives no `close`.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._pool: ProcessPoolExecutor | None = None
        self._process: psutil.Process | None = None
        self._retired = False

    def run(self, work: Callable[[], None], seconds: float, memory: int) -> None:
        """Raises whatever the work raises, or `Crashed`, `TooSlow` or `TooLarge`."""
        if self._retired:
            raise CancelledError
        pool = self._pool or self._start()
        try:
            self._watch(pool.submit(_with_backstop, work, seconds), seconds, memory)
        except (BrokenProcessPool, MemoryError):
            self.close()
            raise Crashed from None
        except (TooSlow, TooLarge):
            self.close()
            raise

    def retire(self) -> None:
        """End the work in hand, and refuse more. Safe from another thread."""
        self._retired = True
        self._kill()

    def close(self) -> None:
        self._kill()
        if self._pool:
            self._pool.shutdown()
        self._pool = self._process = None
        with suppress(OSError):  # Windows frees a killed program's files a moment later
            remove(self._folder)

    def _start(self) -> ProcessPoolExecutor:
        """Waits until it is up, so that neither a slow nor a failed start is blamed on the work."""
        self._pool = process_pool(1)
        try:
            self._process = psutil.Process(self._pool.submit(_move_in, self._folder).result())
        except BrokenProcessPool:
            raise UserError(
                "A parser's process died as it started. Run the command again."
            ) from None
        return self._pool

    def _watch(self, future: Future[None], seconds: float, memory: int) -> None:
        last = monotonic()
        while not wait([future], CHECK_SECONDS).done:
            if self._retired:
                raise CancelledError
            # A long gap is time for which the run was suspended, as by Ctrl-Z or a laptop's sleep.
            seconds, last = seconds - min(monotonic() - last, 1), monotonic()
            if seconds < 0:
                raise TooSlow
            with suppress(psutil.Error):
                if self._process and self._process.memory_info().rss > memory:
                    raise TooLarge
        future.result()

    def _kill(self) -> None:
        """The process, and any program that it started."""
        with suppress(psutil.Error):
            if process := self._process:
                for each in [process, *process.children(recursive=True)]:
                    with suppress(psutil.Error):
                        each.kill()


def _move_in(folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.tempdir = str(folder)
    return os.getpid()


def _with_backstop(work: Callable[[], None], seconds: float) -> None:
    """If the parent is killed, only a watchdog written in C can end work that hangs in C."""
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(2 * seconds + 10, file=nowhere, exit=True)
        try:
            work()
        finally:
            faulthandler.cancel_dump_traceback_later()
