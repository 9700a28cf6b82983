"""What a reader gives back."""

import datetime
from typing import NamedTuple

from wellread.document import Block

NEEDS_PASSWORD = "it needs a password; open it and save a copy without one"


class Record(NamedTuple):
    """One document's worth of a file. Most files hold one; a JSONL file or an export holds many."""

    blocks: list[Block]
    name: str = ""  # where in the file, such as "record 12"; empty when it is the whole file
    date: datetime.date | None = None
    note: str = ""  # anything the user should know, such as "3 of 12 pages had no text"


class Unreadable(Exception):
    """A file that is skipped. The message gives the cause and the next step, and quotes no text."""
