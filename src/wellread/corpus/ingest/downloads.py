"""Sources that are lists of URLs: downloaded once, and pinned by hash in a file that Git keeps."""

import mimetypes
import re
from collections.abc import Callable, Sequence
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit
from urllib.request import Request, urlopen

from wellread.corpus.ingest.listing import MAX_FILE_BYTES
from wellread.disk import file_hash, read_json, remove, replacing, short_hash, write_json
from wellread.errors import UserError
from wellread.readers.formats import reader_for
from wellread.readers.record import Unreadable

TIMEOUT_SECONDS = 60
CHUNK_BYTES = 1 << 20


def download(urls: Sequence[str], folder: Path, pins: Path, hashed: Callable[[Path], str]) -> None:
    """Make `folder` hold exactly these URLs' files, each with the hash that it first had."""
    pinned: dict[str, dict[str, str]] = read_json(pins) if pins.exists() else {}
    for url in urls:
        pin = pinned.get(url)
        if pin and (file := folder / _safe(pin["name"])).exists() and hashed(file) == pin["sha256"]:
            continue
        with replacing(folder / short_hash(url)) as scratch:
            name, digest = _fetch(url, scratch), file_hash(scratch)
            if pin and digest != pin["sha256"]:
                raise UserError(
                    f"{url} has changed since it was pinned. "
                    f"To use the new version, delete its entry from {pins}."
                )
        pinned[url] = pin or {"name": name, "sha256": digest}
        (folder / short_hash(url)).replace(folder / _safe(pinned[url]["name"]))
        write_json(pins, pinned)
    wanted = {pinned[url]["name"] for url in urls}
    for file in folder.iterdir():
        if file.name not in wanted:
            remove(file)


def _fetch(url: str, out: Path) -> str:
    """Save a URL's body, and return a file name for it."""
    request = Request(url, headers={"User-Agent": "wellread"})
    try:
        with urlopen(request, timeout=TIMEOUT_SECONDS) as response, out.open("wb") as file:
            while chunk := response.read(CHUNK_BYTES):
                if file.tell() + (response.length or 0) > MAX_FILE_BYTES:
                    raise HTTPException(f"it is larger than {MAX_FILE_BYTES // 10**9} GB")
                file.write(chunk)
            if response.length:  # reading by chunks does not notice a connection that ends early
                raise HTTPException("the connection ended early")
            return _name(url, response.headers.get_content_type())
    except (OSError, HTTPException) as error:
        raise UserError(
            f"{url} could not be downloaded ({error}). Try again, or remove it from params.yaml."
        ) from None


def _name(url: str, content_type: str) -> str:
    """The URL's own file name where a reader knows it, since servers often misstate the type."""
    name = f"{short_hash(url)[:8]}-{_safe(PurePosixPath(unquote(urlsplit(url).path)).name)[-80:]}"
    try:
        reader_for(Path(name))
    except Unreadable:
        return name + (mimetypes.guess_extension(content_type) or "")
    return name


def _safe(name: str) -> str:
    return re.sub(r"[^\w.-]", "_", name)
