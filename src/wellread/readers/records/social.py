"""Facebook and LinkedIn exports, read alike whether or not they were unzipped."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath

from wellread.readers import limits
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.records import delimited, facebook, linkedin
from wellread.readers.records.exports import own_writing
from wellread.readers.text import html
from wellread.readers.unpack import open_archive, read_bytes

_PARSERS: dict[str, Callable[[bytes], Iterator[Record]]] = {
    "facebook-json": facebook.json_posts,
    "facebook-html": facebook.html_posts,
    "linkedin-shares": linkedin.shares,
    "linkedin-article": linkedin.article,
}


def read_zip(path: Path, params: ReadParams) -> Iterator[Record]:
    with open_archive(path, limits.MAX_UNPACKED) as archive:
        kinds = {
            name: own_writing(PurePosixPath(name.replace("\\", "/"))) for name in archive.names
        }
        own = [(name, kind) for name, kind in kinds.items() if kind]
        if not own:
            raise Unreadable(
                "it is a ZIP with no Facebook or LinkedIn posts; if it holds documents, unzip it"
            )
        own.sort(key=lambda member: _in_counting_order(member[0]))
        yield from _numbered(r for name, kind in own for r in _member(archive.read(name), kind))


def read_file(kind: str, path: Path, params: ReadParams) -> Iterator[Record]:
    data = read_bytes(path)
    if kind == "linkedin-article" and not linkedin.is_article(data):
        return html.read(path, params)  # anyone may have a folder of articles
    if kind == "linkedin-shares" and not linkedin.is_shares(data):
        return delimited.read(path, params)  # or call a table Shares.csv
    return _numbered(_PARSERS[kind](data))


def _member(data: bytes, kind: str) -> Iterator[Record]:
    try:
        yield from _PARSERS[kind](data)
    except Unreadable as error:
        yield Record([], note=f"one file of posts was left out: {error}")


def _numbered(records: Iterable[Record]) -> Iterator[Record]:
    count = 0
    for record in records:
        count += bool(record.blocks)
        yield record._replace(name=f"post {count}") if record.blocks else record


def _in_counting_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)
