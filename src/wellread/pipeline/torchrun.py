"""The train stage under torchrun. The stage holds the workspace's lock and starts the ranks."""

import os
import shlex
import sys
import threading
from collections.abc import Callable

import psutil

from wellread.errors import UserError, without_traceback
from wellread.model import ranks
from wellread.pipeline import stage


def run(train: Callable[[str], None]) -> None:
    """Call `train` with the seed: in this process, or in each of torchrun's."""
    if "TORCHELASTIC_RUN_ID" in os.environ:
        _run_rank(train)
    elif options := os.environ.get("WELLREAD_TORCHRUN", "").strip():
        stage.run(lambda seed: _launch([*shlex.split(options), "-m", "stages.train", seed]))
    else:
        stage.run(train)


def _launch(arguments: list[str]) -> None:
    from torch.distributed import DistError
    from torch.distributed import run as torchrun
    from torch.distributed.elastic.multiprocessing.api import SignalException
    from torch.distributed.elastic.multiprocessing.errors import ChildFailedError
    from torch.distributed.elastic.rendezvous import RendezvousError

    try:
        torchrun.run(torchrun.parse_args(arguments))
    except SignalException:
        raise KeyboardInterrupt from None
    except ChildFailedError:
        raise UserError("A rank failed, and may say why above. `dvc repro` resumes.") from None
    except (DistError, RendezvousError, ValueError) as error:
        raise UserError(f"WELLREAD_TORCHRUN: {error}") from None


def _run_rank(train: Callable[[str], None]) -> None:
    threading.Thread(target=stage.end_with, args=[psutil.Process().parent()], daemon=True).start()
    with without_traceback(), ranks.joined():
        # Only the ranks that the stage started were told the seed.
        seeds = {seed for arguments in ranks.gather(sys.argv[1:]) for seed in arguments}
        if len(seeds) != 1:
            raise UserError("Run `dvc repro` on one machine, and give the others no seed.")
        train(*seeds)
