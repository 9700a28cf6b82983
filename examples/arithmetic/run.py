"""Does the way that sums are written change what a model can do? A series of tagged rounds.

Usage: python examples/arithmetic/run.py OUT

An interrupted run goes on where it stopped.
"""

import json
import shutil
import string
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import choosers
import loop
import sums
import tables
from checker import steps_are_sound
from desk import Desk
from ruamel.yaml import YAML

from wellread.api import Model, training_texts

HERE = Path(__file__).parent
SHARED = YAML(typ="safe").load(HERE / "params.yaml")
SEEDS = SHARED["seeds"]

EXAM, TRAINING = sums.deal(300, 20_000)
PRACTICE = 1500  # training problems for each seed to attempt
VARIED = {"temperature": 0.4}
CRAMPED = 120  # characters in view: fewer than the script's task takes

# The locked text also picks the weights to keep, so each way of writing locks its own.
HOLDOUT_VERSIONS = {"answers": 1, "steps": 2, "calls": 3}


class Course:
    """A workspace, with its texts, exam and checker beside it."""

    def __init__(self, out: Path) -> None:
        self.out, self.workspace = out, out / "workspace"

    def start(self) -> None:
        self.out.mkdir(parents=True, exist_ok=True)
        lines = (json.dumps({"prompt": sums.prompt(p), "answer": sum(p)}) + "\n" for p in EXAM)
        (self.out / "exam.jsonl").write_text("".join(lines))
        shutil.copy(HERE / "checker.py", self.out)
        self.write("answers", map(sums.answer_only, TRAINING))
        self.write("steps", map(sums.worked, TRAINING))
        self.write("calls", calculator_text())
        if not self.workspace.exists():
            self.wellread("init", "workspace", "--source", "text=answers.txt", at=self.out)

    def write(self, name: str, paragraphs: Iterable[str]) -> None:
        (self.out / f"{name}.txt").write_text(sums.END.join(paragraphs) + sums.END, newline="\n")

    def wellread(self, *arguments: str, at: Path | None = None) -> str:
        command = [Path(sys.executable).with_name("wellread"), *arguments]
        done = subprocess.run(command, cwd=at or self.workspace, stdout=subprocess.PIPE, text=True)
        if done.returncode:
            sys.exit(done.returncode)
        return done.stdout

    def git(self, *arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=self.workspace, text=True)

    def round(self, tag: str, text: str, **changes: dict[str, Any]) -> None:
        if self.git("tag", "--list", tag):
            return
        params = SHARED | {"sources": {}}
        defaults = {
            "sources": {"text": {"path": f"../{text}.txt"}},
            "holdout": {"version": HOLDOUT_VERSIONS[text]},
        }
        for section, settings in (*defaults.items(), *changes.items()):
            params[section] = params[section] | settings
        YAML().dump(params, self.workspace / "params.yaml")
        print(self.wellread("round", tag), file=sys.stderr)
        if sums.pairs_in("\n".join(training_texts(self.workspace))) & {*EXAM}:
            sys.exit(f"The training text of {tag} has an exam problem, so its marks mean nothing.")


def calculator_text() -> list[str]:
    alphabet = string.ascii_letters + string.punctuation  # so that any tool's error can be read
    return [*choosers.STORES, alphabet, *map(sums.with_calculator, TRAINING)]


def accepted_attempts(workspace: Path) -> Iterable[str]:
    """All seeds share one corpus, so each adds its attempts at its own share of the problems."""
    for number, seed in enumerate(SEEDS):
        prompts = list(map(sums.prompt, TRAINING[number * PRACTICE :][:PRACTICE]))
        texts = Model(workspace, seed).write(prompts, sums.END, tokens=45, **VARIED)
        attempts = zip(prompts, (text.removesuffix(sums.END) for text in texts), strict=True)
        yield from (prompt + text for prompt, text in attempts if steps_are_sound(prompt, text))


def record_rounds(course: Course) -> None:
    course.round("answers", "answers")
    course.round("steps", "steps")

    brief = {"steps": 230}
    course.round("brief", "steps", train=brief)
    course.round("vote-8", "steps", train=brief, exam=VARIED | {"attempts": 8})
    for attempts in (1, 2, 4, 8):
        exam = VARIED | {"attempts": attempts, "checker": "../checker.py:steps_are_sound"}
        course.round(f"checked-{attempts}", "steps", train=brief, exam=exam)

    if not (course.out / "own.txt").exists():
        course.write("own", accepted_attempts(course.workspace))
    tuning = {"init_from": {"round": "brief"}, "train": {"steps": 100, "learning_rate": 0.005}}
    # The old source stays, unread, for the sake of its locked text.
    own = {"text": {"path": "../steps.txt", "weight": 0}, "own": {"path": "../own.txt"}}
    course.round("own-attempts", "steps", sources=own, **tuning)
    course.round("more-steps", "steps", **tuning)

    course.round("calculator", "calls", train={"steps": 400})


def show_loop(workspace: Path, model: Model) -> None:
    for context in (model.context, tables.TINY_CONTEXT):
        print(f"\nmodel, with {context} characters in view")
        loop.play(Desk(sums.prompt(EXAM[0]), context), *loop.of_model(model))
    paragraphs = loop.paragraphs_of(workspace)
    for chooser, context in (("script", 200), ("script", CRAMPED), ("script-with-notes", CRAMPED)):
        print(f"\n{chooser}, with {context} characters in view")
        loop.play(Desk("[sacks in barn and mill]", context, paragraphs), *loop.CHOOSERS[chooser])


def main(out: str) -> None:
    course = Course(Path(out))
    course.start()
    record_rounds(course)
    models = [Model(course.workspace, seed) for seed in SEEDS]
    show_loop(course.workspace, models[0])
    print(tables.of_rounds(course.wellread, course.git))
    print(tables.of_changes(course.wellread))
    print(tables.of_loop(models, EXAM))


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
