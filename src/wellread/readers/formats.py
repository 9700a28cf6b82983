"""Which reader a file gets, and the one way to run it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath

from wellread.readers import limits
from wellread.readers.normalise import normalise
from wellread.readers.office import libreoffice
from wellread.readers.params import ReadParams
from wellread.readers.record import Record, Unreadable
from wellread.readers.records import exports

Reader = Callable[[Path, ReadParams], Iterator[Record]]

SUFFIXES = {
    "pdf": ".pdf",
    "word": ".docx .docm .dotx .dotm",
    "slides": ".pptx .pptm .ppsx .ppsm .potx .potm",
    "converted-document": ".doc .dot .rtf .odt .ott",
    "converted-slides": ".ppt .pps .odp .otp",
    "text": ".txt .text .rst .txt.gz",
    "wikitext": ".raw .tokens",
    "markdown": ".md .markdown .mdown .rmd .qmd",
    "html": ".html .htm .xhtml",
    "webarchive": ".mht .mhtml",
    "notebook": ".ipynb",
    "latex": ".tex",
    "epub": ".epub",
    "subtitles": ".srt .vtt .sbv",
    "json": ".jsonl .ndjson .json .jsonl.gz .ndjson.gz .json.gz",
    "delimited": ".csv .tsv .csv.gz .tsv.gz",
    "parquet": ".parquet",
    "export": ".zip",
}
READERS = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes.split()}

_NEXT_STEPS = {
    ".xlsx .xlsm .xls .ods .numbers": "if a column holds text, save the sheet as .csv",
    ".pages .key": "export it as .docx or .pptx",
    ".gdoc .gslides .gsheet": "it is only a link, so download the document from Google Drive",
    ".icloud": "it is only a placeholder, so download the file from iCloud",
    ".one .onepkg": "export the pages from OneNote as .docx",
}


def reader_for(path: Path) -> str:
    """The name of the reader for a file, from names alone. Raises `Unreadable` if it has none."""
    path = path.absolute()
    if reader := exports.own_writing(path):
        return reader
    exports.refuse_private(path)
    if not (reader := READERS.get(suffix := suffix_of(path.name))):
        steps = (step for suffixes, step in _NEXT_STEPS.items() if suffix in suffixes.split())
        step = next(steps, "if it holds text, save it as .txt or .docx")
        raise Unreadable(f"this kind of file is not read; {step}")
    if reader.startswith("converted"):
        libreoffice.program()
    return reader


def suffix_of(name: str) -> str:
    """In lower case. A gzipped file's includes that of what it holds."""
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix + ".gz" if path.suffix == ".gz" else path.suffix


def read(path: Path, reader: str, params: ReadParams) -> Iterator[Record]:
    """A file's records, with their text normalised."""
    verbatim = reader == "text" and params.text.verbatim
    try:
        for record in _load(reader)(path, params):
            yield record if verbatim else record._replace(blocks=normalise(record.blocks))
    except RecursionError as error:
        raise limits.too_deep() from error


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
        case "markdown":
            from wellread.readers.text.markdown import read
        case "html":
            from wellread.readers.text.html import read
        case "webarchive":
            from wellread.readers.text.webarchive import read
        case "notebook":
            from wellread.readers.text.notebook import read
        case "latex":
            from wellread.readers.text.latex import read
        case "epub":
            from wellread.readers.text.epub import read
        case "subtitles":
            from wellread.readers.text.subtitles import read
        case "json":
            from wellread.readers.records.jsonl import read
        case "delimited":
            from wellread.readers.records.delimited import read
        case "parquet":
            from wellread.readers.records.parquet import read
        case "export":
            from wellread.readers.records.social import read_zip as read
        case "converted-document":
            return libreoffice.read_document
        case "converted-slides":
            return libreoffice.read_slides
        case _:
            from wellread.readers.records.social import read_file

            return partial(read_file, reader)
    return read
