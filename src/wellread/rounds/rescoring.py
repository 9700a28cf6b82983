"""A round's models scored now, on its own test or another's. This needs no source files."""

import tempfile
from pathlib import Path

import numpy as np

from wellread.corpus.holdout.seal import split_file
from wellread.corpus.shards import read_shard
from wellread.errors import UserError
from wellread.evaluation.locked import LockedTest, align
from wellread.model.stored import WEIGHTS
from wellread.pipeline import layout
from wellread.pipeline.base import MOST_SEEN, lineage, share_seen
from wellread.rounds.losses import Losses, of_seeds
from wellread.rounds.round import Round
from wellread.tokens.tokenizer import load_tokenizer


def require_unseen(trained: Round, tested: Round) -> None:
    for ancestor in lineage(trained.revision):
        if (share := share_seen(ancestor, tested.revision, ["test"])) > MOST_SEEN:
            raise UserError(
                f"'{trained.name}' and '{tested.name}' have different locked tests, and "
                f"'{ancestor.name}' was trained on {share:.0%} of the newer one, so no fair score "
                "exists.\nRun both rounds' settings under one holdout.version, and compare those."
            )


def score(trained: Round, tested: Round) -> Losses:
    test = _encoded(trained, tested)
    seeds = trained.scores["seeds"]
    files = [trained.revision.file(layout.MODELS / seed / WEIGHTS) for seed in seeds]

    # Importing torch takes seconds, so whatever is missing has been reported by now.
    from wellread.model.scoring import token_losses
    from wellread.model.weights import load_model

    return of_seeds(*(test.block_scores(token_losses(load_model(f), test.tokens)) for f in files))


def _encoded(trained: Round, tested: Round) -> LockedTest:
    with tempfile.TemporaryDirectory() as scratch:
        tokenizer = load_tokenizer(trained.revision.copy(layout.TOKENIZER, Path(scratch)))
    documents = read_shard(tested.revision.file(split_file(layout.HOLDOUT, "test")))
    boundary = np.array([tokenizer.boundary], np.uint16)
    tokens = np.concatenate(
        [ids for d in documents for ids in (boundary, tokenizer.encode(d.text))]
    )
    return align(documents, tokens, list(map(len, tokenizer.pieces)))
