"""An Office file reduced to its text parts, in the one dialect that the libraries accept.

python-docx and python-pptx load every picture and video, and refuse Strict OOXML, templates,
slide shows and links to missing parts. A small copy in memory has none of those.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from docx.opc.constants import CONTENT_TYPE as TYPES
from docx.opc.oxml import CT_Relationships, CT_Types, serialize_part_xml
from docx.opc.packuri import PackURI
from lxml import etree

from wellread.readers import limits
from wellread.readers.record import Unreadable
from wellread.readers.unpack import NEEDS_PASSWORD, Archive, open_archive

# The last word of each link type worth following, and the content type of what it leads to.
_TEXT_PARTS = {
    "styles": TYPES.WML_STYLES,
    "footnotes": TYPES.WML_FOOTNOTES,
    "endnotes": TYPES.WML_ENDNOTES,
    "slide": TYPES.PML_SLIDE,
    "slideLayout": TYPES.PML_SLIDE_LAYOUT,
    "slideMaster": TYPES.PML_SLIDE_MASTER,
    "notesSlide": TYPES.PML_NOTES_SLIDE,
    "diagramData": TYPES.DML_DIAGRAM_DATA,
}
# By folder: a master links to every layout, used or not, and notes link back to their slide.
_NEEDLESS = {("slidemasters", "slideLayout"), ("notesslides", "slide")}
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_PARSER = etree.XMLParser(resolve_entities=False)


def text_parts(path: Path, main_type: str) -> io.BytesIO:
    _refuse_compound_file(path)
    copy = io.BytesIO()
    with open_archive(path) as archive, zipfile.ZipFile(copy, "w") as slim:
        for name, data in _members(archive, {**_TEXT_PARTS, "officeDocument": main_type}):
            slim.writestr(name, data)
    return copy


def malformed(error: etree.XMLSyntaxError) -> Unreadable:
    if "depth" in error.msg:
        return limits.too_deep()
    return Unreadable("it is damaged; open it in Office and save it again")


def _refuse_compound_file(path: Path) -> None:
    with path.open("rb") as file:
        if file.peek(4)[:4] == _COMPOUND_FILE:
            if "EncryptedPackage".encode("utf-16-le") in file.read():
                raise Unreadable(NEEDS_PASSWORD)
            raise Unreadable("it is in the old Office format; rename it to end in .doc or .ppt")


def _members(archive: Archive, wanted: dict[str, str]) -> Iterator[tuple[str, bytes]]:
    """Each wanted part that links lead to, with the links that still lead somewhere."""
    stored = {_key(name): name for name in archive.names}
    types = CT_Types.new()
    parts, seen = [PackURI("/")], set()
    for part in parts:  # grows as links are followed
        links = CT_Relationships.new()
        for link, target in _links(archive, stored, part):
            kind = link.get("Type", "").rpartition("/")[2]
            if kind not in wanted or (posixpath.basename(part.baseURI), kind) in _NEEDLESS:
                continue
            links.add_rel(link.get("Id"), link.get("Type"), target)
            if target not in seen:
                seen.add(target)
                parts.append(target)
                types.add_override(target, wanted[kind])
                yield target.membername, _transitional(archive.read(stored[target]))
        if len(links):
            yield part.rels_uri.membername, links.xml
    if not seen:
        raise Unreadable("it holds no Office document; open it in Office and save it again")
    yield "[Content_Types].xml", serialize_part_xml(types)


def _links(
    archive: Archive, stored: dict[str, str], part: PackURI
) -> Iterator[tuple[etree._Element, PackURI]]:
    if name := stored.get(part.rels_uri):
        for link in etree.fromstring(_transitional(archive.read(name)), _PARSER):
            target = _key(posixpath.join(part.baseURI, link.get("Target", "")))
            if target in stored and link.get("TargetMode") != "External":
                yield link, PackURI(target)


def _key(name: str) -> str:
    """Part names ignore case, and some writers escape them or use backslashes."""
    return posixpath.normpath("/" + unquote(name).replace("\\", "/").lstrip("/")).lower()


def _transitional(xml: bytes) -> bytes:
    return _STRICT.sub(_TRANSITIONAL, xml)
