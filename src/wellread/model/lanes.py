"""Seeds side by side. DVC runs one stage at a time, so while a seed trains, spare cores take the
next seeds to their last checkpoint. Their own stages then only write the result.
"""

import multiprocessing
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from wellread.errors import UserError
from wellread.model import hardware, ranks
from wellread.model.checkpoints import Checkpoint
from wellread.model.stored import History
from wellread.model.trainer import Run
from wellread.model.training import Training, train
from wellread.workers import Progress, end_with_parent, silently

Job = tuple[Run, Checkpoint]


def train_first(jobs: Sequence[Job], out: Path, progress: Progress = silently) -> History:
    """Train the first job into `out`, and beside it as many of the others as there is room for."""
    (run, checkpoint), *later = jobs
    room = 0 if checkpoint.finished else _lanes(run) - 1
    waiting = [job for job in later if not job[1].finished][:room]
    context = multiprocessing.get_context("spawn")
    # Daemons are ended when this process fails. They resume like any other run.
    others = [context.Process(target=_train_ahead, args=job, daemon=True) for job in waiting]
    for process in others:
        process.start()
    history = train(run, out, checkpoint, progress)
    for process in others:
        process.join()
    return history


def _lanes(run: Run) -> int:
    if hardware.choose_hardware(run.train).device != "cpu" or ranks.place()[1] > 1:
        return 1
    return hardware.CORES // hardware.choose_threads(run.model, run.train)


def _train_ahead(run: Run, checkpoint: Checkpoint) -> None:
    end_with_parent()
    with suppress(UserError, OSError, KeyboardInterrupt):  # the seed's own stage reports these
        training = Training(run, checkpoint)
        training.complete()
        training.save()
        checkpoint.finish(keep_state=True)
