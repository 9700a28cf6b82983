"""Who may ask the lab for what. It shows private text, and any program here can reach its port."""

import logging
import secrets
import traceback

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"  # no string can become markup
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
NO_KEY = "This page lacks the lab's key. Open the whole link that `wellread lab` printed."


class Guard:
    def __init__(self, app: ASGIApp, port: int, key: str) -> None:
        self._app, self._bearer = app, f"Bearer {key}".encode()
        self._hosts = [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        try:
            await (self._refusal(scope) or self._app)(scope, receive, send_with_headers)
        except Exception as error:  # its message may quote a prompt, so only the place is logged
            place = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger(__name__).error("%s in the lab:\n%s", type(error).__name__, place)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        # A site that points its own name at this machine still sends that name.
        if (host := headers.get("host")) not in self._hosts:
            return problem(f"The lab answers only at http://{self._hosts[0]}/.", 403)
        if _from_elsewhere(scope, headers, f"http://{host}"):
            return problem("The lab answers only its own page.", 403)
        # Not a cookie: a browser sends those to every port, where another user may be listening.
        given = headers.get("authorization", "").encode()
        if not _is_public(scope) and not secrets.compare_digest(given, self._bearer):
            return problem(NO_KEY, 401)
        return None


def problem(message: str, status: int = 400) -> JSONResponse:
    return JSONResponse({"problem": message}, status)


def _from_elsewhere(scope: Scope, headers: Headers, own: str) -> bool:
    """Images and scripts are fetched with no Origin. A link may lead to the bare page."""
    link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
    foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    return headers.get("origin", own) != own or (foreign and not link)


def _is_public(scope: Scope) -> bool:
    """GET gives only the page's own files, which are the same for everyone."""
    return scope["method"] in ("GET", "HEAD")
