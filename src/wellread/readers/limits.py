"""What a small file may not grow into while it is read."""

from wellread.readers.record import Unreadable

MB = 1 << 20
MAX_MARKUP = 128 * MB  # the XML of an Office file or a book; pictures and video are never unpacked
MAX_UNPACKED = 512 * MB  # any other text that is held in memory at once
MAX_STREAMED = 16_384 * MB  # a gzipped file of records, which is read piece by piece
MAX_NESTING = 200


def check_unpacked(size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(f"it holds more than {limit // MB:,} MB of text and markup; split it")


def too_deep() -> Unreadable:
    return Unreadable(f"it is nested more than {MAX_NESTING} levels deep; save it as plain text")
