"""The weights under the names of Qwen3 or GPT-2. Every matrix is (outputs, inputs)."""

from collections.abc import Iterator

import torch
from torch import Tensor

from wellread.model.gpt import GPT
from wellread.model.params import ModelParams

GPT2_NAMES = {
    "embedding.": "wte.",
    "positions.": "wpe.",
    "layers.": "h.",
    "attention_norm.": "ln_1.",
    "attention.inner.": "attn.c_attn.",
    "attention.outer.": "attn.c_proj.",
    "feed_norm.": "ln_2.",
    "feed.inner.": "mlp.c_fc.",
    "feed.outer.": "mlp.c_proj.",
    "norm.": "ln_f.",
}


def stock_tensors(model: GPT) -> dict[str, Tensor]:
    weights = model.state_dict()
    head = {} if model.params.tied else {"lm_head.weight": weights.pop("head.weight")}
    return dict(_qwen3(weights, model.params) if model.params.modern else _gpt2(weights)) | head


def _gpt2(weights: dict[str, Tensor]) -> Iterator[tuple[str, Tensor]]:
    for name, weight in weights.items():
        for ours, theirs in GPT2_NAMES.items():
            name = name.replace(ours, theirs)
        yield f"transformer.{name}", weight


def _qwen3(weights: dict[str, Tensor], params: ModelParams) -> Iterator[tuple[str, Tensor]]:
    """Our norms have no gains, which is the same as gains of one."""
    C, D, K = params.width, params.head_width, params.key_heads
    yield "model.embed_tokens.weight", weights["embedding.weight"]
    yield "model.norm.weight", torch.ones(C)
    for layer in (f"layers.{number}" for number in range(params.layers)):
        q, k, v = weights[f"{layer}.attention.inner.weight"].split([C, K * D, K * D])
        gate, up = weights[f"{layer}.feed.inner.weight"].chunk(2)
        parts = {
            "input_layernorm": torch.ones(C),
            "self_attn.q_proj": _pairs_apart(q, D),
            "self_attn.k_proj": _pairs_apart(k, D),
            "self_attn.v_proj": v,
            "self_attn.q_norm": torch.ones(D),
            "self_attn.k_norm": torch.ones(D),
            "self_attn.o_proj": weights[f"{layer}.attention.outer.weight"],
            "post_attention_layernorm": torch.ones(C),
            "mlp.gate_proj": gate,
            "mlp.up_proj": up,
            "mlp.down_proj": weights[f"{layer}.feed.outer.weight"],
        }
        yield from ((f"model.{layer}.{name}.weight", part) for name, part in parts.items())


def _pairs_apart(weight: Tensor, D: int) -> Tensor:
    """Our RoPE turns channels 2i and 2i + 1 together. Qwen3's turns i and i + D/2."""
    return weight.reshape(-1, D // 2, 2, weight.shape[1]).transpose(1, 2).flatten(0, 2)
