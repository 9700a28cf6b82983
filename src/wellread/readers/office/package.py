"""The XML parts of an Office file, each unpacked and parsed only when a reader asks for it.

The loaders of python-docx and python-pptx unpack every picture and video, and refuse Strict OOXML,
templates, slide shows and links to missing parts. So only their element classes are used.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml import etree

from wellread.readers import limits
from wellread.readers.record import NEEDS_PASSWORD, Unreadable
from wellread.readers.unpack import Archive, open_archive

Element = Any  # an lxml element, of whichever class python-docx or python-pptx gives its tag

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # starts the old formats, and any file with a password
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"


class Package:
    """The parts of one file, by name."""

    def __init__(self, archive: Archive, parse: Callable[[bytes], Element]) -> None:
        self._archive, self._parse = archive, parse
        self._stored = {_key("/", name): name for name in archive.names}
        self._roots: dict[str, Element | None] = {}

    def data(self, name: str | None) -> bytes | None:
        stored = self._stored.get(name or "")
        return self._archive.read(stored) if stored else None

    def root(self, name: str) -> Element | None:
        if name not in self._roots:
            data = self.data(name)
            self._roots[name] = self._parse(_STRICT.sub(_TRANSITIONAL, data)) if data else None
        return self._roots[name]


class Part:
    """A document, slide or the like."""

    def __init__(self, name: str, package: Package) -> None:
        self._name, self._package = name, package
        self.root: Element = package.root(name)

    def linked(self, key: str | None) -> "Part | None":
        """The part that a link leads to, by the link's id or by its type, such as "styles"."""
        name = self._target(key)
        return Part(name, self._package) if name and self._package.root(name) is not None else None

    def linked_data(self, key: str | None) -> bytes | None:
        """The same for a part that need not be XML."""
        return self._package.data(self._target(key))

    def _target(self, key: str | None) -> str | None:
        target = self._targets.get(key)
        return target and _key(posixpath.dirname(self._name), target)

    @cached_property
    def _targets(self) -> dict[str | None, str]:
        folder, file = posixpath.split(self._name)
        links = self._package.root(_key(folder, f"_rels/{file}.rels"))
        return {
            key: link.get("Target", "")
            for link in (() if links is None else links)
            for key in (link.get("Type", "").rpartition("/")[2], link.get("Id", ""))
        }


@contextmanager
def main_part(path: Path, parse: Callable[[bytes], Element]) -> Iterator[Part]:
    _refuse_compound_file(path)
    with open_archive(path, limits.MAX_MARKUP) as archive, _damage_reported():
        if not (main := Part("/", Package(archive, parse)).linked("officeDocument")):
            raise Unreadable("it holds no Office document; open it in Office and save it again")
        yield main


def _key(folder: str, name: str) -> str:
    """Part names ignore case, and some writers escape them or use backslashes."""
    return posixpath.normpath(posixpath.join(folder, unquote(name).replace("\\", "/"))).lower()


def _refuse_compound_file(path: Path) -> None:
    with path.open("rb") as file:
        if file.peek(4)[:4] == _COMPOUND_FILE:
            if "EncryptedPackage".encode("utf-16-le") in file.read():
                raise Unreadable(NEEDS_PASSWORD)
            raise Unreadable("it is in the old Office format; rename it to end in .doc or .ppt")


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise limits.too_deep() from error
        raise Unreadable("it is damaged; open it in Office and save it again") from error
