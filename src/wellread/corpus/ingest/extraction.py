"""What each file gives is kept, so that it is parsed only once."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from wellread.corpus.ingest.listing import Listed
from wellread.corpus.ingest.params import IngestParams
from wellread.corpus.ingest.parsing import Job, parse_all
from wellread.corpus.ingest.results import read_records
from wellread.disk import is_intact, remove, short_hash
from wellread.readers.record import Record, Unreadable
from wellread.workers import Progress, silently


class Extraction:
    """The records of a folder's files. Results are named by content, reader, params and code."""

    def __init__(
        self, folder: Path, params: IngestParams, cache: Path, code: object = None
    ) -> None:
        self._folder, self._params, self._cache = folder, params, cache
        self._settings, self._code = params.reading.model_dump_json(), short_hash(code)
        self._results: dict[tuple[str | None, str | None], Path | None] = {}

    def run(self, files: Sequence[Listed], progress: Progress = silently) -> int:
        """Parse the files that have no sound result yet, and return how many those were."""
        present, jobs = self._present(), []
        for key, listed in {(f.sha256, f.reader): f for f in files if f.reader}.items():
            paths = self._path(listed), self._path(listed, self._params.timeout)
            sound = (path for path in paths if path.name in present and is_intact(path))
            self._results[key] = next(sound, None)
            if not self._results[key]:
                jobs.append(Job(self._folder / listed.path, listed, *paths))
        for done, (listed, result) in enumerate(parse_all(jobs, self._params), 1):
            self._results[listed.sha256, listed.reader] = result
            progress(done, len(jobs), "")
        return len(jobs)

    def records(self, listed: Listed) -> Iterator[Record]:
        """A file's records. Raises `Unreadable`, before giving any, for a file that has none."""
        if listed.reason:
            raise Unreadable(listed.reason)
        if not (result := self._results[listed.sha256, listed.reader]):
            raise Unreadable("it crashed its parser; open it and save a new copy")
        yield from read_records(result)

    def _present(self) -> set[str]:
        """The results' names. What older code left is deleted."""
        self._cache.mkdir(parents=True, exist_ok=True)
        names = set(os.listdir(self._cache))  # noqa: PTH208 (ten times as fast)
        for name in names:
            if not name.endswith(f"-{self._code}"):
                remove(self._cache / name)
        return names

    def _path(self, listed: Listed, timeout: float | None = None) -> Path:
        """A time-out is kept under its limit, so that a new limit tries only those files again."""
        how = _short_hash(listed.reader, self._settings, timeout)
        return self._cache / f"{listed.sha256}-{how}-{self._code}"


_short_hash = cache(short_hash)
