"""Files are parsed side by side, each within limits, on this machine or on a cluster."""

import errno
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from queue import LifoQueue
from typing import NamedTuple

from wellread.corpus.ingest.listing import Listed
from wellread.corpus.ingest.params import IngestParams
from wellread.corpus.ingest.results import write_reason, write_records
from wellread.corpus.ingest.sandbox import Crashed, Sandbox, TooLarge, TooSlow
from wellread.disk import add_checksum, file_hash, is_intact
from wellread.errors import UserError
from wellread.readers import formats
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.workers import Stage, cores, scratch_folder

# Added to `ingest.timeout`, so that a long book is not taken for a parser that hangs.
SECONDS_PER_MEGABYTE = 5
MAX_MEMORY_BYTES = 4 * 10**9

# Handing a small file to a process costs as much as parsing it, so they go in batches.
# A batch that fails or takes long is done again file by file.
BATCH_BYTES, BATCH_SECONDS = 250_000, 5
TASK_BYTES = 8_000_000  # for a cluster's worker, which starts a process for each task
BYTES_PER_FILE = 4000  # what opening a file counts as


class Job(NamedTuple):
    file: Path
    listed: Listed
    result: Path
    late_result: Path  # where it is noted that time ran out
    size: int = 0


# A crash leaves no result: it may say more about the machine than the file, and is quick to repeat.
Parsed = tuple[Listed, Path | None]


def parse_all(jobs: Sequence[Job], params: IngestParams) -> Iterator[Parsed]:
    """Each file and its result, in any order. The largest start first, so that none ends alone."""
    jobs = sorted(map(_sized, jobs), key=lambda job: -job.size)
    with scratch_folder() as scratch:
        if Stage.cluster:
            tasks = [(scratch / str(n), task) for n, task in enumerate(_groups(jobs, TASK_BYTES))]
            yield from chain.from_iterable(Stage.cluster(partial(_task, params), tasks))
        else:
            yield from _side_by_side(jobs, params, scratch, cores())


def _task(params: IngestParams, task: tuple[Path, list[Job]]) -> list[Parsed]:
    scratch, jobs = task
    return list(_side_by_side(jobs, params, scratch, 1))


def _sized(job: Job) -> Job:
    with _source_file(job):
        return job._replace(size=job.file.stat().st_size)


def _groups(jobs: Iterable[Job], most: int) -> list[list[Job]]:
    groups: list[list[Job]] = []
    room = 0
    for job in jobs:
        if (room := room - job.size - BYTES_PER_FILE) < 0:
            groups.append([])
            room = most - job.size - BYTES_PER_FILE
        groups[-1].append(job)
    return groups


def _side_by_side(
    jobs: Sequence[Job], params: IngestParams, scratch: Path, count: int
) -> Iterator[Parsed]:
    """A sandbox starts its process only if it is needed."""
    sandboxes = [Sandbox(scratch / str(number)) for number in range(count)]
    idle: LifoQueue[Sandbox] = LifoQueue()
    for sandbox in sandboxes:
        idle.put(sandbox)

    def in_a_sandbox(batch: list[Job]) -> list[Parsed]:
        sandbox = idle.get()
        try:
            return _attempt_batch(batch, params, sandbox)
        finally:
            idle.put(sandbox)

    slow = [[job] for job in jobs if _is_converted(job)]
    batches = slow + _groups((job for job in jobs if not _is_converted(job)), BATCH_BYTES)
    threads = ThreadPoolExecutor(count)
    try:
        for future in as_completed([threads.submit(in_a_sandbox, batch) for batch in batches]):
            yield from future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for sandbox in sandboxes:
            sandbox.retire()
        threads.shutdown()
        for sandbox in sandboxes:
            sandbox.close()


def _is_converted(job: Job) -> bool:
    return str(job.listed.reader).startswith("converted")


def _attempt_batch(batch: list[Job], params: IngestParams, sandbox: Sandbox) -> list[Parsed]:
    if len(batch) > 1:
        with suppress(Crashed, TooLarge, TooSlow):
            seconds = min(BATCH_SECONDS, params.timeout)
            sandbox.run(partial(_parse, batch, params.reading), seconds, MAX_MEMORY_BYTES)
            return [(job.listed, job.result) for job in batch]
    return [
        (job.listed, job.result if is_intact(job.result) else _attempt(job, params, sandbox))
        for job in batch
    ]


def _attempt(job: Job, params: IngestParams, sandbox: Sandbox) -> Path | None:
    seconds = params.timeout + SECONDS_PER_MEGABYTE * job.size / 1e6
    parse = partial(sandbox.run, partial(_parse, [job], params.reading), seconds, MAX_MEMORY_BYTES)
    try:
        with suppress(Crashed):  # anything may kill a process once, and the file would be lost
            parse()
            return job.result
        parse()
    except Crashed:
        _check_unchanged(job)
        return None
    except TooLarge:
        write_reason(job.result, f"it needs over {MAX_MEMORY_BYTES / 1e9:g} GB of memory; split it")
        return _finished(job, job.result)
    except TooSlow:
        reason = f"still not read after {seconds:.0f} s; split it or raise ingest.timeout"
        write_reason(job.late_result, reason)
        return _finished(job, job.late_result)
    return job.result


def _parse(jobs: Sequence[Job], params: ReadParams) -> None:
    for job in jobs:
        write_records(job.result, _read(job, params))
        _finished(job, job.result)


def _finished(job: Job, result: Path) -> Path:
    _check_unchanged(job)
    add_checksum(result)
    return result


def _read(job: Job, params: ReadParams) -> Iterator[Record]:
    if _is_converted(job):
        _check_converter(job)
    try:
        yield from formats.read(job.file, job.listed.reader or "", params)
    except (Unreadable, ImportError, MemoryError):
        raise
    except Exception as error:  # parsers raise anything, and their messages may quote the text
        if isinstance(error, OSError) and error.errno and error.errno != errno.EINVAL:
            _check_unchanged(job)
            raise  # the disk's fault, and not the file's
        raise Unreadable(
            f"damaged, or not the format that its name says ({type(error).__name__}); "
            "open it and save a new copy"
        ) from None


def _check_converter(job: Job) -> None:
    """A worker may lack the LibreOffice that scan found, which must not count against the file."""
    try:
        formats.reader_for(job.file)
    except Unreadable as error:
        raise UserError(f"{job.file}: {error}.") from None


def _check_unchanged(job: Job) -> None:
    """Whatever came of another content must not be kept under this one's hash."""
    with _source_file(job):
        if file_hash(job.file) != job.listed.sha256:
            raise UserError(f"{job.file} changed while it was being read. Run the command again.")


@contextmanager
def _source_file(job: Job) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"{job.file} was listed, and cannot be read now ({error.strerror}). "
            "Check that its drive is there, and run the command again."
        ) from None
