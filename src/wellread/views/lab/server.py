"""The lab put together: its routes, its files and its guard, on a loopback port."""

import mimetypes
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from wellread.errors import UserError
from wellread.evaluation.params import SampleParams
from wellread.model.lesson import LessonApart
from wellread.pipeline import layout
from wellread.rounds.shelf import Shelf, copy_corpus
from wellread.views.lab.guard import Guard, problem
from wellread.views.lab.questions import MOST_BYTES, MOST_CHARACTERS
from wellread.views.lab.routes import router

LOOPBACK = "127.0.0.1"  # not "localhost", where another user could be listening on IPv6
USUAL_PORT = 8765


class Lab(NamedTuple):
    server: uvicorn.Server
    listener: socket.socket
    link: str  # the key follows the #, which a browser sends to nobody
    launcher: Path  # leads to the link. Other users can read the command that opens a browser

    def run(self) -> None:
        self.server.run([self.listener])


@contextmanager
def open_lab(sample: SampleParams, port: int | None, seed: int | None = None) -> Iterator[Lab]:
    layout.CACHE.mkdir(exist_ok=True)
    with (
        _listen(port) as listener,
        TemporaryDirectory(prefix="lab-", dir=layout.CACHE.resolve()) as private,
        closing(LessonApart(Path(private), copy_corpus)) as lesson,
    ):
        port, key = listener.getsockname()[1], secrets.token_urlsafe(24)
        link, launcher = f"http://{LOOPBACK}:{port}/#{key}", Path(private, "open.html")
        launcher.write_text(f'<meta http-equiv="refresh" content="0; url={link}">')
        app = _app()
        app.state.sample, app.state.shelf, app.state.lesson = sample, Shelf(seed), lesson
        yield Lab(_server(Guard(app, port, key)), listener, link, launcher)


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listen(0)
        raise UserError(
            f"--port: {port} is in use or reserved. Choose another, or leave the option out."
        ) from None
    # asyncio sets this only on sockets of its own. Without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _app() -> FastAPI:
    app = FastAPI(
        openapi_url=None,  # and with it /docs and /redoc, which load scripts from the network
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        max_body_size=MOST_BYTES,
        exception_handlers={UserError: _refuse, OSError: _refuse, RequestValidationError: _invalid},
    )
    app.include_router(router)
    mimetypes.add_type("text/javascript", ".js")  # Windows's registry may say otherwise
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _server(app: Guard) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        access_log=False,
        log_level="error",
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


async def _refuse(request: Request, error: Exception) -> Response:
    return problem(str(error))


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the whole input."""
    first = error.errors()[0]
    if first["loc"][-1] == "prompt" and first["type"].endswith("too_long"):
        return problem(f"The text is over {MOST_CHARACTERS:,} characters long. Shorten it.", 422)
    return problem(f"{first['loc'][-1]!a}: {first['msg']}.", 422)
