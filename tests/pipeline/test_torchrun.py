"""Real ranks, on this machine's loopback."""

import socket
import sys

import pytest
from safetensors.numpy import load

MODEL = "models/seed-1/model.safetensors"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback")


def test_two_ranks_match_one_process_to_rounding(workspace):
    # Five windows do not divide evenly. Ranks draw their own dropout, so there is none.
    settings = {"steps": 12, "batch_size": 5, "dropout": 0, "precision": "fp32", "device": "cpu"}
    workspace.set({f"train.{name}": value for name, value in settings.items()})
    assert workspace.repro("train") == {"train@1"}
    alone = workspace.bytes(MODEL)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    workspace.environment |= {
        "WELLREAD_TORCHRUN": f"--nproc-per-node 2 --master-addr 127.0.0.1 --master-port {port}",
        "GLOO_SOCKET_IFNAME": "lo",
    }
    assert workspace.repro("train") == set()
    output = workspace.run("dvc", "repro", "--force", "--single-item", "train@1")
    assert output.count("Seed 1:") == 1
    assert workspace.bytes(MODEL) != alone  # or else one process did it all
    for name, weight in load(workspace.bytes(MODEL)).items():
        assert abs(weight).max() > 0.01
        assert weight == pytest.approx(load(alone)[name], abs=1e-3), name
