"""A stage's per-shard work on a Dask cluster whose workers share the workspace's storage.

A Dask worker outlives the stage, and its threads share a working directory, loaded code and
caches. So each thread hands its tasks to a process of its own, which serves one stage only.
"""

import multiprocessing
import os
import pickle
import platform
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing, contextmanager
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from wellread.errors import UserError, explanation
from wellread.pipeline.fingerprint import IMPORTS, Fingerprints
from wellread.workers import Stage, process_pool, scratch_folder, submitted

INSTALL = "Install the same versions of Python, wellread and its libraries on every machine."
CHECK_SECONDS = 1


class Visit(NamedTuple):
    """One stage's use of the workers."""

    workspace: Path
    script: Path
    versions: tuple[tuple[str, str | None], ...]
    token: Path  # a folder that is there for as long as the stage wants the work done


@contextmanager
def lent(address: str, script: Path) -> Iterator[None]:
    """Send `parallel_map` to the cluster. A stage that never calls it never connects."""
    with ExitStack() as stack:
        stack.callback(setattr, Stage, "cluster", None)
        Stage.cluster = Cluster(address, script, stack).map
        yield


class Cluster:
    def __init__(self, address: str, script: Path, stack: ExitStack) -> None:
        self._address, self._script, self._stack = address, script, stack

    def map(self, work: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        if not items:
            return
        threads, task = self._threads(), partial(_on_worker, self._visit, pickle.dumps(work))
        # Tasks write files, so no result may be reused. One whose process is killed is run again.
        executor = self._client.get_executor(pure=False, retries=1)

        def submit(item: object) -> Future[bytes]:
            with self._explained():
                return executor.submit(task, pickle.dumps(item))  # type: ignore[no-any-return]

        yield from map(self._result, submitted(submit, items, threads))

    def _result(self, future: Future[bytes]) -> Any:
        while not wait([future], CHECK_SECONDS).done:
            self._threads()  # Dask would wait forever if the last worker had left
        with self._explained():
            result, error = pickle.loads(future.result())
        if error:
            raise error
        return result

    @cached_property
    def _client(self) -> Any:
        try:
            from distributed import Client
        except ImportError:
            raise self._refusal("Dask is not installed. Add wellread's `cluster` extra") from None
        try:
            client = Client(self._address, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise self._refusal(f"no scheduler answers ({error}). Correct the address") from None
        return self._stack.enter_context(closing(client))

    @cached_property
    def _visit(self) -> Visit:
        with self._explained():
            self._client.run(_has_wellread)  # a task that it cannot unpickle disconnects a worker
        token = self._stack.enter_context(scratch_folder())
        return Visit(Path.cwd(), self._script, _versions(self._script), token)

    def _threads(self) -> int:
        """How many tasks can run at once. It waits as long for a worker as for the scheduler."""
        client = self._client
        from dask import config

        with self._explained():
            if not client.nthreads():
                client.wait_for_workers(1, config.get("distributed.comm.timeouts.connect"))
            return sum(client.nthreads().values())

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.exceptions import WorkerStartTimeoutError

        try:
            yield
        except WorkerStartTimeoutError:
            raise self._refusal("the scheduler has no workers. Start some") from None
        except (KilledWorker, BrokenProcessPool):
            raise self._refusal("a worker died, most likely for lack of memory. Add some") from None
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise self._refusal("the scheduler was lost. Start it again") from None
            raise UserError(f"The cluster cannot load wellread ({error}). {INSTALL}") from None

    def _refusal(self, cause: str) -> UserError:
        return UserError(
            f"WELLREAD_SCHEDULER is '{self._address}', but {cause}, "
            "or unset the variable to work on this machine."
        )


def _versions(script: Path) -> tuple[tuple[str, str | None], ...]:
    """All that could make another machine give other bytes."""
    code, python = Fingerprints(IMPORTS).of(script), ".".join(platform.python_version_tuple()[:2])
    return ("Python", python), ("wellread", code["hash"]), *code["libraries"].items()


# The rest runs on the workers.

_thread = threading.local()


def _has_wellread() -> None:
    """Loading this function is the test."""


def _on_worker(visit: Visit, work: bytes, item: bytes) -> bytes:
    if getattr(_thread, "visit", None) != visit:
        multiprocessing.current_process().daemon = False  # under a nanny, it may have no children
        _thread.visit, _thread.pool = visit, process_pool(1)
    try:
        return bytes(_thread.pool.submit(_outcome, visit, work, item).result())
    except BrokenProcessPool:
        del _thread.visit
        raise


def _outcome(visit: Visit, work: bytes, item: bytes) -> bytes:
    """An error is returned: Dask would log it with the task's arguments, which may hold text."""
    try:
        _move_in(visit)
        return pickle.dumps((pickle.loads(work)(pickle.loads(item)), None))
    except Exception as error:
        where, message = f"On the worker {platform.node()}", explanation(error)
        if message is None:
            return pickle.dumps((None, RuntimeError(f"{where}:\n{traceback.format_exc()}")))
        return pickle.dumps((None, UserError(f"{where}: {message}")))


@cache
def _move_in(visit: Visit) -> None:
    if not visit.token.is_dir():
        raise UserError(
            f"it does not see the workspace at {visit.workspace}. "
            "Mount the workspace and its sources at the same paths on every machine."
        )
    os.chdir(visit.workspace)
    threading.Thread(target=_end_with, args=[visit.token], daemon=True).start()
    own = dict(_versions(visit.script))
    if other := next((name for name, version in visit.versions if own.get(name) != version), None):
        raise UserError(f"it has another version of {other}. {INSTALL}")


def _end_with(token: Path) -> None:
    """The token goes when the stage ends or, if that was killed, when the next one starts."""
    while token.exists():
        time.sleep(0.2)
    os._exit(0)
