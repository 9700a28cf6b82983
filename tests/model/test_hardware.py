import sys

import pytest
import torch

from wellread.errors import UserError
from wellread.model.hardware import choose_hardware, should_compile
from wellread.model.params import ModelParams, TrainParams


@pytest.fixture(autouse=True)
def only_a_cpu(monkeypatch):
    monkeypatch.delenv("ONEDNN_MAX_CPU_ISA", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.mps, "is_available", lambda: False)


@pytest.mark.parametrize(
    ("features", "limit", "dtype"),
    [
        ("avx2", "ALL", torch.float32),
        ("avx512_f", "ALL", torch.float32),
        ("avx512_bf16", "ALL", torch.bfloat16),
        ("avx512_bf16", "AVX2", torch.float32),
        ("amx_bf16", "avx512_core_amx", torch.bfloat16),
    ],
)
def test_a_cpu_never_emulates_bf16(features, limit, dtype, monkeypatch):
    monkeypatch.setenv("ONEDNN_MAX_CPU_ISA", limit)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {features: True})
    assert choose_hardware(TrainParams()) == ("cpu", dtype)


def test_an_older_gpu_gets_fp16(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(
        torch.cuda, "is_bf16_supported", lambda including_emulation=True: including_emulation
    )
    assert choose_hardware(TrainParams()) == ("cuda", torch.float16)


def test_a_device_that_is_not_there_is_named():
    with pytest.raises(UserError, match=r"train\.device.*no cuda"):
        choose_hardware(TrainParams(device="cuda"))


def test_only_a_long_run_with_a_compiler_compiles(monkeypatch):
    monkeypatch.setenv("CXX", sys.executable)
    assert not should_compile(ModelParams(), TrainParams())
    assert should_compile(ModelParams(), TrainParams(steps=10**6))
    monkeypatch.setenv("CXX", "no-such-compiler")
    assert not should_compile(ModelParams(), TrainParams(steps=10**6))
