"""One source's files become documents, and a list of what each file gave."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from wellread.corpus.ingest.extraction import Extraction
from wellread.corpus.ingest.filelist import Origin, write_origins
from wellread.corpus.ingest.listing import Listed
from wellread.corpus.ingest.params import IngestParams, Period
from wellread.corpus.shards import write_documents
from wellread.document import Block, Document
from wellread.readers.record import Record, Unreadable

# Rules, the holdout and dedup all work block by block, so a file with no paragraphs is given some:
# cut at a line's end if there is one, else a sentence's, else a word's.
LONGEST_BLOCK = 20_000
PART = re.compile(r".{1,4000}\Z|.{1000,4000}(?:\n|[.!?]\s|。)|.{1,4000}\s|.{1,4000}", re.DOTALL)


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
    origins: list[Origin] = []

    def documents() -> Iterator[Document]:
        seen = set()
        for listed in sorted(files, key=lambda listed: listed.sha256 or ""):
            for origin, document in _of_file(source, listed, extraction, params, period):
                origins.append(origin)
                if document and document.id not in seen:
                    seen.add(document.id)
                    yield document

    write_documents(shards, documents())
    write_origins(file_list, origins)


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
            document = _document(source, record.blocks, params)
            found = Origin(
                path, listed.sha256, record.name, document.id, document.size, record.note
            )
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


def _document(source: str, blocks: Iterable[Block], params: IngestParams) -> Document:
    parts = blocks if params.text.verbatim else _bounded(blocks)
    numbered = tuple(Block(*block[:3], number) for number, block in enumerate(parts))
    document = Document("", source, numbered)
    return document._replace(id=hashlib.sha256(document.text.encode()).hexdigest()[:16])


def _bounded(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if len(block.text) <= LONGEST_BLOCK:
            yield block
        else:
            parts = filter(None, map(str.strip, PART.findall(block.text)))
            yield from (block._replace(text=part) for part in parts)
