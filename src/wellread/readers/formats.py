"""Which reader a file gets, and the one way to run it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from wellread.readers.normalise import normalise
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable

Reader = Callable[[Path, ReadParams], Iterator[Record]]

SUFFIXES = {
    "pdf": ".pdf",
    "word": ".docx .docm .dotx .dotm",
    "slides": ".pptx .pptm .ppsx .ppsm .potx",
    "text": ".txt .text .txt.gz",
    "wikitext": ".raw .tokens",
}
_READERS = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes.split()}


def reader_for(path: Path) -> str:
    """The name of the reader for a file, from names alone. Raises `Unreadable` if it has none."""
    suffix = path.suffix.lower()
    if suffix == ".gz":
        suffix = Path(path.stem).suffix.lower() + suffix
    if suffix not in _READERS:
        raise Unreadable(
            "this kind of file is not read; if it holds text, save it as .txt or .docx"
        )
    return _READERS[suffix]


def read(path: Path, reader: str, params: ReadParams) -> Iterator[Record]:
    """A file's records, with their text normalised."""
    verbatim = reader == "text" and params.text.verbatim
    for record in _load(reader)(path, params):
        yield record if verbatim else record._replace(blocks=normalise(record.blocks))


def _load(reader: str) -> Reader:
    """Import on first use, in plain statements that the stage fingerprints can follow."""
    match reader:
        case "pdf":
            from wellread.readers.pdf.reader import read
        case "word":
            from wellread.readers.office.word import read
        case "slides":
            from wellread.readers.office.slides import read
        case "text":
            from wellread.readers.text.plain import read
        case "wikitext":
            from wellread.readers.text.wikitext import read
        case _:
            raise ValueError(f"no reader is named {reader!r}")
    return read
