"""The person's own posts in a Facebook export. Titles and attachments are never read."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lxml.html import HtmlElement

from wellread.readers.record import Record
from wellread.readers.records import jsonl
from wellread.readers.records.dates import to_date
from wellread.readers.text import html
from wellread.readers.text.unwrap import paragraphs
from wellread.readers.unpack import decode

_MENTION = re.compile(r"@\[\d+:\d+:([^\[\]]*)\]")  # an account's number, around the name shown
_ADDED_BY_FACEBOOK = re.compile(r"Updated \w+ \d+, \d{4}|Place: |https?://\S+$")


def json_posts(data: bytes) -> Iterator[Record]:
    for post in _posts(jsonl.parse(decode(data))):
        texts = (entry.get("post") for entry in _objects(post.get("data")))
        if text := "\n\n".join(_mended(text) for text in texts if isinstance(text, str)):
            yield Record(paragraphs(text), date=to_date(post.get("timestamp")))


def _posts(value: Any) -> list[dict[str, Any]]:
    """Older exports wrap the list in an object, and a single post comes without a list."""
    if isinstance(value, dict):
        value = value.get("status_updates", [value])
    return _objects(value)


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _mended(text: str) -> str:
    """Facebook escapes each UTF-8 byte as if it were a character."""
    with suppress(UnicodeError):  # another tool has mended it already
        text = unicodedata.normalize("NFC", text).encode("latin-1").decode()
    return _MENTION.sub(r"\1", text)


def html_posts(data: bytes) -> Iterator[Record]:
    """The page marks its parts only with generated class names, older and newer."""
    page = html.load(data)
    for post in (*page.find_class("_a6-g"), *page.find_class("uiBoxWhite")):
        parts = (part for part in post.find_class("_2pin") if _is_typed(part))
        if blocks := [block for part in parts for block in html.blocks(part)]:
            stamps = [*post.find_class("_a72d"), *post.find_class("_2lem")]
            yield Record(blocks, date=to_date(stamps[-1].text_content()) if stamps else None)


def _is_typed(part: HtmlElement) -> bool:
    """A post's words lie directly in the part or one level down; attachments nest deeper."""
    attached = part.xpath("./div/div | .//img | .//video | .//table")
    return not attached and not _ADDED_BY_FACEBOOK.match(part.text_content().strip())
