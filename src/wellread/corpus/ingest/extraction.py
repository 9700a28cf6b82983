"""Files are parsed side by side, each within limits, and what they give is kept per file."""

import datetime
import errno
import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from queue import LifoQueue

from wellread.corpus.ingest.listing import Listed
from wellread.corpus.ingest.params import IngestParams
from wellread.corpus.ingest.sandbox import Crashed, Sandbox, TooLarge, TooSlow
from wellread.disk import file_hash, remove, replacing, short_hash, write_json
from wellread.document import Block
from wellread.errors import UserError
from wellread.readers import formats
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.workers import Progress, cores, silently

# Added to `ingest.timeout`, so that a long book is not taken for a parser that hangs.
SECONDS_PER_MEGABYTE = 5
MAX_MEMORY_BYTES = 4 * 10**9


class Extraction:
    """The records of a folder's files. Results are named by content, reader, params and code.

    A result holds a line of JSON for each record, or one with the reason that there are none.
    """

    def __init__(
        self, folder: Path, params: IngestParams, cache: Path, code: object = None
    ) -> None:
        self._folder, self._params, self._cache = folder, params, cache
        self._reading, self._code = params.reading, short_hash(code)
        self._settings = self._reading.model_dump_json()
        # Not stored: a crash may say more about the machine than the file, and is quick to repeat.
        self._crashed: set[Path] = set()

    def run(self, files: Sequence[Listed], progress: Progress = silently) -> int:
        """Parse the files that have no result yet, and return how many those were."""
        for left in self._cache.glob("*"):
            if not left.name.endswith(f"-{self._code}.jsonl"):  # by older code, or a killed run
                remove(left)
        results = {self._result(listed): listed for listed in files if listed.reader}
        wanted = [listed for result, listed in results.items() if not result.exists()]
        for done, _ in enumerate(self._side_by_side(wanted), 1):
            progress(done, len(wanted), "")
        return len(wanted)

    def records(self, listed: Listed) -> Iterator[Record]:
        """A file's records. Raises `Unreadable`, before giving any, for a file that has none."""
        if listed.reason:
            raise Unreadable(listed.reason)
        if (result := self._result(listed)) in self._crashed:
            raise Unreadable("it crashed its parser; open it and save a new copy")
        with result.open("rb") as lines:
            for row in map(json.loads, lines):
                if isinstance(row, str):
                    raise Unreadable(row)
                blocks, name, date, note = row
                date = date and datetime.date.fromisoformat(date)
                yield Record([Block(*block) for block in blocks], name, date, note)

    def _result(self, listed: Listed) -> Path:
        timed_out = self._path(listed, self._params.timeout)
        return timed_out if timed_out.exists() else self._path(listed)

    def _path(self, listed: Listed, timeout: float | None = None) -> Path:
        """A time-out is kept under its limit, so that a new limit tries only those files again."""
        how = short_hash(listed.reader, self._settings, timeout)
        return self._cache / f"{listed.sha256}-{how}-{self._code}.jsonl"

    def _side_by_side(self, files: Sequence[Listed]) -> Iterator[None]:
        """Yields as each file is done. A sandbox starts its process only if it is needed."""
        sandboxes = [Sandbox(self._cache / f"scratch{number}") for number in range(cores())]
        idle: LifoQueue[Sandbox] = LifoQueue()
        for sandbox in sandboxes:
            idle.put(sandbox)

        def in_a_sandbox(listed: Listed) -> None:
            sandbox = idle.get()
            try:
                self._attempt(listed, sandbox)
            finally:
                idle.put(sandbox)

        threads = ThreadPoolExecutor(len(sandboxes))
        try:
            for future in as_completed([threads.submit(in_a_sandbox, file) for file in files]):
                yield future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for sandbox in sandboxes:
                sandbox.kill()
            threads.shutdown()
            for sandbox in sandboxes:
                sandbox.close()

    def _attempt(self, listed: Listed, sandbox: Sandbox) -> None:
        file, result = self._folder / listed.path, self._path(listed)
        seconds = self._params.timeout + SECONDS_PER_MEGABYTE * file.stat().st_size / 1e6
        try:
            work = partial(_parse, file, listed, self._reading, result)
            sandbox.run(work, seconds, MAX_MEMORY_BYTES)
        except Crashed:
            self._crashed.add(result)
        except TooLarge:
            write_json(result, f"it needs over {MAX_MEMORY_BYTES / 1e9:g} GB of memory; split it")
        except TooSlow:
            reason = f"still not read after {seconds:.0f} s; split it or raise ingest.timeout"
            write_json(self._path(listed, self._params.timeout), reason)


def _parse(file: Path, listed: Listed, params: ReadParams, result: Path) -> None:
    with replacing(result) as scratch:
        try:
            with scratch.open("w", encoding="ascii") as out:
                for record in _read(file, listed.reader or "", params):
                    out.write(json.dumps(record, default=str) + "\n")
        except Unreadable as error:
            scratch.write_text(json.dumps(str(error)), encoding="ascii")
        if file_hash(file) != listed.sha256:
            raise UserError(f"{file} changed while it was being read. Run the command again.")


def _read(file: Path, reader: str, params: ReadParams) -> Iterator[Record]:
    try:
        yield from formats.read(file, reader, params)
    except (Unreadable, ImportError, MemoryError):
        raise
    except Exception as error:  # parsers raise anything, and their messages may quote the text
        if isinstance(error, OSError) and error.errno and error.errno != errno.EINVAL:
            raise  # the disk's fault, and not the file's
        raise Unreadable(
            f"damaged, or not the format that its name says ({type(error).__name__}); "
            "open it and save a new copy"
        ) from None
