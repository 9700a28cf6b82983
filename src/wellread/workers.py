"""Work spread over the machine's cores."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    """How many processes to run. It is no param, since it never changes a result."""
    if chosen := os.environ.get("WELLREAD_WORKERS"):
        return max(1, int(chosen))
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def process_pool(size: int) -> ProcessPoolExecutor:
    """Spawned workers: they behave alike on every platform, and are safe beside threads."""
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"))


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
