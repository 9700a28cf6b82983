"""The one kind of error that users are meant to see."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_REORDERING = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
CONTROL_CHARACTERS = {
    code: "\ufffd"
    for code in (*range(0x20), *range(0x7F, 0xA0), *_REORDERING)
    if chr(code) not in "\n\t"
}

# Libraries in C++ and Rust raise errors of their own, which only quote the system's words.
NO_ROOM = ("No space left on device", "quota exceeded", "not enough space on the disk")
DISK_FULL = (
    "The disk is full. Free some space and run the command again: finished work is kept. "
    "`dvc gc --workspace --all-tags` deletes the outputs that no round needs."
)


class UserError(Exception):
    """A fault that the user can mend: names the file or setting, the cause and the next step."""


def plain(text: str) -> str:
    """Text that a terminal will show and not obey."""
    return text.encode(errors="replace").decode().translate(CONTROL_CHARACTERS)


@contextmanager
def without_traceback() -> Iterator[None]:
    """End a command with one message when the fault is not in wellread's code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, what is redirected would be written in a code page of 256 characters.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if (message := explanation(error)) is None:
            raise
        sys.exit(f"wellread: {plain(message)}")


def explanation(error: BaseException) -> str | None:
    """What to tell the user, or None for a fault in the code."""
    if isinstance(error, UserError):
        return str(error)
    if _disk_is_full(error):
        return DISK_FULL
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return None


def _disk_is_full(error: BaseException | None) -> bool:
    while error and not any(words in str(error) for words in NO_ROOM):
        error = error.__cause__ or error.__context__
    return error is not None
