"""One source's files become documents, and a list of what each file gave."""

import hashlib
import pickle
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain, groupby
from pathlib import Path
from typing import BinaryIO

from wellread.corpus.ingest.extraction import Extraction
from wellread.corpus.ingest.filelist import Origin, write_origins
from wellread.corpus.ingest.listing import Listed
from wellread.corpus.ingest.params import IngestParams, Period
from wellread.corpus.shards import write_documents
from wellread.document import SEPARATOR, Block, Document
from wellread.readers.record import Record, Unreadable
from wellread.workers import scratch_folder

# Rules, the holdout and dedup all work block by block, so a file with no paragraphs is given some:
# cut at a line's end if there is one, else a sentence's, else a word's.
LONGEST_BLOCK = 20_000
PART = re.compile(r".{1,4000}\Z|.{1000,4000}(?:\n|[.!?]\s|。)|.{1,4000}\s|.{1,4000}", re.DOTALL)

# A document is never split over shards, and each later stage holds a shard in memory.
LONGEST_DOCUMENT = 16_000_000


def ingest(
    source: str,
    files: Sequence[Listed],
    extraction: Extraction,
    params: IngestParams,
    period: Period,
    shards: Path,
    file_list: Path,
) -> None:
    """Documents are in the order of their files' hashes, so renaming a file changes no shard."""
    in_order = sorted(files, key=lambda listed: listed.sha256 or "")
    found = (_of_file(source, listed, extraction, params, period) for listed in in_order)
    # The rows wait on disk, since a source of short posts may have millions.
    with scratch_folder() as folder, (folder / "origins").open("w+b") as waiting:
        write_documents(shards, _distinct(chain.from_iterable(found), waiting))
        write_origins(file_list, _reread(waiting))


def _distinct(
    found: Iterable[tuple[Origin, Document | None]], origins: BinaryIO
) -> Iterator[Document]:
    seen = set()
    for origin, document in found:
        pickle.dump(tuple(origin), origins)
        if document and document.id not in seen:
            seen.add(document.id)
            yield document


def _reread(origins: BinaryIO) -> Iterator[Origin]:
    origins.seek(0)
    with suppress(EOFError):
        while True:
            yield Origin(*pickle.load(origins))


def _of_file(
    source: str, listed: Listed, extraction: Extraction, params: IngestParams, period: Period
) -> Iterator[tuple[Origin, Document | None]]:
    # A name that is not valid Unicode cannot be stored as it is.
    path = listed.path.encode(errors="backslashreplace").decode()
    origin = Origin(path, listed.sha256, unwanted=listed.unwanted)
    record = None
    try:
        for record in extraction.records(listed):
            if reason := _reason_to_skip(record, params, period):
                yield origin._replace(record=record.name, reason=reason), None
                continue
            for name, document in _documents(source, record, params):
                found = Origin(path, listed.sha256, name, document.id, document.size, record.note)
                yield found, document
        if record is None:
            raise Unreadable("it holds no text")
    except Unreadable as error:
        yield origin._replace(reason=str(error)), None


def _reason_to_skip(record: Record, params: IngestParams, period: Period) -> str:
    characters = sum(len(block.text) for block in record.blocks if block.kind != "furniture")
    if not characters:
        return record.note or "it holds no text"
    if not period.covers(record.date):
        return "dated outside `since` and `until`"
    if not record.name and characters < params.min_chars:
        short = f"shorter than ingest.min_chars ({params.min_chars} characters)"
        return "; ".join(filter(None, (short, record.note)))
    return ""


def _documents(source: str, record: Record, params: IngestParams) -> Iterator[tuple[str, Document]]:
    """A record's document and its name or, for a very long record, each part's."""
    blocks = record.blocks
    if not params.text.verbatim and any(len(block.text) > LONGEST_BLOCK for block in blocks):
        blocks = _numbered(_bounded(blocks))
    if sum(len(block.text) for block in blocks) <= LONGEST_DOCUMENT:
        yield record.name, _document(source, blocks)
        return
    starts = accumulate((len(block.text) for block in blocks), initial=0)
    parts = groupby(blocks, lambda _: next(starts) // LONGEST_DOCUMENT)
    for number, (_, part) in enumerate(parts, 1):
        yield f"{record.name} part {number}".lstrip(), _document(source, _numbered(part))


def _document(source: str, blocks: Sequence[Block]) -> Document:
    text = SEPARATOR.join([block.text for block in blocks])
    return Document(hashlib.sha256(text.encode()).hexdigest()[:16], source, tuple(blocks))


def _numbered(blocks: Iterable[Block]) -> list[Block]:
    return [Block(*block[:3], number) for number, block in enumerate(blocks)]


def _bounded(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if len(block.text) <= LONGEST_BLOCK:
            yield block
        else:
            parts = filter(None, map(str.strip, PART.findall(block.text)))
            yield from (block._replace(text=part) for part in parts)
