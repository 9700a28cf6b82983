"""Token folders made directly, for training without a workspace."""

import numpy as np

from wellread.disk import file_hash
from wellread.model.params import ModelParams, TrainParams
from wellread.model.trainer import Run
from wellread.tokens.store import INDEX, Index, token_file

VOCAB_SIZE = 400
CHOICES = 4


def chain(length, seed):
    """Each token is followed by one of four others, so the best possible score is two bits."""
    followers = np.random.default_rng(0).permuted([range(VOCAB_SIZE)] * CHOICES, axis=1).T
    tokens = [0]
    for choice in np.random.default_rng(seed).integers(CHOICES, size=length - 1):
        tokens.append(followers[tokens[-1], choice])
    return np.array(tokens, np.uint16)


def write_tokens(folder, length=30_000, seed=1):
    folder.mkdir(exist_ok=True)
    chain(length, seed).tofile(token_file(folder, "train"))
    chain(3000, 0).tofile(token_file(folder, "validation"))
    index = Index(
        vocab_size=VOCAB_SIZE,
        boundary=0,
        sources={"text": (0, length)},
        piece_bytes=[1] * VOCAB_SIZE,
        hashes={"train": file_hash(token_file(folder, "train"))},
    )
    (folder / INDEX).write_text(index.model_dump_json())
    return folder


def small_run(tokens, model=(), seed=1, **train):
    shape = ModelParams(**{"layers": 1, "width": 32, "context": 16, **dict(model)})
    return Run(shape, TrainParams(**{"steps": 30, "batch_size": 8, **train}), seed, tokens)
