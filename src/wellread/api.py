"""What your own Python code may rely on. Every other module can change between versions."""

import os
from collections.abc import Sequence
from pathlib import Path

from wellread.corpus.shards import read_texts, shards_in
from wellread.errors import UserError
from wellread.model.dials import Dials
from wellread.model.generation import continuations
from wellread.model.stored import WEIGHTS
from wellread.model.weights import load_model
from wellread.pipeline import layout
from wellread.pipeline.params import load_params
from wellread.rounds.exams import accuracy_interval
from wellread.tokens.tokenizer import load_tokenizer

__all__ = ["Model", "UserError", "accuracy_interval", "training_texts"]

Folder = str | os.PathLike[str]


class Model:
    """A workspace's model of one seed, or else of its first."""

    def __init__(self, workspace: Folder = ".", seed: int | None = None) -> None:
        root = Path(workspace)
        seed = load_params(root / layout.PARAMS).seeds[0] if seed is None else seed
        self._gpt = load_model(root / layout.of_seed(layout.MODELS, seed) / WEIGHTS)
        self._tokenizer = load_tokenizer(root / layout.TOKENIZER)
        self.context = self._gpt.params.context

    def write(
        self, prompts: Sequence[str], stop: str | Sequence[str] = (), **dials: float
    ) -> list[str]:
        """What follows each prompt, up to and including the first stop."""
        if isinstance(prompts, str):
            raise TypeError("write() takes a list of prompts: write([prompt])")
        stops = list(filter(None, [stop] if isinstance(stop, str) else stop))
        return continuations(
            self._gpt, self._tokenizer, prompts, Dials.model_validate(dials), stops
        )


def training_texts(workspace: Folder = ".") -> list[str]:
    """Each document as the model read it: cleaned, scrubbed and without the locked text."""
    if not (shards := shards_in(Path(workspace, layout.CORPUS))):
        raise UserError(f"{workspace} has no corpus yet. Run `dvc repro` there first.")
    return [text for shard in shards for _, _, text in read_texts(shard)]
