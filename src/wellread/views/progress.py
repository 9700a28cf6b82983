"""Progress on standard error: a bar in a terminal, and a line now and then when piped."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from wellread.workers import Progress

SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """Give a function to call with the work done, the total and a short note."""
    if not sys.stderr.isatty():
        yield _lines(label)
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn(label, markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(elapsed_when_finished=True),
        bars.TextColumn("{task.description}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total, note: bar.update(
            task, completed=done, total=total, description=note
        )


def _lines(label: str) -> Progress:
    last = time.monotonic()

    def update(done: int, total: int, note: str) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"{label}: {done:,} of {total:,}  {note}".rstrip(), file=sys.stderr)

    return update
