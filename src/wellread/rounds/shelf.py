"""The trained models of a workspace, by round and era, for a program that stays open.

All is read from DVC's cache, where no file changes. So `dvc repro` can delete and rewrite its
outputs meanwhile, and a model never meets another run's tokenizer.
"""

import random
import re
import textwrap
import threading
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wellread.corpus.holdout.seal import split_file
from wellread.corpus.shards import read_texts
from wellread.errors import UserError
from wellread.model.gpt import GPT
from wellread.model.stored import ERAS, HISTORY, WEIGHTS, History, era_file
from wellread.model.weights import load_model
from wellread.pipeline import layout
from wellread.pipeline.git import tagged_commits
from wellread.pipeline.revisions import DVC_LOCK, WORKSPACE, Missing, Revision, rounds
from wellread.provenance.explain import Explainer, Explanation
from wellread.provenance.runs import Run
from wellread.tokens.tokenizer import Tokenizer, load_tokenizer

OPEN_MODELS = 8  # all the eras of one round, and a few more
PASSAGE = 200  # characters


class Era(NamedTuple):
    step: int
    validation: float  # bits per byte
    best: bool


class Trained:
    """One seed of one run."""

    def __init__(self, run: Run, seed: int | None) -> None:
        seeds = [s for s in _seeds(run) if f"train@{s}" in run.stages]
        if not seeds:
            raise Missing("There is no trained model yet. Run `dvc repro`.")
        self.seed = str(seed) if str(seed) in seeds else seeds[0]
        self.run, self.stage = run, f"train@{self.seed}"
        self._folder = layout.of_seed(layout.MODELS, self.seed)
        self.version = run.md5(self._folder)
        _require_intact(run, self.stage)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        with TemporaryDirectory() as scratch:
            return load_tokenizer(self.run.copy(layout.TOKENIZER, Path(scratch)))

    @cached_property
    def eras(self) -> list[Era]:
        """The steps at which weights were kept, and last the weights that the round goes by."""
        history = History.model_validate_json(self.run.file(self._folder / HISTORY).read_bytes())
        files = self.run.files(self._folder / ERAS)
        kept = (point for point in history.curve if era_file(self._folder, point.step) in files)
        best = Era(history.best.step, history.best.validation, True)
        return [*(Era(point.step, point.validation, False) for point in kept), best]

    def model(self, step: int | None = None) -> GPT:
        """The weights of an era or, with no step, the best."""
        return _load(self, self._folder / WEIGHTS if step is None else era_file(self._folder, step))

    def unseen_passage(self) -> str:
        """The start of a paragraph of the validation text, drawn afresh."""
        texts = read_texts(self.run.file(split_file(layout.HOLDOUT, "validation")))
        paragraphs = [each for _, _, text in texts for each in re.split(r"\n\n+", text)]
        chosen = random.choice([each for each in paragraphs if len(each) > PASSAGE] or paragraphs)
        return textwrap.wrap(chosen[: 2 * PASSAGE], PASSAGE)[0]


class Shelf:
    def __init__(self, seed: int | None = None) -> None:
        """A round that lacks the seed gives its first."""
        self._seed = seed
        self._tags: list[tuple[str, str]] = []
        self._rounds: dict[str, Revision] = {}
        self._of_round = lru_cache(OPEN_MODELS)(Trained)
        self._lock_file: bytes | None = None
        self._latest: Trained | None = None
        self._reading, self._tracing = threading.Lock(), threading.Lock()

    def names(self) -> list[str]:
        """The workspace, and then the rounds from the newest."""
        with suppress(UserError):  # a copy without Git has no rounds, but has its model
            if (tags := tagged_commits()) != self._tags:
                self._rounds, self._tags = {each.name: each for each in rounds()}, tags
        return [WORKSPACE, *reversed(self._rounds)]

    def open(self, name: str = WORKSPACE) -> Trained:
        if name == WORKSPACE:
            return self._workspace()
        if name not in self._rounds and name not in self.names():
            raise Missing("That round is gone. Choose another.")
        return self._of_round(Run.of(self._rounds[name]), self._seed)

    def explain(self, name: str, text: str) -> Explanation:
        with self._tracing:  # the first call may build the index
            return _explainer(self.open(name)).explain(text)

    def _workspace(self) -> Trained:
        """While a run is under way, the model from before it."""
        with self._reading:
            run = Run()
            if (lock_file := run.tracked(DVC_LOCK)) != self._lock_file or not self._latest:
                self._latest, self._lock_file = self._newest(run), lock_file
            return self._latest

    def _newest(self, run: Run) -> Trained:
        if not self._latest:
            return Trained(run, self._seed)
        with suppress(UserError, KeyError, TypeError):  # DVC may be halfway through writing it
            if run.is_whole((found := Trained(run, self._seed)).stage):
                return found
        return self._latest


def copy_corpus(to: Path) -> None:
    """The workspace's tokens, and the tokenizer that made them, into one folder."""
    run = Run()
    if "encode" not in run.stages:
        raise Missing("There is no corpus to train on yet. Run `dvc repro encode`.")
    _require_intact(run, "encode")
    for path in (layout.TOKENIZER, layout.TOKENS):
        run.copy(path, to)


def _seeds(run: Run) -> list[str]:
    """dvc.lock keeps the stages of seeds that are no longer listed."""
    return list(
        run.stages.get("scan", {}).get("params", {}).get(layout.PARAMS.name, {}).get("seeds", ())
    )


def _require_intact(run: Run, stage: str) -> None:
    if any(path in (layout.TOKENIZER, layout.TOKENS) for _, path in run.broken_links(stage)):
        raise UserError(
            f"The run in '{run.name}' has made new tokens, but has not finished {stage}. "
            "Wait for `dvc repro` to end, or run it again."
        )


@lru_cache(OPEN_MODELS)
def _load(trained: Trained, weights: Path) -> GPT:
    return load_model(trained.run.file(weights))


@lru_cache(1)
def _explainer(trained: Trained) -> Explainer:
    return Explainer(trained.run)
