"""`wellread round`, `rounds`, `compare` and `ablate`."""

import typer

app = typer.Typer()
