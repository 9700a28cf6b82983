"""Readers run in processes that may crash or hang, and what they give is kept per file."""

import datetime
import errno
import faulthandler
import json
import os
import queue
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from wellread.corpus.ingest.listing import Listed
from wellread.corpus.ingest.params import IngestParams
from wellread.disk import file_hash, replacing, short_hash
from wellread.document import Block
from wellread.errors import UserError
from wellread.readers import formats
from wellread.readers.record import Record, Unreadable
from wellread.workers import Progress, cores, process_pool, silently

# Added to `ingest.timeout`, so that a long book is not taken for a parser that hangs.
SECONDS_PER_MEGABYTE = 5


class Job(NamedTuple):
    file: Path
    listed: Listed
    result: Path
    params: IngestParams

    @property
    def seconds(self) -> float:
        return self.params.timeout + SECONDS_PER_MEGABYTE * self.file.stat().st_size / 1e6


class Extraction:
    """The records of a folder's files. Results are named by content, reader, params and code."""

    def __init__(
        self, folder: Path, params: IngestParams, cache: Path, code: object = None
    ) -> None:
        self._folder, self._params, self._cache = folder, params, cache
        self._version = code, params.reading.model_dump_json()
        # Not stored: a crash or a time-out may say more about the machine than about the file.
        self._failures: Mapping[Path, str] = {}

    def run(self, files: Sequence[Listed], progress: Progress = silently) -> int:
        """Parse the files that have no result yet, and return how many those were."""
        results = {self._result(listed): listed for listed in files if listed.reader}
        jobs = [
            Job(self._folder / listed.path, listed, result, self._params)
            for result, listed in results.items()
            if not result.exists()
        ]
        self._failures = _run_isolated(jobs, progress)
        return len(jobs)

    def records(self, listed: Listed) -> Iterator[Record]:
        """A file's records. Raises `Unreadable`, before giving any, for a file that has none."""
        result = self._result(listed)
        if reason := listed.reason or self._failures.get(result):
            raise Unreadable(reason)
        with result.open("rb") as lines:
            for row in map(json.loads, lines):
                if isinstance(row, str):
                    raise Unreadable(row)
                blocks, name, date, note = row
                date = date and datetime.date.fromisoformat(date[:10])
                yield Record([Block(*block) for block in blocks], name, date, note)

    def _result(self, listed: Listed) -> Path:
        return self._cache / f"{listed.sha256}-{short_hash(listed.reader, self._version)}.jsonl"


def _run_isolated(jobs: Sequence[Job], progress: Progress) -> dict[Path, str]:
    """Each thread feeds a pool of one process, so a dead process names the file that killed it."""
    size = max(1, min(cores(), len(jobs)))
    pools = [process_pool(1) for _ in range(size)]
    idle: queue.SimpleQueue[int] = queue.SimpleQueue()
    for slot in range(size):
        idle.put(slot)

    def attempt(job: Job) -> str:
        slot, started = idle.get(), monotonic()
        try:
            pools[slot].submit(_parse, job).result()
        except BrokenProcessPool:
            pools[slot] = process_pool(1)
            pools[slot].submit(int).result()  # if no worker can start, the file is not to blame
            if monotonic() - started >= job.seconds:
                return f"still not read after {job.seconds:.0f} s; split it or raise ingest.timeout"
            return "it crashed its parser; open it and save a new copy"
        finally:
            idle.put(slot)
        return ""

    failures = {}
    threads = ThreadPoolExecutor(size)
    try:
        for done, (job, failure) in enumerate(zip(jobs, threads.map(attempt, jobs), strict=True)):
            progress(done + 1, len(jobs), "")
            if failure:
                failures[job.result] = failure
    finally:
        threads.shutdown(cancel_futures=True)
        for pool in pools:
            pool.shutdown()
    return failures


def _parse(job: Job) -> None:
    """Write one JSON line per record, or one line with the reason that there are none."""
    with open(os.devnull, "w") as nowhere, replacing(job.result) as scratch:  # noqa: PTH123
        # Its watchdog is a C thread, so it also ends a parser that hangs in native code.
        faulthandler.dump_traceback_later(job.seconds, file=nowhere, exit=True)
        try:
            with scratch.open("w", encoding="ascii") as out:
                out.writelines(json.dumps(record, default=str) + "\n" for record in _read(job))
        except Unreadable as error:
            scratch.write_text(json.dumps(str(error)), encoding="ascii")
        finally:
            faulthandler.cancel_dump_traceback_later()
        if file_hash(job.file) != job.listed.sha256:
            raise UserError("A file changed while it was being read. Run `dvc repro` again.")


def _read(job: Job) -> Iterator[Record]:
    try:
        yield from formats.read(job.file, job.listed.reader or "", job.params.reading)
    except (Unreadable, ImportError):
        raise
    except Exception as error:  # parsers raise anything, and their messages may quote the text
        if isinstance(error, OSError) and error.errno and error.errno != errno.EINVAL:
            raise  # the disk's fault, and not the file's
        raise Unreadable(
            f"damaged, or not the format that its name says ({type(error).__name__}); "
            "open it and save a new copy"
        ) from None
