"""Where an unfinished run keeps its state, under a name that only the same run will look for."""

import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch

from wellread.disk import file_hash, remove, replacing, short_hash, write_text
from wellread.model import ranks
from wellread.model.hardware import choose_hardware, choose_threads, should_compile
from wellread.model.trainer import Run
from wellread.tokens.store import read_index


class Checkpoint:
    def __init__(self, folder: Path, run: Run, code: object) -> None:
        """`code` is anything that changes when the code does."""
        self.name = name = short_hash(
            code,
            run.model.model_dump(),
            run.train.model_dump(),
            run.seed,
            run.weights,
            run.base and file_hash(run.base),
            read_index(run.tokens).model_dump(),
            str(choose_hardware(run.train)),
            choose_threads(run.model, run.train),
            should_compile(run.model, run.train),
            ranks.place()[1],
        )
        self._folder, self._state, self._mark = folder, folder / f"{name}.pt", folder / name

    def save(self, state: dict[str, Any]) -> None:
        with replacing(self._state) as scratch, scratch.open("wb") as file:
            torch.save(state, file)

    def load(self) -> dict[str, Any] | None:
        """With no state, or a damaged one, the run starts over and reaches the same weights."""
        with suppress(Exception):  # a damaged header raises any of half a dozen kinds
            with zipfile.ZipFile(self._state) as archive:
                intact = archive.testzip() is None  # torch does not verify its own checksums
            if intact:
                return dict(torch.load(self._state, "cpu", weights_only=True))
        return None

    @property
    def finished(self) -> bool:
        return self._mark.exists()

    def finish(self, *, keep_state: bool) -> None:
        if not keep_state:
            remove(self._folder)
        write_text(self._mark, "")
