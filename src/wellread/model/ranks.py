"""Training under torchrun: each process takes some of a batch's windows, and all take one step."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor
from torch import distributed as dist

from wellread.errors import UserError


@contextmanager
def joined() -> Iterator[None]:
    if cuda := torch.cuda.is_available():
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]) % torch.cuda.device_count())
    dist.init_process_group("cpu:gloo,cuda:nccl" if cuda else "gloo")
    try:
        yield
    finally:
        dist.destroy_process_group()


def place() -> tuple[int, int]:
    """This process's rank, and how many there are."""
    several = dist.is_available() and dist.is_initialized()
    return (dist.get_rank(), dist.get_world_size()) if several else (0, 1)


def leads() -> bool:
    """One rank writes and prints for all."""
    return place()[0] == 0


def gather(value: Any) -> list[Any]:
    values = [value] * place()[1]
    if len(values) > 1:
        dist.all_gather_object(values, value)
    return values


def own_rows(windows: int) -> slice:
    rank, ranks = place()
    if windows < ranks:
        raise UserError(f"train.batch_size: {ranks} ranks need a batch of {ranks} or more.")
    return slice(windows * rank // ranks, windows * (rank + 1) // ranks)


def add_up(tensors: list[Tensor]) -> None:
    """Give each tensor its sum over the ranks, in one message."""
    if place()[1] > 1:
        flat = torch.cat([tensor.flatten() for tensor in tensors])
        dist.all_reduce(flat)
        for tensor, total in zip(tensors, flat.split([t.numel() for t in tensors]), strict=True):
            tensor.copy_(total.view_as(tensor))
