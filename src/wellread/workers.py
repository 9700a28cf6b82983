"""Work spread over the machine's cores or, in a stage that was given one, over a cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from wellread.errors import UserError

MOST_WORKERS = 61  # what Windows allows in a pool
ITEMS_AHEAD = 4  # for each worker. Finished results wait in memory for their turn

Item = TypeVar("Item")
Result = TypeVar("Result")

# Long jobs call this with the work done, the total and a short note.
Progress = Callable[[int, int, str], None]


class Stage:
    """What a running stage lends to the library. Other commands work on this machine alone."""

    scratch: Path | None = None  # emptied before each stage, and seen by a cluster's workers
    pool: ProcessPoolExecutor | None = None  # while it is idle
    cluster: Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]] | None = None


def silently(done: int, total: int, note: str) -> None:
    """The `Progress` of a caller that shows none."""


def cores() -> int:
    """How many processes to run. It is no param, since it never changes a result."""
    chosen = os.environ.get("WELLREAD_WORKERS", "").strip()
    if chosen and not chosen.isdecimal():
        raise UserError(f"WELLREAD_WORKERS is '{chosen}'. Set it to a whole number, or unset it.")
    present = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(max(1, int(chosen or present or 1)), MOST_WORKERS)


def process_pool(size: int) -> ProcessPoolExecutor:
    """Spawned workers: they behave alike on every platform, and are safe beside threads."""
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), end_with_parent)


def end_with_parent() -> None:
    """A pool's workers would otherwise wait forever for a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # and each would answer Ctrl-C with a traceback

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder that every worker can reach."""
    with TemporaryDirectory(None, "wellread-", Stage.scratch, ignore_cleanup_errors=True) as name:
        yield Path(name)


def parallel_map(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`map`, in order, in worker processes when there are enough items to repay starting them."""
    if Stage.cluster:
        yield from Stage.cluster(work, items)
        return
    if min(cores(), len(items) // 2) < 2:
        yield from map(work, items)
        return
    with _pool() as pool:
        try:
            futures = submitted(lambda item: pool.submit(work, item), items, cores())
            yield from (future.result() for future in futures)
        except BrokenProcessPool:
            raise UserError(
                "A worker process died, most likely for lack of memory. "
                "Set WELLREAD_WORKERS=1 in the environment and run the command again."
            ) from None


@contextmanager
def _pool() -> Iterator[ProcessPoolExecutor]:
    """Its processes start as they are needed. A stage keeps them: each has much to import."""
    pool = Stage.pool or process_pool(cores())
    Stage.pool = None
    try:
        yield pool
        if Stage.scratch:
            Stage.pool = pool
    finally:
        if Stage.pool is not pool:
            pool.shutdown(cancel_futures=True)


def submitted(
    submit: Callable[[Item], Future[Result]], items: Sequence[Item], workers: int
) -> Iterator[Future[Result]]:
    """Each item's future, in order. `Executor.map` would submit them all at once."""
    waiting: deque[Future[Result]] = deque()
    for item in items:
        waiting.append(submit(item))
        if len(waiting) > ITEMS_AHEAD * workers:
            yield waiting.popleft()
    while waiting:
        yield waiting.popleft()
