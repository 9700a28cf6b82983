"""`wellread scrub`: the pipeline's scrubber as a filter."""

import codecs
import io
import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from wellread.pipeline.layout import in_workspace

if TYPE_CHECKING:
    from wellread.corpus.scrub.params import ScrubParams

PIECE = 2**16


def scrub(
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help="Scrub the text field of each JSON line.")
    ] = False,
) -> None:
    """Copy standard input to standard output, with placeholders for personal data."""
    from wellread.corpus.scrub.scrubber import Scrubber
    from wellread.corpus.scrub.stream import scrub_pieces, scrub_records

    scrubber = Scrubber(_params())
    source = io.BufferedReader(sys.stdin.buffer, PIECE)  # type: ignore[type-var]
    encoding = json.detect_encoding(source.peek(4)[:4])
    text = io.TextIOWrapper(source, encoding, "surrogateescape", newline="\n")
    if jsonl:
        scrubbed = scrub_records(scrubber, text)
    else:
        scrubbed = scrub_pieces(scrubber, iter(lambda: text.read(PIECE), ""))
    sys.stdout.buffer.writelines(codecs.iterencode(scrubbed, encoding, "surrogateescape"))


def _params() -> "ScrubParams":
    from wellread.corpus.scrub.params import ScrubParams

    if not in_workspace():
        return ScrubParams()
    from wellread.pipeline.params import load_params

    return load_params().scrub
