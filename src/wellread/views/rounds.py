"""The rounds as a table, for the terminal or as Markdown."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from wellread.rounds.history import Row
from wellread.views.markdown import literal, table
from wellread.views.tables import print_table
from wellread.views.terminal import console, plain
from wellread.views.verdicts import exam_score, score, verdict, what_changed

HEADINGS = ("Round", "Tokens", "Passes", "Bits per byte", "Options", "Verdict", "Change")
EXAM_HEADINGS = ("Exam", "Exam verdict")
NUMERIC = range(1, 5)
MOST_CHANGES = 4


def print_rounds(rows: Sequence[Row]) -> None:
    print_table(*_table(rows), NUMERIC)
    for note in _footnotes(rows):
        console.print(plain(note), soft_wrap=True)


def rounds_markdown(rows: Sequence[Row]) -> str:
    rounds = table(*_table(rows), NUMERIC)
    return "\n\n".join([rounds, *map(literal, _footnotes(rows))])


def judgement(row: Row) -> str:
    if row.estimate:
        return verdict(row.estimate)
    return "" if not row.previous else "unknown" if row.same_test else "another test"


def exam_judgement(row: Row) -> str:
    if row.exam_estimate:
        return verdict(row.exam_estimate)
    return "" if row.same_exam is None else "unknown" if row.same_exam else "another exam"


def _table(rows: Sequence[Row]) -> tuple[Sequence[str], list[Sequence[str]]]:
    """The exam has columns, before the last, if any round sat one."""
    lines: list[Sequence[str]] = [HEADINGS, *map(_cells, rows)]
    if any(row.summary.exam for row in rows):
        exams = [EXAM_HEADINGS, *((exam_score(row.summary), exam_judgement(row)) for row in rows)]
        lines = [(*cells[:-1], *exam, cells[-1]) for cells, exam in zip(lines, exams, strict=True)]
    return lines[0], lines[1:]


def _cells(row: Row) -> tuple[str, ...]:
    summary, changes = row.summary, list(dict.fromkeys(what_changed(row.settings, row.sources)))
    if changes[MOST_CHANGES + 1 :]:
        changes[MOST_CHANGES:] = [f"{len(changes) - MOST_CHANGES} more"]
    note = "" if row.note == summary.name else row.note
    change = ": ".join(filter(None, (note, ", ".join(changes))))
    comparable = not row.previous or (row.same_tokenizer and row.same_test)
    options = f"{summary.options_per_guess:.1f}"
    return (
        summary.name,
        f"{summary.tokens:,}",
        f"{summary.passes:.1f}" if summary.passes >= 1 else f"{summary.passes:.2g}",
        score(summary),
        options if comparable else f"({options})",
        judgement(row),
        change or ("same settings" if row.previous else ""),
    )


def _footnotes(rows: Sequence[Row]) -> Iterator[str]:
    for above, row in pairwise(rows):
        if row.previous and row.previous != above.summary.name:
            yield f"{row.summary.name} is set against {row.previous}, from which it branched."
    if any(row.previous and not (row.same_tokenizer and row.same_test) for row in rows):
        yield "Options per guess are in brackets where they cannot be compared with the row above."
    if any(row.same_test is False for row in rows):
        yield "Scores on different locked tests cannot be compared. Try `wellread compare A B`."
    if any(row.summary.exam and row.summary.exam.interval for row in rows):
        yield "An exam's 95% interval is in brackets. Two may overlap and still get a verdict."
    yield from [row.problem for row in rows if row.problem][:1]
