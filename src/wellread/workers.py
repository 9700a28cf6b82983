"""Work spread over the machine's cores."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Long jobs call this with the work done, the total and a short note.
Progress = Callable[[int, int, str], None]


def silently(done: int, total: int, note: str) -> None:
    """The `Progress` of a caller that shows none."""


def cores() -> int:
    """How many processes to run. It is no param, since it never changes a result."""
    if chosen := os.environ.get("WELLREAD_WORKERS"):
        return max(1, int(chosen))
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def process_pool(size: int) -> ProcessPoolExecutor:
    """Spawned workers: they behave alike on every platform, and are safe beside threads."""
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _end_with_parent)


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait forever for a parent that was killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def parallel_map(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`map`, in order, in worker processes when there are enough items to repay starting them."""
    size = min(cores(), len(items) // 2)
    if size < 2:
        yield from map(work, items)
        return
    pool = process_pool(size)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
