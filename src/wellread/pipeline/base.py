"""An earlier round's models and tokenizer, brought in for fine-tuning."""

import json
from collections.abc import Sequence

import numpy as np

from wellread.corpus.holdout.pieces import SPLITS
from wellread.corpus.holdout.seal import split_file
from wellread.corpus.shards import read_texts
from wellread.corpus.shingles import shingles
from wellread.disk import remove, write_json
from wellread.errors import UserError
from wellread.model.params import ModelParams
from wellread.model.stored import WEIGHTS, read_header
from wellread.pipeline import layout
from wellread.pipeline.revisions import Revision

ORIGIN = layout.BASE / "base.json"

# Runs this long are shared by chance, as stock phrases, in far less than this share of a text.
RUN_WORDS = 16
MOST_SEEN = 0.01


def bring_tokenizer(base: Revision) -> None:
    base.copy(layout.TOKENIZER, layout.BASE_TOKENIZER)


def bring_base(base: Revision, model: ModelParams) -> None:
    bring_tokenizer(base)
    for seed in base.json(layout.EVAL_METRICS)["seeds"]:
        weights = base.copy(layout.MODELS / seed / WEIGHTS, layout.BASE / seed / WEIGHTS)
        _check_shape(base.name, read_header(weights).model, model.spelled_out())
    ancestors = lineage(base)
    for ancestor in ancestors:
        if (share := share_seen(ancestor, Revision())) > MOST_SEEN:
            raise UserError(
                f"init_from.round: '{ancestor.name}' was trained on {share:.0%} of the text that "
                "is locked now, so its score would mean nothing. Start from another round, or go "
                "back to the holdout.version that it used."
            )
    write_json(ORIGIN, {"lineage": [[each.name, each.commit] for each in ancestors]})


def no_base() -> None:
    remove(layout.BASE)
    write_json(ORIGIN, {"lineage": []})


def lineage(round: Revision) -> list[Revision]:
    """A round, the one that it was fine-tuned from, and so on: all whose text its models read."""
    return [round, *(Revision(*ancestor) for ancestor in round.json(ORIGIN)["lineage"])]


def share_seen(trained: Revision, tested: Revision, splits: Sequence[str] = SPLITS) -> float:
    """How much of one revision's locked text was in another's corpus."""
    locked = _locked(tested, splits)
    if locked == _locked(trained, splits):
        return 0
    wanted = np.unique(np.concatenate([shingles(text, RUN_WORDS) for text in locked]))
    seen = np.zeros(len(wanted), bool)
    for shard in trained.files(layout.CORPUS).values():
        text = " ".join(text for _, _, text in read_texts(shard))
        seen |= np.isin(wanted, shingles(text, RUN_WORDS))
    return float(seen.sum() / max(1, len(seen)))


def _locked(round: Revision, splits: Sequence[str]) -> list[str]:
    files = (round.file(split_file(layout.HOLDOUT, split)) for split in splits)
    return [text for file in files for _, _, text in read_texts(file)]


def _check_shape(round: str, base: ModelParams, wanted: ModelParams) -> None:
    for name, value in base:
        if getattr(wanted, name) != value:
            raise UserError(
                f"model.{name} is {json.dumps(getattr(wanted, name))}, but the model of round "
                f"'{round}' has {json.dumps(value)}. Fine-tuning keeps the shape: change it back."
            )
