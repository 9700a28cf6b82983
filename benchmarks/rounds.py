"""How often verdicts are false, and how quickly they come.

python -m benchmarks.rounds simulated
python -m benchmarks.rounds reseeded WORKSPACE ROUND...   rounds that differ only in their seeds
python -m benchmarks.rounds speed WORKSPACE
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from itertools import combinations, cycle
from pathlib import Path
from statistics import median

import numpy as np
from scipy import stats

from tests.rounds.simulation import Noise, simulate
from wellread.pipeline.dvc import dvc
from wellread.pipeline.git import git, identity
from wellread.pipeline.revisions import cache_folder, revision, rounds
from wellread.rounds.losses import pair, read_losses
from wellread.rounds.round import Round
from wellread.rounds.verdicts import Paired, estimate

TRIALS = 5000
ROUNDS = 20


def simulated() -> None:
    cases = {
        "other seeds, 3 a round": {},
        "other seeds, 2 a round": {"seeds": (2, 2)},
        "other seeds, 2 against 6": {"seeds": (2, 6)},
        "no gain overall, but 0.1 either way on each piece": {"noise": Noise(effect_by_piece=0.1)},
        "worse by 0.02": {"effect": 0.02, "noise": Noise(effect_by_piece=0.01)},
        "worse by 0.05": {"effect": 0.05, "noise": Noise(effect_by_piece=0.025)},
    }
    for name, how in cases.items():
        random = np.random.default_rng(0)
        report(name, (simulate(random, **how) for _ in range(TRIALS)))


def reseeded(workspace: str, *names: str) -> None:
    """Every way to deal the rounds' seeds into two rounds of two, and of three."""
    os.chdir(workspace)
    runs = [read_losses(Round(revision(name))) for name in names]
    bits, test = np.concatenate([run.bits for run in runs]), pair(runs[0], runs[0])
    for size in (2, 3):
        hands = combinations(combinations(range(len(bits)), size), 2)
        deals = ((list(a), list(b)) for a, b in hands if not set(a) & set(b))
        paired = (test._replace(before=bits[a], after=bits[b]) for a, b in deals)
        report(f"{size} against {size} of {len(bits)} seeds", paired)


def report(name: str, cases: Iterable[Paired]) -> None:
    """Beside a t-test on the seeds' scores, which takes the test as given."""
    found = [
        (estimate(case).verdict in ("better", "worse"), stats.ttest_ind(*case.totals()).pvalue)
        for case in cases
    ]
    ours, t_test = np.mean([(clear, p < 0.05) for clear, p in found], axis=0)
    print(f"{name}: a verdict in {ours:.1%} of {len(found):,} (t-test alone: {t_test:.1%})")


def speed(workspace: str) -> None:
    """In a clone, the workspace's rounds are committed over and over until there are twenty."""
    os.chdir(workspace)
    originals, cache = rounds(), cache_folder().resolve()
    with tempfile.TemporaryDirectory() as scratch:
        git("clone", "--quiet", "--no-tags", *identity(), ".", scratch)
        os.chdir(scratch)
        Path(".dvc/cache").symlink_to(cache)
        for number, original in zip(range(ROUNDS), cycle(originals)):
            git("checkout", str(original.commit), "--", ".")
            git("commit", "--allow-empty", "--message", original.name)
            git("tag", f"r{number}")
        for command in (["rounds"], ["compare", "r0", "r1"], ["compare", "r4", "r5"]):
            print(
                f"wellread {' '.join(command)}: {median(seconds(command) for _ in range(5)):.2f} s"
            )
        start = time.perf_counter()
        dvc("metrics", "show", "--all-tags")
        print(f"dvc metrics show --all-tags: {time.perf_counter() - start:.2f} s")


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    program = Path(sys.executable).with_name("wellread")
    subprocess.run([program, *command], check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    {"simulated": simulated, "reseeded": reseeded, "speed": speed}[sys.argv[1]](*sys.argv[2:])
