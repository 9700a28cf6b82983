"""`wellread trace`."""

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from wellread.cli.as_json import AsJson, print_json
from wellread.cli.place import revision_named
from wellread.errors import UserError

if TYPE_CHECKING:
    from wellread.provenance.explain import Explanation

app = Typer()

Round = Annotated[str, Option(metavar="NAME", help="A tag or commit to look at.")]


@app.command(context_settings={"ignore_unknown_options": True})  # a pasted line may start with -
def trace(
    words: Annotated[list[str], Argument(metavar="TEXT", help="Or - for standard input.")],
    round: Round = "workspace",
    min_words: Annotated[
        int | None, Option(min=1, help="The shortest passage to show.", show_default="5")
    ] = None,
    top: Annotated[int, Option(min=1, help="How many passages to list. JSON has all.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Show where a text's passages and citations are in the training text."""
    from wellread.views.trace import print_trace

    text = _standard_input() if words == ["-"] else " ".join(words)
    if not text.strip():
        raise UserError("There is nothing to trace. Give some text in quotes.")
    (found,) = explanations([text], round, min_words)
    print_json(found) if as_json else print_trace(found, top)


def explanations(
    texts: Sequence[str], round: str = "workspace", fewest_words: int | None = None
) -> Iterator["Explanation"]:
    from wellread.provenance.explain import Explainer
    from wellread.provenance.remedies import with_rules

    revision = revision_named(round)
    explainer = Explainer(revision)
    for text in texts:
        yield with_rules(explainer.explain(text, fewest_words), explainer.tracer, revision)


def _standard_input() -> str:
    from wellread.provenance.explain import MOST_CHARACTERS
    from wellread.readers.record import Unreadable
    from wellread.readers.unpack import decode

    try:
        return decode(sys.stdin.buffer.read(4 * MOST_CHARACTERS + 8))
    except Unreadable as error:
        raise UserError(f"Cannot trace the standard input: {error}.") from None
