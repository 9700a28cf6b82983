"""The person's own articles and posts in a LinkedIn export."""

import io
import re
from collections.abc import Iterator

from wellread.readers.record import Record
from wellread.readers.records import delimited
from wellread.readers.records.dates import to_date
from wellread.readers.text import html
from wellread.readers.text.unwrap import paragraphs
from wellread.readers.unpack import decode

COMMENTARY = "ShareCommentary"

_QUOTED_BREAK = re.compile(r'"\n"')
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def is_shares(data: bytes) -> bool:
    return COMMENTARY.lower() in decode(data)[:5000].lower()


def is_article(data: bytes) -> bool:
    return bool(html.load(data).xpath("//p[@class='created' or @class='published']"))


def shares(data: bytes) -> Iterator[Record]:
    for row in delimited.rows(io.StringIO(decode(data)), COMMENTARY):
        if row is None:
            yield Record([], note="a post could not be read")
            continue
        fields = {name.strip().lower(): value for name, value in row.items()}
        if text := _QUOTED_BREAK.sub("\n", str(fields.get(COMMENTARY.lower(), ""))).strip():
            yield Record(paragraphs(text), date=to_date(fields.get("date")))


def article(data: bytes) -> Iterator[Record]:
    """Dated when it was published or, for a draft, begun."""
    page = html.load(data)
    stamps = page.xpath("//p[@class='published']") + page.xpath("//p[@class='created']")
    days = _DAY.findall(" ".join(stamp.text_content() for stamp in stamps))
    for stamp in stamps:
        stamp.drop_tree()
    yield Record(html.blocks(page), date=to_date(days[0]) if days else None)
