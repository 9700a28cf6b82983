"""Text out of plain, gzipped and zipped files, within the limits."""

import gzip
import logging
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bs4.dammit import UnicodeDammit

from wellread.readers import limits
from wellread.readers.record import NEEDS_PASSWORD, Unreadable

BATCH = 32 * limits.MB
_LINE_END = re.compile(r"\r(?:\r?\n)?")  # a file converted for Windows twice has two returns
# Any bytes pass for Windows-1252, but another script comes out as a row of accents, and UTF-8
# with a byte out of place as pairs that no language has.
_MISREAD = re.compile(r"[À-ÿ](?:[\xa1-ÿ]{4}|(?<=Ã)[\x80-¿]|(?<=â)[€\x80]|(?<=[ÐÑ]).[ÐÑ])")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # its warnings name no file


def decode(data: bytes, declared: str | None = None) -> str:
    """Text with Unix line ends, from UTF-8, UTF-16, a declared encoding or Windows-1252."""
    # Latin-1 takes any bytes, and so keeps the library from guessing at other encodings.
    found = UnicodeDammit(data, user_encodings=["utf-8", declared or "utf-8", "cp1252", "latin-1"])
    text, encoding = found.unicode_markup or "", found.original_encoding
    if (
        _is_binary(text)
        or encoding == "latin-1"
        or (encoding == "cp1252" and _MISREAD.search(text))
    ):
        raise Unreadable("it is not all text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    text = text.replace("\0", "").removesuffix("\x1a")  # the end mark of DOS
    return _LINE_END.sub("\n", text) if "\r" in text else text


def _is_binary(text: str) -> bool:
    """A stray NUL is harmless, and so are any number that pad the end of a text."""
    opening = text[:4096]
    return (opening.rstrip("\0") or opening).count("\0") > 4


def read_bytes(path: Path) -> bytes:
    return b"".join(_batches(path, limits.MAX_UNPACKED))


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_lines(path: Path) -> Iterator[str]:
    """Lines with their ends, in bounded memory."""
    for batch in _batches(path, limits.MAX_STREAMED):
        *lines, last = decode(batch).split("\n")
        yield from (line + "\n" for line in lines)
        if last:
            yield last


def _batches(path: Path, limit: int) -> Iterator[bytes]:
    """Runs of whole lines. Gzip is known by its first bytes, since browsers unpack downloads."""
    limits.check_unpacked(stored := path.stat().st_size, limit)
    size = 0
    with path.open("rb") as file, _damage_reported():
        packed = file.peek(2)[:2] == b"\x1f\x8b"
        stream = gzip.GzipFile(fileobj=file) if packed else file
        most = BATCH if packed else min(BATCH, stored + 1)  # `read` allocates all that is asked for
        while batch := stream.read(most) + stream.readline(limits.MAX_UNPACKED):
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
    except NotImplementedError as error:  # Windows uses Deflate64 for large ZIP files
        raise Unreadable("its compression is not read; unzip it, or save it again") from error
