"""A plain table in the terminal."""

from collections.abc import Container, Iterable, Sequence

from rich.cells import cell_len
from rich.padding import Padding
from rich.text import Text

from wellread.views.terminal import console, plain

GAP = "  "


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], numeric: Container[int] = ()
) -> None:
    """A row to a line. Where a terminal is too narrow for that, the last column goes below."""
    table = [[" ".join(plain(cell).split()) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    narrow = console.is_terminal and sum(widths) + len(GAP) * (len(widths) - 1) > console.width
    for number, row in enumerate(table):
        cells = [_padded(cell, widths[at], at in numeric) for at, cell in enumerate(row)]
        line = GAP.join(cells[:-1] if narrow else cells).rstrip()
        console.print(line, style=None if number else "bold", soft_wrap=True)
        if narrow and number and row[-1]:
            console.print(Padding.indent(Text(row[-1], "dim"), len(GAP)))


def _padded(cell: str, width: int, right: bool) -> str:
    padding = " " * (width - cell_len(cell))
    return padding + cell if right else cell + padding
