"""An earlier round's models and tokenizer, brought in for fine-tuning."""

import json
import tempfile
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from wellread.corpus.holdout.seal import read_locked
from wellread.corpus.shards import read_texts, shards_in
from wellread.corpus.shingles import shingles
from wellread.disk import read_json, remove, write_json
from wellread.errors import UserError
from wellread.model.params import ModelParams
from wellread.model.stored import WEIGHTS, read_header
from wellread.pipeline import layout

ORIGIN = layout.BASE / "base.json"

# Runs this long are shared by chance, as stock phrases, in far less than this share of a text.
RUN_WORDS = 16
MOST_SEEN = 0.01


def bring_tokenizer(round: str, commit: str) -> None:
    fetch(round, commit, layout.TOKENIZER, layout.BASE_TOKENIZER)


def bring_base(round: str, commit: str, model: ModelParams) -> None:
    bring_tokenizer(round, commit)
    seeds = _read(round, commit, layout.EVAL_METRICS)["seeds"]
    for seed in seeds:
        fetch(round, commit, layout.MODELS / seed / WEIGHTS, layout.BASE / seed / WEIGHTS)
        _check_shape(round, read_header(layout.BASE / seed / WEIGHTS).model, model)
    lineage = [[round, commit], *_read(round, commit, ORIGIN)["lineage"]]
    for ancestor in lineage:
        if (share := share_of_locked_text_in(*ancestor)) > MOST_SEEN:
            raise UserError(
                f"init_from.round: '{ancestor[0]}' was trained on {share:.0%} of the text that is "
                "locked now, so its score would mean nothing. Start from another round, or go "
                "back to the holdout.version that it used."
            )
    write_json(ORIGIN, {"lineage": lineage})


def no_base() -> None:
    remove(layout.BASE)
    write_json(ORIGIN, {"lineage": []})


def share_of_locked_text_in(round: str, commit: str) -> float:
    """How much of today's validation and test text was in a round's corpus."""
    with tempfile.TemporaryDirectory() as scratch:
        locked = read_locked(layout.HOLDOUT)
        if read_locked(fetch(round, commit, layout.HOLDOUT, Path(scratch, "holdout"))) == locked:
            return 0
        runs = (shingles(document.text, RUN_WORDS) for document in chain(*locked.values()))
        wanted = np.unique(np.concatenate(list(runs)))
        seen = np.zeros(len(wanted), bool)
        for shard in shards_in(fetch(round, commit, layout.CORPUS, Path(scratch, "corpus"))):
            text = " ".join(text for _, _, text in read_texts(shard))
            seen |= np.isin(wanted, shingles(text, RUN_WORDS))
    return float(seen.sum() / max(1, len(seen)))


def fetch(round: str, commit: str, path: Path, to: Path) -> Path:
    """Copy a file or folder as it was in a round, from DVC's cache or its remote."""
    from dvc.api import DVCFileSystem
    from dvc.exceptions import DvcException

    to.parent.mkdir(parents=True, exist_ok=True)
    try:
        DVCFileSystem(".", rev=commit).get(path.as_posix(), str(to), recursive=True)
    except (FileNotFoundError, DvcException):
        raise UserError(
            f"{path} of round '{round}' is not in DVC's cache. If the round was ever run, rebuild "
            f"it: `git checkout {round}`, `dvc repro`, `git checkout -`."
        ) from None
    return to


def _read(round: str, commit: str, path: Path) -> Any:
    with tempfile.TemporaryDirectory() as scratch:
        return read_json(fetch(round, commit, path, Path(scratch, path.name)))


def _check_shape(round: str, base: ModelParams, wanted: ModelParams) -> None:
    for name, value in base:
        if getattr(wanted, name) != value:
            raise UserError(
                f"model.{name} is {json.dumps(getattr(wanted, name))}, but the model of round "
                f"'{round}' has {json.dumps(value)}. Fine-tuning keeps the shape: change it back."
            )
