"""The lab as another program on this machine meets it."""

import json
import os
import stat
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from wellread.errors import UserError
from wellread.model.dials import Dials
from wellread.model.generation import continuations
from wellread.model.weights import load_model
from wellread.pipeline import layout
from wellread.pipeline.params import load_params
from wellread.tokens.tokenizer import load_tokenizer
from wellread.views.lab import routes, server
from wellread.views.lab.questions import MOST_BYTES, MOST_CHARACTERS

SECRET = "my diary says"


def send(link, path, body=None, **headers):
    """The status, text and headers. A dict is sent as JSON, and an iterator in chunks."""
    parts = urlsplit(link)
    usual = {"Authorization": f"Bearer {parts.fragment}", "Content_Type": "application/json"}
    headers = {name.replace("_", "-"): value for name, value in (usual | headers).items() if value}
    connection = HTTPConnection(parts.hostname, parts.port, timeout=120)
    content = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", path, content, headers)
    with connection.getresponse() as response:
        answer = response.status, response.read().decode(), response.headers
    connection.close()
    return answer


def test_only_its_own_page_is_answered(lab):
    host, port = lab.listener.getsockname()
    assert host == "127.0.0.1"
    own = {"Origin": f"http://{host}:{port}", "Sec_Fetch_Site": "same-origin"}
    by_name = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    foreign = [
        {"Host": f"example.org:{port}"},
        {"Host": f"example.org:{port}", "Origin": f"http://example.org:{port}"},
        {"Host": f"127.0.0.1.example.org:{port}"},
        {"Host": f"127.0.0.1:{port + 1}"},
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": f"http://{host}:{port + 1}"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "iframe"},
    ]
    for request in [("/", None), ("/main.js", None), ("/api/passage", {})]:
        assert {send(lab.link, *request, **headers)[0] for headers in ({}, own, by_name)} == {200}
        assert {send(lab.link, *request, **headers)[0] for headers in foreign} == {403}
    followed = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}
    assert send(lab.link, "/", **followed)[0] == 200
    assert send(lab.link, "/api/passage", {}, **followed)[0] == 403


def test_another_user_gets_nothing_without_the_key(lab):
    key = urlsplit(lab.link).fragment
    for route in routes.router.routes:
        for given in (None, "Bearer ", f"Bearer {key[:-1]}", "Bearer é"):
            assert send(lab.link, route.path, {}, Authorization=given)[0] == 401
        assert send(lab.link, route.path, Authorization=None)[0] in (404, 405)
    assert key not in send(lab.link, "/", Authorization=None)[1] + str(lab.launcher)
    assert os.name == "nt" or stat.S_IMODE(lab.launcher.parent.stat().st_mode) == 0o700


def test_nothing_else_is_served_and_every_answer_has_the_policy(lab):
    for path in ("/", "/docs", "/redoc", "/openapi.json", "/../server.py", "/params.yaml"):
        status, _, headers = send(lab.link, path)
        assert status == (200 if path == "/" else 404)
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert headers["Cache-Control"] == "no-store"


def test_requests_are_bounded(lab):
    chunks = [b"{", *[b" " * 1024] * (MOST_BYTES // 1024), b"}"]
    assert send(lab.link, "/api/tokens", iter([*chunks[:-2], b"}"]))[0] == 200
    assert send(lab.link, "/api/tokens", iter(chunks))[0] == 413
    assert send(lab.link, "/api/tokens", b"", Content_Length=str(10**12))[0] == 413
    assert send(lab.link, "/api/write", {"dials": {"tokens": 100_000}})[0] == 422
    status, text, _ = send(lab.link, "/api/tokens", {"prompt": SECRET * 2000})
    assert (status, "Shorten it" in text, SECRET in text) == (422, True, False)


@pytest.mark.parametrize("prompt", ["", " \n", "half \ud83d\0", "🙂" * MOST_CHARACTERS], ids=len)
def test_any_prompt_gets_an_answer(lab, prompt):
    for path in ("candidates", "write", "trace", "tokens", "confidence", "attention"):
        assert send(lab.link, f"/api/{path}", {"prompt": prompt})[0] == 200


def test_it_streams_what_generate_writes(lab):
    dials = {"tokens": 50, "seed": 3, "top_p": 0.9}
    lines = send(lab.link, "/api/write", {"prompt": "The", "dials": dials})[1].splitlines()
    model = load_model(Path("models/seed-1/model.safetensors"))
    (text,) = continuations(model, load_tokenizer(layout.TOKENIZER), ["The"], Dials(**dials))
    assert len(lines) > 30 and "".join(map(json.loads, lines)) == text


def test_a_bug_is_logged_without_the_prompt(lab, monkeypatch, caplog, capfd):
    monkeypatch.setattr(routes, "next_logits", lambda model, tokenizer, prompt: {}[prompt])
    status, text, _ = send(lab.link, "/api/candidates", {"prompt": SECRET})
    send(lab.link, "/")  # by now the first request has been logged
    assert status == 500 and "KeyError in the lab" in caplog.text
    assert SECRET not in text + caplog.text + "".join(capfd.readouterr())


def test_a_port_in_use_is_refused_if_it_was_asked_for_and_else_passed_over(lab, monkeypatch):
    taken, sample = urlsplit(lab.link).port, load_params().sample
    with (
        pytest.raises(UserError, match=f"--port: {taken} is in use"),
        server.open_lab(sample, taken),
    ):
        pass
    monkeypatch.setattr(server, "USUAL_PORT", taken)
    with server.open_lab(sample, None) as second:
        assert urlsplit(second.link).port != taken
        assert urlsplit(second.link).fragment != urlsplit(lab.link).fragment


@pytest.mark.skipif(os.name == "nt", reason="there, terminate() gives no time to tidy up")
def test_the_command_prints_only_its_link_and_leaves_nothing_behind(workspace):
    process = workspace.start("wellread", "lab", "--port=0", "--no-browser")
    try:
        link = process.stdout.readline().split()[-1]
        assert send(link, "/api/candidates", {"prompt": SECRET})[0] == 200
    finally:
        process.terminate()
    assert (len(process.stdout.readlines()), process.wait()) == (1, 0)
    assert not list(workspace.root.glob(".cache/lab-*"))
