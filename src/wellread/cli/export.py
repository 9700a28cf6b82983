"""`wellread export`."""

import typer

app = typer.Typer(help="Write the model for other tools.", no_args_is_help=True)
