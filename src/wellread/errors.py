"""The one kind of error that users are meant to see."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

CONTROL_CHARACTERS = {
    code: "\ufffd" for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) not in "\n\t"
}


class UserError(Exception):
    """A fault that the user can mend: names the file or setting, the cause and the next step."""


def plain(text: str) -> str:
    """Text that a terminal will show and not obey."""
    return text.encode(errors="replace").decode().translate(CONTROL_CHARACTERS)


@contextmanager
def without_traceback() -> Iterator[None]:
    """End a command with one message when the fault is not in wellread's code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows cannot take every character
    try:
        yield
    except (UserError, OSError) as error:
        sys.exit(f"wellread: {plain(str(error))}")
    except KeyboardInterrupt:
        sys.exit(130)
