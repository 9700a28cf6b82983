"""Tables as blocks, alike for every format that has them."""

from wellread.document import Block

Cell = list[Block]

_PROSE_CHARACTERS = 300


def table_blocks(rows: list[list[Cell]]) -> list[Block]:
    """One block of tab-separated rows, unless the table only lays prose out on the page."""
    texts = [[" ".join(" ".join(b.text for b in cell).split()) for cell in row] for row in rows]
    if _is_layout(texts):
        return [block for row in rows for cell in row for block in cell]
    return [Block("\n".join("\t".join(row) for row in texts if any(row)), "table")]


def _is_layout(rows: list[list[str]]) -> bool:
    one_column = all(sum(map(bool, row)) < 2 for row in rows)
    return one_column or any(len(cell) > _PROSE_CHARACTERS for row in rows for cell in row)
