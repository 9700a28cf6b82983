"""The player's parts. Users' text reaches them as `Text`, never as a `str`, which is markup."""

import asyncio
import math
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stderr
from typing import ClassVar

from rich.bar import Bar
from rich.console import Group
from rich.padding import Padding
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, Static

from wellread.errors import UserError
from wellread.model.candidates import Candidate
from wellread.provenance.explain import Explanation
from wellread.views.terminal import one_line, plain
from wellread.views.trace import trace_lines

ALL = math.inf
LABEL_WIDTH = 14
COLOUR = "#4eb5ff"


class Prompt(Input):
    BINDINGS: ClassVar = [
        Binding("enter", "submit", "Write"),
        Binding("escape", "app.focus('page')", "Back"),
        Binding("ctrl+q", "app.quit", "Quit", priority=True),
    ]

    def validate_value(self, value: str) -> str:
        """Input draws whatever is pasted into it, terminal escapes included."""
        return one_line(value)


class Page(VerticalScroll, inherit_bindings=False):
    """It leaves the arrow keys to the dials."""

    BINDINGS: ClassVar = [
        Binding("pageup", "page_up", show=False),
        Binding("pagedown", "page_down", show=False),
    ]


class Dial(Static):
    """A value that turns through a few stops, and the one that it started at."""

    def __init__(self, label: str, keys: str, stops: Iterable[float], value: float) -> None:
        super().__init__()
        self._label, self._keys, self.value = label, keys, value
        self._stops = sorted({*stops, value})

    def turn(self, by: int) -> None:
        place = self._stops.index(self.value) + by
        self.value = self._stops[min(max(place, 0), len(self._stops) - 1)]
        self.refresh()

    def render(self) -> Table:
        place = self._stops.index(self.value)
        bar = ProgressBar(
            len(self._stops) - 1,
            place,
            style="grey30",
            complete_style=COLOUR,
            finished_style=COLOUR,
        )
        label = Text.assemble((self._keys, "bold"), " ", self._label)
        return _bars([(label, bar, Text("all" if self.value == ALL else f"{self.value:g}"))])


def candidate_bars(found: Sequence[Candidate]) -> Table:
    """A full bar is certainty, so that a colder or warmer dial shows as a change of length."""
    return _bars(
        (
            Text(each.label, "" if each.chance else "dim"),
            Bar(1, 0, each.chance, color=COLOUR),
            Text(f"{each.chance:.1%}") if each.chance else Text("cut", "dim"),
        )
        for each in found
    )


def _bars(rows: Iterable[tuple[Text, Bar | ProgressBar, Text]]) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(width=LABEL_WIDTH, no_wrap=True)
    table.add_column(ratio=1)
    table.add_column(width=len("100.0%"), justify="right")
    for row in rows:
        table.add_row(*row)
    return table


class Trace(ModalScreen[None]):
    BINDINGS: ClassVar = [Binding("escape,t,q", "dismiss", "Back")]

    def __init__(self, explain: Callable[[], Explanation]) -> None:
        super().__init__()
        self._explain = explain

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="pane") as pane:
            pane.border_title = "Found in the training text"
            yield Static("Searching…")
        yield Footer(compact=True)

    @work
    async def on_mount(self) -> None:
        try:
            # A missing index is built by workers, which cannot inherit Textual's stand-in stream.
            with redirect_stderr(sys.__stderr__):
                found = await asyncio.to_thread(self._explain)
            lines = list(trace_lines(found, len(found.spans)))
        except (UserError, OSError) as error:
            lines = [Text(plain(str(error)))]
        self.query_one(Static).update(Group(*map(_hanging, lines)))


def _hanging(line: Text) -> Padding | Text:
    """An indented line stays indented where it wraps."""
    indent = len(line) - len(line.plain.lstrip(" "))
    return Padding.indent(line[indent:], indent) if indent else line
