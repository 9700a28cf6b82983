"""Text out of plain, gzipped and zipped files, within the limits."""

import gzip
import io
import logging
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bs4.dammit import UnicodeDammit

from wellread.readers import limits
from wellread.readers.record import Unreadable

BATCH = 32 * limits.MB
NEEDS_PASSWORD = "it needs a password; save a copy without one"
_ASCII = bytes(range(128))
_LINE_END = re.compile(r"\r(?:\r?\n)?")  # a file converted for Windows twice has two returns

# It warns of each guess that fails, and names no file. `decode` gives its own verdict.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes, declared: str | None = None) -> str:
    """Text with Unix line ends, from UTF-8, UTF-16, a declared encoding or Windows-1252."""
    expected = ["utf-8", *filter(None, [declared]), "windows-1252"]
    decoded = UnicodeDammit(data, user_encodings=expected)
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if not encoding.startswith("utf") and _is_mostly_utf8(data):
        text = data.decode(errors="replace")  # one stray byte must not garble every accent
    elif text.count("\0", 0, 4096) > 4 or not _is_plausible(data, encoding, expected):
        raise Unreadable("it is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return _LINE_END.sub("\n", text) if "\r" in text else text


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode(errors="replace")
    return len(data) - len(text) > 2 * text.count("\ufffd")


def _is_plausible(data: bytes, encoding: str, expected: list[str]) -> bool:
    # Almost any bytes are valid Windows-1252, but no Western language is mostly accents.
    if encoding == "windows-1252":
        return len(data.translate(None, _ASCII)) <= 8 + len(data) // 3
    return encoding in expected or encoding.startswith("utf")


def read_bytes(path: Path) -> bytes:
    return b"".join(_batches(path, limits.MAX_UNPACKED))


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_lines(path: Path) -> Iterator[str]:
    """Lines with their ends, in bounded memory."""
    for batch in _batches(path, limits.MAX_STREAMED):
        yield from io.StringIO(decode(batch))


def _batches(path: Path, limit: int) -> Iterator[bytes]:
    """Runs of whole lines. Gzip is known by its first bytes, since browsers unpack downloads."""
    limits.check_unpacked(path.stat().st_size, limit)
    size = 0
    with path.open("rb") as file, _damage_reported():
        stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        while batch := stream.read(BATCH) + stream.readline(limits.MAX_UNPACKED):
            size += len(batch)
            limits.check_unpacked(len(batch), limits.MAX_UNPACKED)
            limits.check_unpacked(size, limit)
            yield batch


class Archive:
    """A ZIP file that counts what is taken out of it."""

    def __init__(self, file: zipfile.ZipFile, limit: int) -> None:
        self._file, self._limit = file, limit
        self._unpacked = 0
        self.names = file.namelist()

    def read(self, name: str) -> bytes:
        member = self._file.getinfo(name)
        if member.flag_bits & 1:
            raise Unreadable(NEEDS_PASSWORD)
        self._unpacked += member.file_size
        limits.check_unpacked(self._unpacked, self._limit)
        with self._file.open(member) as stream:
            return stream.read(member.file_size)  # bounded, even if the stated size is false


@contextmanager
def open_archive(path: Path, limit: int) -> Iterator[Archive]:
    with _damage_reported(), zipfile.ZipFile(path) as file:
        yield Archive(file, limit)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise Unreadable(
            "it is damaged, cut short or not what its name says; save or download it again"
        ) from error
