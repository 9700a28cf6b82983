"""The time and memory of a command and all that it starts, stage by stage if it is `dvc repro`."""

import os
import re
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from wellread.pipeline.dvc import environment

SAMPLE_SECONDS = 0.2
STAGE = re.compile(r"(?:Running stage|Stage) '(\w+)")
ENVIRONMENT = {**environment(), "DVC_NO_ANALYTICS": "1", "PYTHONUNBUFFERED": "1"}


class Reading(NamedTuple):
    """A stage lasts until the next is announced, so DVC's hashing and copying count as its own."""

    seconds: Counter[str]
    memory: Counter[str]  # the most resident bytes seen at once, summed over the processes
    scratch: int  # the most bytes seen in the folder that was watched
    cpu_seconds: float


def measure(
    command: Iterable[object], at: Path, stdin: Path | None = None, watch: Path | None = None
) -> Reading:
    seconds, memory, stage, scratch, lines = Counter(), Counter(), "start", 0, []
    done, before, since = threading.Event(), _cpu_seconds(), time.perf_counter()

    def sample() -> None:
        nonlocal scratch
        while not done.wait(SAMPLE_SECONDS):
            running = stage  # it may change while the sample is taken
            memory[running] = max(memory[running], _resident())
            with suppress(OSError):
                scratch = max(scratch, size(watch) if watch else 0)

    threading.Thread(target=sample, daemon=True).start()
    with _start(list(map(str, command)), at, stdin or Path(os.devnull)) as process:
        for line in process.stdout:
            lines.append(line)
            if announced := STAGE.match(line):
                now = time.perf_counter()
                seconds[stage] += now - since
                stage, since = announced[1], now
    seconds[stage] += time.perf_counter() - since
    done.set()
    if process.returncode:
        raise SystemExit(f"{process.args} failed:\n{''.join(lines[-20:])}")
    return Reading(seconds, memory, scratch, _cpu_seconds() - before)


def size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())


def _start(command: list[str], at: Path, stdin: Path) -> subprocess.Popen[str]:
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with stdin.open("rb") as file:
        return subprocess.Popen(command, cwd=at, env=ENVIRONMENT, stdin=file, **pipes)


def _resident() -> int:
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def _cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system
