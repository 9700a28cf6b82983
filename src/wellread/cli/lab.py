"""`wellread lab`."""

import os
import signal
import sys
import threading
from typing import Annotated

from typer import Option

from wellread.errors import UserError


def lab(
    port: Annotated[
        int | None, Option(min=0, max=65_535, show_default="8765, or any that is free")
    ] = None,
    model: Annotated[int | None, Option(help="Which seed's model.", show_default="first")] = None,
    browser: Annotated[bool, Option(help="Open the page.")] = True,
) -> None:
    """Try the model and look inside it, on a page that only you can open."""
    import webbrowser

    from wellread.pipeline.params import load_params

    params = load_params()
    if model is not None and model not in params.seeds:
        raise UserError(f"--model: choose one of `seeds` in params.yaml, {params.seeds}.")

    from wellread.views.lab.server import open_lab

    with open_lab(params.sample, port, model) as opened:
        # However the lab is ended, it leaves by this block, which removes its private files.
        for name in {"SIGINT", "SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
            signal.signal(signal.Signals[name], opened.server.handle_exit)
        print(f"The lab is at {opened.link}\nThe link holds its key. Ctrl-C stops it.", flush=True)
        if browser and _has_screen():
            address = opened.launcher.as_uri()
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        opened.run()


def _has_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
