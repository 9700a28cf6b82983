"""Sources that are lists of URLs: downloaded once, and pinned by hash in a file that Git keeps."""

import mimetypes
import re
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

import requests
from pydantic import BaseModel, Field, TypeAdapter

from wellread.corpus.ingest.listing import MAX_FILE_BYTES
from wellread.disk import file_hash, read_json, remove, replacing, short_hash, write_json
from wellread.errors import UserError
from wellread.readers.formats import READERS, suffix_of

TIMEOUT_SECONDS = 60
CHUNK_BYTES = 1 << 20

WEB_PAGE = re.compile(rb"\W*<(?:!doctype html|html)", re.IGNORECASE)


class Pin(BaseModel):
    name: str = Field(pattern=r"^\w[\w.-]*$")  # no path, since pins come with a cloned workspace
    sha256: str


Pins = TypeAdapter(dict[str, Pin])


def download(urls: Sequence[str], folder: Path, store: Path, hashed: Callable[[Path], str]) -> None:
    """Make `folder` hold exactly these URLs' files, each with the hash that it first had."""
    pins = _read_pins(store)
    for url in urls:
        pin = pins.get(url)
        if not (pin and (folder / pin.name).exists() and hashed(folder / pin.name) == pin.sha256):
            pins[url] = _download(url, pin, folder, store)
            write_json(store, Pins.dump_python(pins))
    for file in set(folder.iterdir()) - {folder / pins[url].name for url in urls}:
        remove(file)


def _read_pins(store: Path) -> dict[str, Pin]:
    try:
        return Pins.validate_python(read_json(store)) if store.exists() else {}
    except ValueError as error:
        line = f" at line {error.lineno}" if hasattr(error, "lineno") else ""
        raise UserError(
            f"{store} is damaged{line}. Mend it, or delete it to download and pin every URL again."
        ) from None


def _download(url: str, pin: Pin | None, folder: Path, store: Path) -> Pin:
    with replacing(arrived := folder / short_hash(url)) as scratch:
        found = Pin(name=_fetch(url, scratch), sha256=file_hash(scratch))
        if pin and found.sha256 != pin.sha256:
            raise UserError(
                f"{url} has changed since it was pinned. "
                f"To use the new version, delete its entry from {store}."
            )
    arrived.replace(folder / (pin or found).name)
    return pin or found


def _fetch(url: str, out: Path) -> str:
    """Save a URL's body, and return a file name for it."""
    headers = {"User-Agent": "wellread"}
    try:
        with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
            if not response.ok:
                raise _failed(url, f"the server answered {response.status_code} {response.reason}")
            name = _name(url, response.headers.get("Content-Type", ""))
            _save(url, response, out)
    except requests.RequestException as error:
        raise _failed(url, _cause(error)) from None
    _check(url, name, out)
    return name


def _save(url: str, response: requests.Response, out: Path) -> None:
    with out.open("wb") as file:
        for chunk in response.iter_content(CHUNK_BYTES):
            if file.tell() + len(chunk) + (response.raw.length_remaining or 0) > MAX_FILE_BYTES:
                raise _failed(url, f"it is larger than the limit of {MAX_FILE_BYTES // 10**9} GB")
            file.write(chunk)


def _check(url: str, name: str, body: Path) -> None:
    """A sign-in page or a preview arrives as a success, and must not be pinned as the file."""
    with body.open("rb") as file:
        opening = file.read(200)
    if not opening:
        raise _failed(url, "the server sent nothing")
    if WEB_PAGE.match(opening) and READERS.get(suffix_of(name)) != "html":
        raise _failed(url, "the server sent a web page instead of the file; use a direct link")


def _cause(error: BaseException) -> str:
    """The innermost error. Each layer around it only adds the addresses of its objects."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return getattr(error, "strerror", None) or str(error)


def _failed(url: str, cause: str) -> UserError:
    return UserError(
        f"{url} could not be downloaded ({cause}). Try again, or change it in params.yaml."
    )


def _name(url: str, content_type: str) -> str:
    """The URL's own ending where a reader knows it, since servers often misstate the type."""
    last = PurePosixPath(unquote(urlsplit(url).path)).name
    name = f"{short_hash(url)[:8]}-" + re.sub(r"[^\w.-]", "_", last, flags=re.ASCII)[-80:]
    if suffix_of(name) in READERS:
        return name
    return name.rstrip(".") + (mimetypes.guess_extension(content_type.partition(";")[0]) or "")
