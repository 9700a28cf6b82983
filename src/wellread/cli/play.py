"""`wellread play`."""

import secrets
import sys
from typing import Annotated

from typer import Argument, Option

from wellread.cli.generate import trained
from wellread.cli.trace import explanations
from wellread.errors import UserError


def play(
    prompt: Annotated[str | None, Argument(metavar="[PROMPT]", help="Text to continue.")] = None,
    seed: Annotated[int | None, Option(help="Repeats a draw.", show_default="random")] = None,
    model: Annotated[int | None, Option(help="Which seed's model.", show_default="first")] = None,
) -> None:
    """Watch the model write, and turn its dials as it goes."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UserError("`play` needs a terminal. In a pipe or notebook, use `wellread generate`.")
    from wellread.pipeline.params import load_params, overridden
    from wellread.views.player.app import Player

    params = load_params()
    dials = overridden(params.sample, seed=secrets.randbits(32) if seed is None else seed)
    player = Player(*trained(params, model), dials, lambda text: next(explanations([text])), prompt)
    player.run()
    sys.exit(player.return_code)
