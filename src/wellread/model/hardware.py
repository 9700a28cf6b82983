"""The device, and the precision that it computes in natively."""

import ctypes
import os
import platform
import shutil
from typing import NamedTuple

import torch

from wellread.errors import UserError
from wellread.model.params import ModelParams, TrainParams

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}

CORES = torch.get_num_threads()  # physical ones, or OMP_NUM_THREADS
VALUES_PER_THREAD = 65_536  # given less of a batch than this, a thread mostly waits for the others
# Compiling takes half a minute, and saves a thread 6 to 15 ns for each value that a layer outputs.
VALUES_TO_REPAY_COMPILING = 5e9


class Hardware(NamedTuple):
    device: str
    dtype: torch.dtype

    def autocast(self) -> torch.autocast:
        lower = self.dtype != torch.float32
        return torch.autocast(self.device, self.dtype if lower else None, enabled=lower)


def choose_hardware(params: TrainParams) -> Hardware:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.mps.is_available(), "cpu": True}
    device = next(filter(present.get, present)) if params.device == "auto" else params.device
    if not present[device]:
        raise UserError(f"train.device: PyTorch finds no {device} device here. Set it to auto.")
    precision = _native(device) if params.precision == "auto" else params.precision
    return Hardware(device, DTYPES[precision])


def choose_threads(model: ModelParams, train: TrainParams) -> int:
    """As many as a step can keep busy, or else a share that lets three seeds run side by side.

    The number decides the order of sums, and so it never depends on which seeds there are.
    """
    busy = train.batch_size * model.context * model.width // VALUES_PER_THREAD
    return min(CORES, max(1, busy, CORES // 3))


def should_compile(model: ModelParams, train: TrainParams) -> bool:
    """Decided by counting and not by the clock, since compiled code rounds differently."""
    values = train.steps * train.batch_size * model.context * model.width * model.layers
    return (
        values / choose_threads(model, train) > VALUES_TO_REPAY_COMPILING
        and choose_hardware(train).device == "cpu"
        and bool(shutil.which(os.environ.get("CXX", "g++")))
    )


def _native(device: str) -> str:
    if device == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if device == "cpu" and _cpu_has_bf16() else "fp32"


def _cpu_has_bf16() -> bool:
    """oneDNN also claims bf16 on plain AVX-512, where it is emulated and slower than fp32."""
    features = torch.cpu.get_capabilities()
    limit = os.environ.get("ONEDNN_MAX_CPU_ISA", os.environ.get("DNNL_MAX_CPU_ISA", "ALL")).upper()
    allowed = limit in ("ALL", "DEFAULT") or any(
        isa in limit for isa in ("BF16", "FP16", "AMX", "AVX10")
    )
    return allowed and bool(features.get("avx512_bf16") or features.get("amx_bf16"))


def keep_freed_memory() -> None:
    """glibc hands each large tensor back to the kernel, and the next step faults it in again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3  # from malloc.h
        libc = ctypes.CDLL(None)
        libc.mallopt(trim_threshold, 2**31 - 1)
        libc.mallopt(mmap_threshold, 2**25)  # the most that it accepts
