"""Character-level models of two much-used texts, through the whole pipeline.

Usage: python examples/characters/run.py DATA OUT [anne] [shakespeare]

Each text gets a workspace in OUT. An interrupted run goes on where it stopped.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from ruamel.yaml import YAML

from wellread.evaluation.baselines import baseline_losses
from wellread.tokens.store import read_index, read_tokens

TEXTS = {
    "anne": ("anne/45-0.2024-no-header.txt", {}),
    "shakespeare": (
        "shakespeare/input.txt",
        {"model": {"context": 256}, "train": {"steps": 1800, "batch_size": 16}},
    ),
}
# The published figures are of the text as it is, with its last tenth held out.
UNTOUCHED = {
    "ingest": {"text": {"verbatim": True}},
    "clean": {"rules": {}},
    "scrub": dict.fromkeys(["email", "phone", "ssn", "card", "iban", "ip"], False),
    "holdout": {"split": "tail", "fraction": 0.1},
    "dedup": {"enabled": False},
}


def wellread(*arguments: object, cwd: Path | None = None) -> None:
    program = Path(sys.executable).with_name("wellread")
    subprocess.run([program, *map(str, arguments)], cwd=cwd, check=True, stdout=sys.stderr)


def create(workspace: Path, text: Path, changes: dict[str, dict[str, int]]) -> None:
    wellread("init", workspace, "--source", f"text={text}", "--preset", "characters")
    yaml = YAML()
    params = yaml.load(workspace / "params.yaml")
    for section, settings in (UNTOUCHED | changes).items():
        params[section].update(settings)
    params["seeds"] = [1]
    yaml.dump(params, workspace / "params.yaml")


def figures(workspace: Path, text: Path) -> dict[str, str]:
    scores = json.loads((workspace / "metrics/eval.json").read_bytes())
    training = json.loads((workspace / "metrics/train.json").read_bytes())
    (corpus,) = pq.read_table(workspace / "data/corpus")["text"].to_pylist()
    symbols = read_index(workspace / "data/tokens").vocab_size
    tokens = read_tokens(workspace / "data/tokens", "train")
    seen = {name: np.mean(x) for name, x in baseline_losses(tokens, tokens, symbols).items()}
    words = set(re.findall(r"[a-z']+", text.read_text("utf-8").lower()))
    return {
        "Symbols": f"{symbols}",
        "Training characters": f"{len(corpus):,}",
        "Distinct words": f"{len(words):,}",
        **{
            f"{name.capitalize()}, training / held out": f"{seen[name]:.3f} / {held['loss']:.3f}"
            for name, held in scores["baselines"].items()
        },
        "Weights": f"{scores['parameters']:,}",
        "Tokens read": f"{training['passes'] * training['corpus_tokens'] / 1e6:.2f} million",
        "Model, held out": f"{scores['loss']:.3f}",
    }


def main(data: str, out: str, *names: str) -> None:
    for name in names or TEXTS:
        workspace, text = Path(out, name), Path(data, TEXTS[name][0])
        if not workspace.exists():
            create(workspace, text, TEXTS[name][1])
        wellread("run", cwd=workspace)
        for label, figure in figures(workspace, text).items():
            print(f"{name:<13}{label:<31}{figure}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
