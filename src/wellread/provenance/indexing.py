"""Building one part of the index. Parts are of one size, so time is linear and memory level."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import pyarrow as pa
from pydivsufsort import divsufsort

from wellread.corpus.clean.bibliography import CLEAR_AUTHOR, DATE, NUMBER
from wellread.corpus.shards import read_shard
from wellread.disk import replacing, write_json
from wellread.document import Block
from wellread.provenance.citations import Cited, cited_in, listed_authors
from wellread.provenance.words import WORD, spaced

AUTHORS_WITHIN = 2000  # characters of an entry: some papers have a hundred authors
END_OF_DOCUMENT = b"\xff "  # UTF-8 never has this byte, so no query can match across it


def build(job: tuple[Path, Sequence[Path]]) -> Path:
    folder, shards = job
    parts, rows = [], []
    for document in (document for shard in shards for document in read_shard(shard)):
        parts += [spaced(WORD.findall(block.text)) for block in document.blocks]
        parts[-1] += END_OF_DOCUMENT
        rows += [(document.source, document.id, *block) for block in document.blocks]
    starts = [0, *accumulate(map(len, parts))]
    text = np.frombuffer(bytearray(b"".join(parts) or END_OF_DOCUMENT), np.uint8)
    suffixes = divsufsort(text)
    names = ("source", "id", *Block._fields)
    blocks = pa.table({name: [row[n] for row in rows] for n, name in enumerate(names)})
    with replacing(folder) as scratch:
        write_json(scratch / "works", _works([row[2] for row in rows], starts))
        text.tofile(scratch / "text")
        suffixes[np.roll(text == ord(" "), 1)[suffixes]].tofile(scratch / "suffixes")  # at words
        np.array(starts, np.int32).tofile(scratch / "starts")
        with pa.ipc.new_file(str(scratch / "blocks"), blocks.schema) as writer:
            writer.write(blocks)
    return folder


def _works(texts: list[str], starts: list[int]) -> list[tuple[object, ...]]:
    """Each work that is cited or listed: its authors, year, wording and first position."""
    works: dict[tuple[tuple[str, ...], str], tuple[str, int]] = {}
    for text, start in zip(texts, starts, strict=False):
        for cited in (*cited_in(text), *_entries(text)):
            works.setdefault((cited.names, cited.year), (cited.text, start))
    return [(*work, *seen) for work, seen in works.items()]


def _entries(text: str) -> Iterator[Cited]:
    """The entries of a reference list."""
    for line in text.split("\n"):
        start = number.end() if (number := NUMBER.match(line)) else 0
        if CLEAR_AUTHOR.match(line, start) and (date := DATE.search(line, start, AUTHORS_WITHIN)):
            yield from listed_authors(line[start : date.start()], date[0])
