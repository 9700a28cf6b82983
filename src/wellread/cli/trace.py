"""`wellread trace`."""

import typer

app = typer.Typer()
