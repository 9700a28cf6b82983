"""The `wellread` command. Each command imports what it needs when it runs, so all start quickly."""

from typing import Annotated

import typer

from wellread.cli import (
    audit,
    export,
    extract,
    generate,
    lab,
    play,
    rounds,
    rules,
    scrub,
    trace,
    workspace,
)
from wellread.cli.place import go_to_root
from wellread.errors import without_traceback

app = typer.Typer(
    help="Train a small GPT on your own documents, and see what each change to the corpus does.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they print local variables, which may hold private text
    rich_markup_mode=None,
    context_settings={"max_content_width": 110},
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("wellread"))
        raise typer.Exit


@app.callback()
def _start(
    context: typer.Context,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    go_to_root(context)


for command in (
    workspace.init,
    workspace.run,
    workspace.summary,
    audit.audit,
    extract.extract,
    scrub.scrub,
    generate.generate,
    play.play,
    lab.lab,
    workspace.upgrade,
):
    app.command()(command)
app.add_typer(rounds.app)
app.add_typer(trace.app)
app.add_typer(rules.app, name="rules")
app.add_typer(export.app, name="export")


def main() -> None:
    with without_traceback():
        app()
