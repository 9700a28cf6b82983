"""`wellread extract`: what the readers make of a file or folder."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from wellread.errors import UserError, plain

if TYPE_CHECKING:
    from wellread.corpus.ingest.params import IngestParams


def extract(
    path: Annotated[Path, Argument(help="A file or a folder.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Where to write.")] = None,
    show: Annotated[
        int | None, Option(metavar="PAGE", help="Draw a PDF page's blocks in reading order.")
    ] = None,
) -> None:
    """Write each file's text, before any rule or scrubbing, to DIR/<relative path>.txt."""
    from wellread.corpus.ingest.params import IngestParams
    from wellread.pipeline.layout import in_workspace
    from wellread.pipeline.params import load_params

    path, out = path.expanduser(), out and out.expanduser()  # no shell on Windows does this
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    params = load_params().ingest if in_workspace() else IngestParams()
    if show is not None:
        _draw(path, show, params, out or Path())
    elif out:
        _write_texts(path, params, out)
    else:
        raise UserError("Say where to write the text with --out DIR, or draw a page with --show.")


def _draw(path: Path, page: int, params: "IngestParams", out: Path) -> None:
    from wellread.readers.record import Unreadable
    from wellread.views.page import draw_page

    if path.suffix.lower() != ".pdf" or path.is_dir():
        raise UserError(f"--show draws a page of one PDF file, and {path} is not one.")
    out.mkdir(parents=True, exist_ok=True)
    picture = out / f"{path.name}.page-{page}.png"
    try:
        draw_page(path, page, params.reading, picture)
    except Unreadable as error:
        raise UserError(f"{path}: {error}") from None
    print(plain(f"Wrote {picture}"))


def _write_texts(path: Path, params: "IngestParams", out: Path) -> None:
    from wellread.corpus.ingest.texts import write_texts
    from wellread.views.progress import progress

    with progress("Reading") as update:
        files = write_texts(path, params, out, update)
    for file in files:
        for note in file.notes:
            print(plain(f"{file.path}: {note if file.written else f'skipped: {note}'}"))
    written = sum(file.written for file in files)
    print(plain(f"Wrote {written:,} of {len(files):,} files to {out}"))
    if not written:
        raise Exit(1)
