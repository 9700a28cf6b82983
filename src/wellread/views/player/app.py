"""The player's keys, and the clock that asks for each token."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from rich.traceback import Traceback
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalGroup
from textual.timer import Timer
from textual.widgets import Footer, Static

from wellread.errors import UserError
from wellread.model.candidates import candidates
from wellread.model.dials import Dials
from wellread.model.generation import Writer
from wellread.model.gpt import GPT
from wellread.provenance.explain import Explanation
from wellread.tokens.tokenizer import Tokenizer, decode
from wellread.views.player.panes import ALL, Dial, Page, Prompt, Trace, candidate_bars
from wellread.views.terminal import count, plain

TEMPERATURES = [tenths / 10 for tenths in range(21)]
TOP_KS = 1, 2, 3, 5, 8, 20, 50, 200, ALL
SPEEDS = 1, 2, 5, 10, 20, 50  # tokens a second
FIRST_SPEED = 10
MOST_SHOWN = 10_000  # characters: they are laid out again for every token


class Player(App[None]):
    CSS_PATH = "player.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar = [
        Binding("space", "pause", "Pause"),
        Binding("n", "step", "Next"),
        Binding("t", "trace", "Trace"),
        Binding("e", "app.focus('prompt')", "Edit"),
        Binding("q", "quit", "Quit"),
        Binding("left", "turn('temperature', -1)", show=False),
        Binding("right", "turn('temperature', 1)", show=False),
        Binding("down", "turn('top_k', -1)", show=False),
        Binding("up", "turn('top_k', 1)", show=False),
        Binding("minus", "turn('speed', -1)", show=False),
        Binding("plus,equals_sign", "turn('speed', 1)", show=False),
    ]

    def __init__(
        self,
        model: GPT,
        tokenizer: Tokenizer,
        dials: Dials,
        explain: Callable[[str], Explanation],
        prompt: str | None = None,
    ) -> None:
        super().__init__()
        self._model, self._tokenizer, self._start, self._explain = model, tokenizer, dials, explain
        self._given, self._takes = prompt, 0
        self._clock: Timer | None = None
        self._knobs = {
            "temperature": Dial("Temperature", "←→", TEMPERATURES, dials.temperature),
            "top_k": Dial("Top-k", "↓↑", TOP_KS, dials.top_k or ALL),
            "speed": Dial("Speed", "-+", SPEEDS, FIRST_SPEED),
        }
        self._begin("")

    @property
    def dials(self) -> Dials:
        temperature, top_k = self._knobs["temperature"].value, self._knobs["top_k"].value
        turned = {"temperature": temperature, "top_k": 0 if top_k == ALL else top_k}
        return self._start.model_copy(update=turned)

    def compose(self) -> ComposeResult:
        yield Prompt(self._given, "Type a few words, then Enter", id="prompt", classes="pane")
        with Container(id="panes"):
            yield Page(Static(id="text"), id="page", classes="pane")
            with VerticalGroup(id="side"):
                yield Static(id="next", classes="pane")
                yield VerticalGroup(*self._knobs.values(), id="dials", classes="pane")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        for id, title in {"prompt": "Prompt", "next": "Next token", "dials": "Dials"}.items():
            self.get_widget_by_id(id).border_title = title
        self._show()
        if self._given is not None:
            self.on_input_submitted()

    def on_input_submitted(self) -> None:
        try:
            self._begin(self.query_one(Prompt).value)
        except UserError as error:
            self.notify(plain(str(error)), severity="error", markup=False)
            return
        self._takes += 1
        self.get_widget_by_id("page").focus().anchor()
        self._run(True)

    def action_pause(self) -> None:
        self._run(not self._clock)

    def action_step(self) -> None:
        self._run(False)
        self._write()

    def action_turn(self, name: str, by: int) -> None:
        self._knobs[name].turn(by)
        self._run(bool(self._clock)) if name == "speed" else self._show()

    def action_trace(self) -> None:
        self._run(False)
        text = self._prompt + decode(self._tokenizer, self._written)
        self.push_screen(Trace(partial(self._explain, text)))

    def _begin(self, prompt: str) -> None:
        seed = self._start.seed + self._takes
        self._writer = Writer(self._model, self._tokenizer, [prompt], seed)
        self._prompt, self._written = prompt, list[int]()

    def _run(self, running: bool) -> None:
        if self._clock:
            self._clock.stop()
        pause = 1 / self._knobs["speed"].value
        self._clock = self.set_interval(pause, self._write) if running else None
        self._show()

    def _write(self) -> None:
        self._written += self._writer.write(self.dials)
        self._show() if len(self._written) % self._start.tokens else self._run(False)

    def _show(self) -> None:
        state = "Writing" if self._clock else "Paused"
        title = f"{state}: {count(len(self._written), 'token')}"
        self.get_widget_by_id("page").border_title = title
        self.get_widget_by_id("text", Static).update(self._text())
        found = candidates(self._writer.logits()[0], self._tokenizer, self.dials)
        self.get_widget_by_id("next", Static).update(candidate_bars(found))

    def _text(self) -> Text:
        """The prompt in bold, and the newest token marked."""
        written = plain(decode(self._tokenizer, self._written))
        text = Text.assemble((self._prompt, "bold"), written)
        if newest := decode(self._tokenizer, self._written[-1:]):
            text.stylize("reverse", -len(newest))
        return text[-MOST_SHOWN:] if len(text) > MOST_SHOWN else text

    def _fatal_error(self) -> None:
        """Textual's own report prints local variables, which hold private text."""
        self.panic(Traceback())
