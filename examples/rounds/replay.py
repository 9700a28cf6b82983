"""Replay the rounds in story.yaml on public data. docs/replay.md has the results.

python examples/rounds/replay.py DATA WORKSPACE

Run it again to continue: rounds that are already tagged are skipped.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from wellread.errors import UserError, without_traceback
from wellread.pipeline.git import git
from wellread.pipeline.workspace import create

STORY = Path(__file__).with_name("story.yaml")


def main() -> None:
    yaml, options = YAML(), parse_options()
    story, data, workspace = yaml.load(STORY), options.data.resolve(), options.workspace
    check_data(story, data)
    if not (workspace / "dvc.yaml").exists():
        create(workspace, {"own": data}, options.preset)
    done = git("tag", folder=workspace).split()
    for name in [name for name in story if name not in done][: options.rounds]:
        params, note = yaml.load(workspace / "params.yaml"), story[name].pop("note")
        for setting, value in story[name].items():
            change(params, setting, value, data, options.steps)
        yaml.dump(params, workspace / "params.yaml")
        wellread(workspace, "round", name, "-m", note)
    wellread(workspace, "rounds")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Replay seven rounds on public data.")
    parser.add_argument("data", type=Path, help="holds papers/, science/, slides/ and wiki/")
    parser.add_argument("workspace", type=Path, help="a new folder, or that of an earlier replay")
    parser.add_argument("--steps", type=int, default=200, help="for each seed of the baseline")
    parser.add_argument("--preset", default="default", help="the model's size, as for `init`")
    parser.add_argument("--rounds", type=int, help="stop after this many more")
    return parser.parse_args()


def check_data(story: Any, data: Path) -> None:
    """Now, and not when the sixth round gets to it."""
    for changes in story.values():
        for setting, value in changes.items():
            if setting.startswith("sources.") and value and not (data / value["path"]).is_dir():
                raise UserError(f"{data} has no {value['path']}/. docs/replay.md lists the data.")


def change(params: Any, setting: str, value: Any, data: Path, steps: int) -> None:
    *sections, name = setting.split(".")
    for section in sections:
        params = params[section]
    if value is None:
        params.pop(name, None)
    elif sections == ["sources"]:
        params[name] = {**value, "path": (data / value["path"]).as_posix()}
    else:
        params[name] = round(value * steps) if setting == "train.steps" else value


def wellread(workspace: Path, *arguments: str) -> None:
    command = [Path(sys.executable).with_name("wellread"), *arguments]
    if status := subprocess.run(command, cwd=workspace).returncode:
        sys.exit(status)


if __name__ == "__main__":
    with without_traceback():
        main()
