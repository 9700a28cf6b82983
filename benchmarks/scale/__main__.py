"""Every stage and every command as whole processes, on small and large inputs, and beside peers.

    python -m benchmarks.scale DATA [INPUT]... [--commands] [--peers PYTHON]

DATA holds wiki/*.jsonl.gz, and PDFs, Word files and slides anywhere. An INPUT is a number of
megabytes of text, `files` or `documents`. PYTHON has datatrove, orjson, ftfy, regex, tokenizers
below version 1 and xxhash below 4. Everything is written to the temporary folder, and deleted.
"""

import argparse
import shlex
import sys
from itertools import takewhile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

from benchmarks.scale import inputs
from benchmarks.scale.meter import measure, size
from benchmarks.scale.repro import repro
from wellread.disk import read_json
from wellread.pipeline import layout
from wellread.tokens.store import read_tokens
from wellread.workers import cores

HERE = Path(__file__).parent.absolute()
SMALL_FILES = 30_000
DOCUMENT_COPIES = 2
TRAINING_STEPS = 30
IDLE_RUNS = 3

# All but `lab` and `play`, which wait for a person. SAMPLE is one file of the source.
COMMANDS = [
    "wellread run",
    "wellread --help",
    "wellread init ../another --source text=../source",
    "wellread upgrade",
    "wellread summary",
    "wellread extract SAMPLE --out ../extracted",
    "wellread scrub",
    "wellread rules try",
    "wellread rules suggest",
    "wellread audit --files",
    "wellread audit models/seed-1",
    "wellread trace 'The river has two major tributaries, the White Nile (Lee, 2001).'",
    "wellread round first",
    "wellread rounds",
    "wellread compare first",
    "wellread ablate --rules --dry-run",
    "wellread evaluate",
    "wellread generate The",
    "wellread export hf ../hf",
    "wellread export gguf ../model.gguf",
]


def make_source(data: Path, name: str, folder: Path) -> None:
    if name == "files":
        inputs.small_files(data, SMALL_FILES, folder)
    elif name == "documents":
        inputs.documents(data, DOCUMENT_COPIES, folder)
    else:
        inputs.text(data, int(name), folder)


def make_workspace(folder: Path) -> Path:
    """The default params, but for one seed and a few steps."""
    measure(["wellread", "init", "workspace", "--source", f"text={folder / 'source'}"], folder)
    yaml, file = YAML(), folder / "workspace" / layout.PARAMS
    params = yaml.load(file)
    params["seeds"], params["train"]["steps"] = [1], TRAINING_STEPS
    yaml.dump(params, file)
    return file.parent


def time_stages(workspace: Path) -> float:
    """Returns the seconds from raw files to tokens, DVC's own included."""
    seconds = repro(workspace).seconds
    to_tokens = sum(seconds[stage] for stage in takewhile("train".__ne__, seconds))
    counted = read_json(workspace / layout.CORPUS_METRICS)
    print(
        f"{counted['files']['read']:,} files, {counted['ingest']['bytes'] / 1e6:.1f} MB read, "
        f"{counted['dedup']['bytes'] / 1e6:.1f} MB kept, "
        f"{len(read_tokens(workspace / layout.TOKENS, 'train')):,} tokens in {to_tokens:.1f} s"
    )
    return to_tokens


def time_idle(workspace: Path) -> None:
    def seconds(verb: str) -> float:
        return measure(["dvc", verb], workspace).seconds.total()

    pairs = [(seconds("status"), seconds("repro")) for _ in range(IDLE_RUNS)]
    status, idle = map(median, zip(*pairs, strict=True))
    print(f"dvc status {status:.2f} s, idle dvc repro {idle:.2f} s: {idle / status:.2f} times")


def time_commands(workspace: Path, sample: Path) -> None:
    for line in COMMANDS:
        command = [sample if word == "SAMPLE" else word for word in shlex.split(line)]
        seconds, memory, *_ = measure(command, workspace, stdin=sample)
        print(f"{line[:40]:42}{seconds.total():6.2f} s{max([0, *memory.values()]) / 1e6:6.0f} MB")


def time_peer(python: object, script: str, folder: Path, ours: float) -> None:
    reading = measure([python, HERE / script, "source", "peer", cores()], folder)
    wall, cpu = reading.seconds.total(), reading.cpu_seconds
    print(f"{script}: {wall:.1f} s ({wall / ours:.1f} times), {cpu:.1f} CPU s ({cpu / ours:.1f})")
    print(f"{sum(map(size, folder.glob('peer/tokens*'))) // 2:,} tokens")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("inputs", nargs="*", default=["8", "80", "800", "files", "documents"])
    parser.add_argument("--commands", action="store_true", help="time the commands too")
    parser.add_argument("--peers", metavar="PYTHON", help="race on `80` and `documents`")
    given = parser.parse_intermixed_args()
    peers = {
        "80": (given.peers, "with_datatrove.py"),
        "documents": (sys.executable, "with_pdfplumber.py"),
    }
    for name in given.inputs:
        with TemporaryDirectory() as scratch:
            print(f"\n{name}")
            make_source(given.data, name, source := Path(scratch, "source"))
            ours = time_stages(workspace := make_workspace(source.parent))
            time_idle(workspace)
            if given.peers and name in peers:
                time_peer(*peers[name], source.parent, ours)
            if given.commands:
                time_commands(workspace, min(source.rglob("*.*")))


if __name__ == "__main__":
    main()
