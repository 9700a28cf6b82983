"""What the readers make of a file or folder, written out as plain text."""

import tempfile
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.ingest.extraction import Extraction
from wellread.corpus.ingest.listing import Listed, folder_of, list_files
from wellread.corpus.ingest.params import IngestParams
from wellread.disk import replacing
from wellread.document import SEPARATOR
from wellread.errors import UserError
from wellread.readers.record import Record, Unreadable
from wellread.workers import Progress, silently


class Extracted(NamedTuple):
    path: str
    written: bool
    notes: list[str]  # the reader's remarks, or why nothing was written


def write_texts(
    source: Path, params: IngestParams, out: Path, progress: Progress = silently
) -> list[Extracted]:
    """Write `out/<relative path>.txt` for each file that has text."""
    files = _files(source.absolute(), out.resolve())
    with tempfile.TemporaryDirectory(prefix="wellread-", ignore_cleanup_errors=True) as cache:
        extraction = Extraction(folder_of(source), params, Path(cache))
        extraction.run(files, progress)
        return [_extracted(file.path, extraction.records(file), out) for file in files]


def _files(source: Path, out: Path) -> list[Listed]:
    """Leaves out what an earlier run wrote, when `out` lies inside the source."""
    if out.exists() and not out.is_dir():
        raise UserError(f"--out {out} is a file. Name a folder.")
    if out == source.resolve():
        raise UserError(f"--out {out} is the folder being read. Name another for the text.")
    files = [listed for listed in list_files(source) if not listed.unwanted]
    if out.is_relative_to(top := source.resolve()):
        return [listed for listed in files if not (top / listed.path).is_relative_to(out)]
    return files


def _extracted(path: str, records: Iterable[Record], out: Path) -> Extracted:
    try:
        return Extracted(path, True, _write(records, out / f"{path}.txt"))
    except Unreadable as error:
        return Extracted(path, False, [str(error)])
    except OSError as error:
        return Extracted(path, False, [f"its text could not be written: {error.strerror}"])


def _write(records: Iterable[Record], out: Path) -> list[str]:
    """Write every block but page furniture, and return the readers' notes."""
    notes: list[str] = []

    def texts_of(record: Record) -> list[str]:
        notes.extend([record.note] if record.note else [])
        return [block.text for block in record.blocks if block.kind != "furniture"]

    texts = chain.from_iterable(map(texts_of, records))
    if (first := next(texts, None)) is None:
        raise Unreadable(notes[0] if notes else "it holds no text")
    with replacing(out) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(chain([first], (SEPARATOR + text for text in texts), ["\n"]))
    return notes
