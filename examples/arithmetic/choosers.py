"""Who picks the next line. Each is given what is in view, and remembers nothing else."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sums import END

if TYPE_CHECKING:
    from wellread.api import Model

LONGEST_LINE = 20  # characters that the model may write in a turn

# What the script's task is about. The calculator round has these in its corpus.
SACKS = {"barn": 347, "mill": 285, "loft": 96, "shed": 1204}
STORES = [f"The {store} holds {sacks} sacks." for store, sacks in SACKS.items()]


def model_lines(model: "Model", views: Sequence[str]) -> list[str]:
    """It is stopped at the end of its line, so the result that follows is the tool's own."""
    prompts = [END + view for view in views]  # in training, a blank line came before a goal
    return model.write(prompts, stop="\n", tokens=LONGEST_LINE, temperature=0)


def person(view: str) -> str:
    try:
        return input("calc, search, read, note, answer or quit: ")
    except EOFError:
        return "quit"


def script(view: str) -> str:
    """Rules written for one kind of goal, [sacks in barn and mill]. They learned nothing."""
    if not (goal := re.search(r"\[sacks in (\w+) and (\w+)]", view)):
        return "quit I cannot see a goal that I know"
    if found := re.search(r"^search .*\n=(\d+).*\n\Z", view, re.MULTILINE):
        return f"read {found[1]}"
    if total := re.search(r"^calc .*\n=(\d+)\n\Z", view, re.MULTILINE):
        return f"answer {total[1]}"
    if re.search(r"^!.*\n\Z", view, re.MULTILINE):
        return "quit a tool gave an error"
    sacks = dict(re.findall(r"(\w+) holds (\d+)", view))
    if unknown := [store for store in goal.groups() if store not in sacks]:
        return f"search {unknown[0]}"
    return "calc " + "+".join(sacks[store] for store in goal.groups())


def script_with_notes(view: str) -> str:
    """The same rules, but the goal and each fact first go into the notebook."""
    if goal := re.fullmatch(r"(\[.*])\n", view):
        return f"note {goal[1]}"
    if fact := re.search(r"=The (\w+ holds \d+).*\n\Z", view):
        return f"note {fact[1]}"
    return script(view)
