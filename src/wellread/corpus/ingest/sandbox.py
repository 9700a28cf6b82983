"""A process for work that may hang, crash or swell, and that is replaced when it does."""

import faulthandler
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from time import monotonic

import psutil

from wellread.disk import remove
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

    def run(self, work: Callable[[], None], seconds: float, memory: int) -> None:
        """Raises whatever the work raises, or `Crashed`, `TooSlow` or `TooLarge`."""
        pool = self._pool or self._start()
        try:
            self._watch(pool.submit(_with_backstop, work, seconds), seconds, memory)
        except (BrokenProcessPool, MemoryError):
            self.close()
            raise Crashed from None
        except (TooSlow, TooLarge):
            self.close()
            raise

    def kill(self) -> None:
        """End the work in hand, and any program that it started. Safe from another thread."""
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()

    def close(self) -> None:
        self.kill()
        if self._pool:
            self._pool.shutdown()
        self._pool = self._process = None
        with suppress(OSError):  # Windows frees a killed program's files a moment later
            remove(self._folder)

    def _start(self) -> ProcessPoolExecutor:
        """Waits until it is up, so that neither a slow nor a failed start is blamed on the work."""
        self._pool = process_pool(1)
        self._process = psutil.Process(self._pool.submit(_move_in, self._folder).result())
        return self._pool

    def _watch(self, future: Future[None], seconds: float, memory: int) -> None:
        deadline = monotonic() + seconds
        while not wait([future], CHECK_SECONDS).done:
            if monotonic() > deadline:
                raise TooSlow
            with suppress(psutil.Error):
                if self._process and self._process.memory_info().rss > memory:
                    raise TooLarge
        future.result()

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            if process := self._process:
                return [process, *process.children(recursive=True)]
        return []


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
