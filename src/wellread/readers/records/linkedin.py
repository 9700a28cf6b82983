"""The person's own articles and posts in a LinkedIn export."""

import io
import re
from collections.abc import Iterator

from wellread.readers.params import ReadParams
from wellread.readers.record import Record
from wellread.readers.records import delimited
from wellread.readers.records.dates import to_date
from wellread.readers.records.rows import records
from wellread.readers.text import html
from wellread.readers.unpack import decode

COMMENTARY = "ShareCommentary"

_QUOTED_BREAK = re.compile(r'"\n"')
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def is_shares(data: bytes) -> bool:
    return COMMENTARY.lower() in decode(data)[:5000].lower()


def is_article(data: bytes) -> bool:
    return bool(html.load(data).xpath("//p[@class='created' or @class='published']"))


def shares(data: bytes) -> Iterator[Record]:
    rows = delimited.rows(io.StringIO(decode(data)), COMMENTARY)
    mended = (row and {k: _QUOTED_BREAK.sub("\n", str(v)) for k, v in row.items()} for row in rows)
    return records(mended, ReadParams(text_column=COMMENTARY))


def article(data: bytes) -> Iterator[Record]:
    """Dated when it was published or, for a draft, begun."""
    page = html.load(data)
    stamps = page.xpath("//p[@class='published']") + page.xpath("//p[@class='created']")
    days = _DAY.findall(" ".join(stamp.text_content() for stamp in stamps))
    for stamp in stamps:
        stamp.drop_tree()
    yield Record(html.blocks(page), date=to_date(days[0]) if days else None)
