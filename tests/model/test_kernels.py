"""The written-out operations against PyTorch's own: values and gradients."""

import pytest
import torch
from torch.nn import functional as F
from torch.testing import assert_close

from wellread.model import kernels
from wellread.model.optimizer import orthogonalise


def assert_same(ours, theirs, *shapes):
    torch.manual_seed(0)
    inputs = [torch.randn(shape, dtype=torch.float64, requires_grad=True) for shape in shapes]
    got, wanted = ours(*inputs).double(), theirs(*inputs)
    assert_close(got, wanted, rtol=1e-5, atol=1e-6)
    pull = torch.randn_like(wanted)
    gradients = (torch.autograd.grad(value, inputs, pull) for value in (got, wanted))
    assert_close(*gradients, rtol=1e-5, atol=1e-6)


def test_rms_norm():
    assert_same(kernels.rms_norm, lambda x: F.rms_norm(x, [8], eps=kernels.EPSILON), (3, 5, 8))


@pytest.mark.parametrize("key_heads", [1, 2, 4])
def test_attention(key_heads):
    def theirs(q, k, v):
        return F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)

    assert_same(kernels.attend, theirs, (3, 4, 7, 8), *[(3, key_heads, 7, 8)] * 2)


@pytest.mark.parametrize(
    ("chunk", "written_out"), [(1, True), (100, True), (9999, True), (1, False)]
)
def test_head_loss(chunk, written_out, monkeypatch):
    monkeypatch.setattr(kernels, "CHUNK_LOGITS", chunk)
    targets = torch.arange(69).view(23, 3) ** 2 % 11  # some rows name a token twice
    shares, bias = torch.tensor([0.5, 0.375, 0.125]), torch.linspace(-1, 1, 11, dtype=torch.float64)
    odds = shares.double() @ F.one_hot(targets, 11).double()
    monkeypatch.setattr(torch.Tensor, "is_cpu", written_out)
    assert_same(
        lambda x, weight: kernels.head_loss(x, weight, bias, targets, shares),
        lambda x, weight: F.cross_entropy(x @ weight.T + bias, odds),
        (23, 8),
        (11, 8),
    )


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("shape", [(32, 96), (96, 32)])
def test_orthogonalise_keeps_the_directions_and_levels_their_lengths(shape, dtype):
    torch.manual_seed(0)
    u, _, v = torch.linalg.svd(torch.randn(shape), full_matrices=False)
    uneven, single = u * torch.logspace(0, -1.5, 32) @ v, u[:, :1] @ v[:1]
    batch = torch.stack([1e-6 * uneven, single, 0 * single]).to(dtype)
    level, lone, nothing = orthogonalise(batch).float()
    assert_close(u.T @ level @ v.T, torch.eye(32), atol=0.3, rtol=0)
    assert torch.linalg.matrix_norm(lone, 2) < 1.5
    assert not nothing.any()
