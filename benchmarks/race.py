"""How long wellread's default takes to reach the score that a peer reaches in a given time.

Usage: python benchmarks/race.py FOLDER [--plain SECONDS]... [--peer NAME SECONDS COMMAND]...

FOLDER becomes a workspace's one source, so all train on the same tokens and are scored on the
same locked test. Times are of whole processes, start-up included, one after another.

A peer is run as `COMMAND TOKENS DEADLINE LOSSES`. It trains on TOKENS/train.bin until DEADLINE, a
Unix time. Then, off the clock, it saves the loss of every token of TOKENS/test.bin but the first
as the NumPy file LOSSES. wellread has no deadline to train to, so it runs at rising numbers of
steps, and its time to a score is interpolated between the two runs on either side.
"""

import argparse
import contextlib
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from ruamel.yaml import YAML

from wellread.evaluation.locked import read_test
from wellread.model.scoring import token_losses
from wellread.model.stored import WEIGHTS
from wellread.model.weights import load_model
from wellread.pipeline import layout
from wellread.pipeline.workspace import create

PLAIN = [sys.executable, str(Path(__file__).resolve().with_name("plain_gpt.py"))]
STEPS = (300, 450, 700, 1000, 1400, 2000, 4000, 8000)


def python(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", *arguments], check=True, stdout=subprocess.DEVNULL)


def score(losses: np.ndarray) -> float:
    return read_test(layout.HOLDOUT, layout.TOKENS).score(losses).bits_per_byte


def run_peer(command: list[str], seconds: float) -> float:
    subprocess.run([*command, layout.TOKENS, str(time.time() + seconds), "losses.npy"], check=True)
    return score(np.load("losses.npy"))


def run_wellread(steps: int) -> tuple[float, float]:
    """The seconds that the train stage takes, measuring and saving included, and its score."""
    yaml = YAML()
    params = yaml.load(layout.PARAMS)
    params["train"]["steps"], params["seeds"] = steps, [1]
    yaml.dump(params, layout.PARAMS)
    python("stages.scan")
    start = time.perf_counter()
    python("stages.train", "1")
    seconds = time.perf_counter() - start
    model = load_model(layout.of_seed(layout.MODELS, 1) / WEIGHTS)
    return seconds, score(token_losses(model, read_test(layout.HOLDOUT, layout.TOKENS).tokens))


def race(peers: list[tuple[str, float, list[str]]]) -> None:
    targets = []
    for name, seconds, command in peers:
        targets.append(run_peer(command, seconds))
        print(f"{name}: {targets[-1]:.3f} bits per byte in {seconds:.0f} s", flush=True)
    runs: list[tuple[float, float]] = []
    for steps in STEPS:
        runs.append(run_wellread(steps))
        print(f"wellread, {steps} steps: {runs[-1][1]:.3f} in {runs[-1][0]:.1f} s", flush=True)
        if runs[-1][1] <= min(targets):
            break
    times, scores = np.array(runs).T
    for (name, seconds, _), target in zip(peers, targets, strict=True):
        # A score that even the shortest run beats is charged that run's whole time.
        ours = np.exp(np.interp(-target, -scores, np.log(times), right=np.inf))
        print(f"{name} at {seconds:.0f} s is matched in {ours:.1f} s: 1/{seconds / ours:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--plain", type=float, action="append")
    parser.add_argument("--plain-rate", default="0.004")
    parser.add_argument("--peer", nargs=3, action="append", default=[])
    given = parser.parse_args()
    peers = [("plain GPT", seconds, [*PLAIN, given.plain_rate]) for seconds in given.plain or [450]]
    peers += [(name, float(seconds), shlex.split(command)) for name, seconds, command in given.peer]
    with tempfile.TemporaryDirectory() as scratch:
        create(Path(scratch), {"text": given.folder}, "default")
        with contextlib.chdir(scratch):
            python("dvc", "repro", "encode")
            race(peers)


if __name__ == "__main__":
    main()
