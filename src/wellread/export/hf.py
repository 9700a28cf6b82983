"""A folder that Transformers loads as a stock Qwen3 or GPT-2."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from safetensors.torch import save
from torch import Tensor

from wellread.disk import write_json, write_text
from wellread.export.destination import new_folder
from wellread.export.tensors import stock_tensors
from wellread.export.vocabulary import BOUNDARY, UNUSED, Token, vocabulary
from wellread.model.gpt import GPT, ROPE_BASE
from wellread.model.kernels import EPSILON, LAYER_NORM_EPSILON
from wellread.model.params import ModelParams
from wellread.tokens.tokenizer import Tokenizer

Json = dict[str, object]


def export_hf(model: GPT, tokenizer: Tokenizer, folder: Path, card: str) -> None:
    params, tokens = model.params, list(vocabulary(tokenizer))
    controls = {token.name: id for id, token in enumerate(tokens) if token.kind == "control"}
    roles = {"bos_token": BOUNDARY, "eos_token": BOUNDARY, "pad_token": UNUSED}
    role_ids = {f"{role}_id": controls.get(name) for role, name in roles.items()}
    files: dict[str, Json] = {
        "config.json": {
            **(_qwen3(params) if params.modern else _gpt2(params)),
            **role_ids,
            "vocab_size": model.vocab_size,
            "tie_word_embeddings": params.tied,
            "dtype": "float32",
        },
        # `wellread generate` never writes these either.
        "generation_config.json": {**role_ids, "suppress_tokens": [*controls.values()] or None},
        "tokenizer.json": _tokenizer(tokens),
        "tokenizer_config.json": {
            # Without a class, Transformers would impose Qwen's or GPT-2's own way to split text.
            "tokenizer_class": "PreTrainedTokenizerFast",
            **(roles if controls else {}),
            "model_input_names": ["input_ids", "attention_mask"],
            "model_max_length": params.context,
            "padding_side": "left",
            "clean_up_tokenization_spaces": False,
        },
    }
    with new_folder(folder) as scratch:
        for name, content in files.items():
            write_json(scratch / name, content)
        write_text(scratch / "README.md", card)
        (scratch / "model.safetensors").write_bytes(save(_tensors(model), {"format": "pt"}))


def _tensors(model: GPT) -> dict[str, Tensor]:
    """The layers of Transformers' GPT-2 keep their matrices as (inputs, outputs)."""
    return {
        name: (tensor.t() if name.startswith("transformer.h.") else tensor).contiguous()
        for name, tensor in stock_tensors(model).items()
    }


def _qwen3(params: ModelParams) -> Json:
    return {
        "architectures": ["Qwen3ForCausalLM"],
        "model_type": "qwen3",
        "num_hidden_layers": params.layers,
        "hidden_size": params.width,
        "intermediate_size": params.hidden_width,
        "num_attention_heads": params.heads,
        "num_key_value_heads": params.key_heads,
        "head_dim": params.head_width,
        "max_position_embeddings": params.context,
        "rms_norm_eps": EPSILON,
        "rope_theta": ROPE_BASE,
    }


def _gpt2(params: ModelParams) -> Json:
    return {
        "architectures": ["GPT2LMHeadModel"],
        "model_type": "gpt2",
        "n_layer": params.layers,
        "n_embd": params.width,
        "n_inner": params.hidden_width,
        "n_head": params.heads,
        "n_positions": params.context,
        "layer_norm_epsilon": LAYER_NORM_EPSILON,
        "activation_function": "gelu",
    }


def _tokenizer(tokens: Sequence[Token]) -> Json:
    """Spaces stay spaces, so U+2581 is not taken for one. Characters are BPE with no merges."""
    exactly = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": id, "content": name, "special": kind == "control", **exactly}
            for id, (name, kind) in enumerate(tokens)
            if kind in ("control", "placeholder")
        ],
        "pre_tokenizer": {
            "type": "Split",
            "pattern": {"String": " "},
            "behavior": "MergedWithNext",
            "invert": False,
        },
        "model": {
            "type": "BPE",
            "vocab": {token.name: id for id, token in enumerate(tokens)},
            "merges": list(_merges([name for name, kind in tokens if kind == "text"])),
            "byte_fallback": True,
            # Characters have no such token, so an unseen one is an error and is not dropped.
            "unk_token": UNUSED,
        },
        "decoder": {"type": "Sequence", "decoders": [{"type": "ByteFallback"}, {"type": "Fuse"}]},
    }


def _merges(pieces: Sequence[str]) -> Iterator[tuple[str, str]]:
    """sentencepiece joins any two neighbours that make a piece, the lowest id first."""
    known = set(pieces)
    for piece in pieces:
        halves = ((piece[:cut], piece[cut:]) for cut in range(1, len(piece)))
        yield from filter(known.issuperset, halves)
