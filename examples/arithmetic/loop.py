"""The tool loop, with each turn and what the chooser could see.

python examples/arithmetic/loop.py OUT/workspace '[347+285]' --context 6
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from textwrap import indent

import choosers
from desk import Desk
from sums import END

from wellread.api import Model, UserError, training_texts

CHOOSERS = {
    "person": ("you", choosers.person),
    "script": ("a scripted policy (no model)", choosers.script),
    "script-with-notes": ("a scripted policy with notes (no model)", choosers.script_with_notes),
}


def play(desk: Desk, label: str, choose: Callable[[str], str]) -> None:
    while not desk.over:
        print(f"Turn {desk.turns + 1}. In view of {label}:")
        print(indent(desk.view, "  | "), end="")
        line = choose(desk.view).strip()
        print(f"  chose: {line}")
        if result := desk.take(line):
            print(f"  got:   {result}")
    print(f"Answer: {desk.answer}" if desk.answer else f"No answer after {desk.turns} turns.")
    if desk.goal_lost_at:
        print(
            f"From turn {desk.goal_lost_at} the goal was no longer wholly in view: "
            f"the context is {desk.context} characters."
        )


def paragraphs_of(workspace: Path) -> list[str]:
    return [each for text in training_texts(workspace) for each in text.split(END) if each]


def of_model(model: Model) -> tuple[str, Callable[[str], str]]:
    return "the trained model", lambda view: choosers.model_lines(model, [view])[0]


def main(workspace: Path, goal: str, chooser: str, context: int) -> None:
    paragraphs = paragraphs_of(workspace)
    if chooser in CHOOSERS:
        play(Desk(goal, context, paragraphs), *CHOOSERS[chooser])
    else:
        model = Model(workspace)
        play(Desk(goal, min(context, model.context), paragraphs), *of_model(model))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("goal")
    parser.add_argument("--chooser", choices=["model", *CHOOSERS], default="model")
    parser.add_argument("--context", type=int, default=200, help="characters in view")
    options = parser.parse_args()
    if options.context < 1:
        parser.error("--context must be at least 1")
    try:
        main(**vars(options))
    except UserError as error:
        sys.exit(str(error))
