import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


@pytest.fixture(autouse=True)
def one_worker(monkeypatch):
    monkeypatch.setenv("WELLREAD_WORKERS", "1")


class Site(HTTPServer):
    """Serves `pages`, a body for each path, with any `headers` for it, and notes each request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.headers, self.requests = {}, {}, []

    def publish(self, path, body, **headers):
        self.pages[path] = body.encode() if isinstance(body, str) else body
        self.headers[path] = {name.replace("_", "-"): value for name, value in headers.items()}
        return self.url + path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if (body := self.server.pages.get(self.path)) is None:
            self.send_error(404)
            return
        headers = {"Content-Length": len(body), **self.server.headers[self.path]}
        self.send_response(302 if "Location" in headers else 200)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *message):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
