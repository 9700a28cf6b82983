"""A tiny model trained while a class watches: the real loop, a few steps at a time, in memory."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wellread.errors import UserError
from wellread.model.dials import Dials
from wellread.model.generation import continuations
from wellread.model.params import ModelParams, TrainParams
from wellread.model.stored import Point
from wellread.model.trainer import Run, Trainer
from wellread.tokens.prompts import prompt_tokens
from wellread.tokens.tokenizer import load_tokenizer
from wellread.workers import process_pool

# The first eras are short, since the writing changes most in them.
ERAS = (0, 30, 100, 200, 400, 600, 800)
LOOKS_PER_ERA = 10
LOOKS = [*(n for a, b in pairwise(ERAS) for n in range(a, b, (b - a) // LOOKS_PER_ERA)), ERAS[-1]]

# A tied embedding is not primed by counting, so this model starts out knowing nothing.
MODEL = ModelParams(layers=2, width=64, heads=2, context=32, tied=True)
TRAIN = TrainParams(steps=ERAS[-1], batch_size=16, device="cpu")
MEASURED_TOKENS = 4096
SAMPLE_BYTES = 200


class Sample(NamedTuple):
    point: Point
    prompt: str
    text: str


class Report(NamedTuple):
    """A lesson so far."""

    parameters: int = 0
    curve: tuple[Point, ...] = ()
    samples: tuple[Sample, ...] = ()  # one for each era, of which the last may be unfinished


class Lesson:
    def __init__(self, folder: Path) -> None:
        """`folder` holds the tokenizer's files and the encoded corpus."""
        self._tokenizer = load_tokenizer(folder)
        self._trainer = Trainer(Run(MODEL, TRAIN, seed=1, tokens=folder))
        self._report = Report(self._trainer.model.size)

    def advance(self, prompt: str) -> Report:
        """Train as far as the next look, measure and write. The first look is before any step."""
        parameters, curve, samples = self._report
        if len(curve) == len(LOOKS):
            return self._report
        prompt_tokens(self._tokenizer, prompt)  # refuse what cannot be spelled before training
        while self._trainer.step < LOOKS[len(curve)]:
            self._trainer.advance()
        point = self._trainer.measure(MEASURED_TOKENS)
        kept = (sample for sample in samples if sample.point.step in ERAS)
        sample = Sample(point, prompt, self._write(prompt))
        self._report = Report(parameters, (*curve, point), (*kept, sample))
        return self._report

    def _write(self, prompt: str) -> str:
        """The draws are the same each time, so that only the model's learning changes the text."""
        pieces = self._tokenizer.pieces
        dials = Dials(tokens=SAMPLE_BYTES * len(pieces) // sum(map(len, pieces)))
        return continuations(self._trainer.model, self._tokenizer, [prompt], dials)[0]


class LessonApart:
    """A lesson in its own process, where it can hold neither this one's GIL nor its settings."""

    def __init__(self, scratch: Path, copy_corpus: Callable[[Path], None]) -> None:
        self.report = Report()
        self._scratch, self._copy_corpus = scratch, copy_corpus
        self._folder: TemporaryDirectory[str] | None = None
        self._pool: Executor | None = None
        self._lock = threading.Lock()

    def advance(self, prompt: str) -> Report:
        with self._lock:
            try:
                self.report = self._started().submit(_advance, prompt).result()
            except BrokenExecutor:
                self._pool, self._folder, self.report = None, None, Report()
                raise UserError("The training process died. Press Train to start over.") from None
            return self.report

    def reset(self) -> Report:
        """The next lesson reads the corpus as it is then."""
        with self._lock:
            if self._folder:
                self._folder.cleanup()
            self._folder, self.report = None, Report()
            return self.report

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self.reset()

    def _started(self) -> Executor:
        self._pool = self._pool or process_pool(1)
        if not self._folder:
            # Training maps its files, which on Windows would keep DVC from replacing them.
            folder = TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True)
            try:
                self._copy_corpus(Path(folder.name))
                self._pool.submit(_start, Path(folder.name)).result()
            except BaseException:
                folder.cleanup()
                raise
            self._folder = folder
        return self._pool


_lesson: Lesson  # the worker's


def _start(folder: Path) -> None:
    global _lesson
    _lesson = Lesson(folder)


def _advance(prompt: str) -> Report:
    return _lesson.advance(prompt)
