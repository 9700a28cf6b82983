"""Work spread over the machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from wellread.errors import UserError

MOST_WORKERS = 61  # what Windows allows in a pool

Item = TypeVar("Item")
Result = TypeVar("Result")

# Long jobs call this with the work done, the total and a short note.
Progress = Callable[[int, int, str], None]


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


def parallel_map(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`map`, in order, in worker processes when there are enough items to repay starting them."""
    size = min(cores(), len(items) // 2)
    if size < 2:
        yield from map(work, items)
        return
    pool = process_pool(size)
    try:
        yield from pool.map(work, items)
    except BrokenProcessPool:
        raise UserError(
            "A worker process died, most likely for lack of memory. "
            "Set WELLREAD_WORKERS=1 in the environment and run the command again."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
