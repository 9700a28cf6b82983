"""`wellread audit`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wellread.cli.as_json import AsJson, print_json
from wellread.cli.place import as_typed_or_named, revision_named
from wellread.cli.trace import Round
from wellread.errors import UserError

Target = Annotated[
    Path | None,
    Argument(
        metavar="[ARTIFACT|FILE]",
        help="An output, export or source file.",
        callback=as_typed_or_named,
    ),
]


def audit(
    target: Target = None,
    files: Annotated[bool, Option("--files", help="What became of each file.")] = False,
    round: Round = "workspace",
    tokens: Annotated[
        str | None, Option(metavar="START:STOP", help="Only these tokens of a token file.")
    ] = None,
    card: Annotated[bool, Option("--card", help="Print a data card in Markdown.")] = False,
    names: Annotated[bool, Option("--names", help="Name every file, in a card too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say what produced an output, or what became of a source file."""
    from wellread.provenance import audit as auditing
    from wellread.provenance.artifacts import ArtifactAudit
    from wellread.provenance.files import audit_files
    from wellread.provenance.runs import Run
    from wellread.views import audit as view
    from wellread.views.card import card as card_of

    if files == bool(target):
        raise UserError("Give either a path, as in `wellread audit models/seed-1`, or --files.")
    if card and (as_json or files):
        raise UserError("--card is Markdown about one output. Leave out --json and --files.")
    run = Run.of(revision_named(round))
    if not target:
        rows = list(audit_files(run))
        print_json(rows) if as_json else view.print_files(rows, every_file=names)
        return
    run, found = auditing.audit(run, target, _range(tokens) if tokens else None)
    if as_json:
        print_json(found)
    elif not isinstance(found, ArtifactAudit):
        if card:
            raise UserError(f"{target} is a source file. --card describes an output or an export.")
        view.print_dossier(found)
    elif card:
        print(card_of(run, found, names=names), end="")
    else:
        view.print_artifact(found, every_file=names)


def _range(tokens: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,15})[:-](\d{1,15})", tokens)):
        raise UserError("--tokens: give the first token and the one after the last, as in 0:500.")
    return int(found[1]), int(found[2])
