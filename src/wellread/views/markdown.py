"""Markdown in which a user's text stays text."""

import re
from collections.abc import Container, Iterable, Sequence

from wellread.errors import plain


def literal(text: str) -> str:
    """An underscore inside a word means nothing to Markdown, so it is left readable."""
    return re.sub(r"[\\`*\[\]<>|&~$!]|\b_+|_+\b", _escaped, " ".join(plain(text).split()))


def table(
    headings: Sequence[str], rows: Iterable[Iterable[object]], numeric: Container[int] = ()
) -> str:
    rule = ["--:" if column in numeric else "---" for column in range(len(headings))]
    cells = ([f"{c:,}" if isinstance(c, int) else literal(str(c)) for c in row] for row in rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in (headings, rule, *cells))


def _escaped(found: re.Match[str]) -> str:
    return "".join(f"\\{character}" for character in found[0])
