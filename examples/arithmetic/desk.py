"""One task in the tool loop: the tools, the transcript, and how much of it is in view."""

from collections.abc import Sequence

from calculator import calculate

MOST_TURNS = 12
MOST_HITS = 3


class Desk:
    """A chooser is shown `view`, and hands one line to `take`, until the task is `over`."""

    def __init__(self, goal: str, context: int, paragraphs: Sequence[str] = ()) -> None:
        self.goal, self.context, self._paragraphs = goal, context, paragraphs
        self.answer: str | None = None
        self.turns, self.over = 0, False
        self.goal_lost_at: int | None = None  # the first turn that was chosen without it
        self._transcript, self._notebook = f"{goal}\n", ""

    @property
    def view(self) -> str:
        """The notebook, then as much of the transcript's end as the context has room for."""
        room = self.context - len(self._notebook)
        return self._notebook + self._transcript[max(0, len(self._transcript) - room) :]

    def take(self, line: str) -> str | None:
        """The tool's result or its error, which joins the transcript. None if the task ends."""
        self.turns += 1
        if self.goal not in self.view:
            self.goal_lost_at = self.goal_lost_at or self.turns
        name, _, argument = line.strip().partition(" ")
        self.over = name in ("answer", "quit") or self.turns >= MOST_TURNS
        if name in ("answer", "quit"):
            self.answer = argument.strip() if name == "answer" else None
            return None
        result = self._call(name, argument.strip())
        self._transcript += f"{line.strip()}\n{result}\n"
        return result

    def _call(self, name: str, argument: str) -> str:
        tools = {"calc": calculate, "search": self._search, "read": self._read, "note": self._note}
        if name not in tools:
            return f"!use {', '.join(tools)}, answer or quit"
        try:
            return f"={tools[name](argument)}"
        except ValueError as error:
            return f"!{error}"

    def _search(self, words: str) -> str:
        wanted = words.lower()
        hits = [n for n, text in enumerate(self._paragraphs) if wanted in text.lower()]
        if not hits:
            raise ValueError("no paragraph has that")
        return " ".join(map(str, hits[:MOST_HITS]))

    def _read(self, number: str) -> str:
        if not (number.isdecimal() and int(number) < len(self._paragraphs)):
            raise ValueError("give a number that search found")
        return " ".join(self._paragraphs[int(number)].split())

    def _note(self, text: str) -> str:
        if len(self._notebook) + len(text) >= self.context // 2:
            raise ValueError("notes may fill half the context")
        self._notebook += f"{text}\n"
        return "noted"
