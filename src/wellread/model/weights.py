"""A model on disk: one safetensors file, which carries its own shape."""

from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import load, save_file
from torch import Tensor

from wellread.disk import replacing
from wellread.model.gpt import GPT
from wellread.model.stored import HEADER_KEY, Header, read_header


def save_weights(path: Path, model: GPT, weights: Mapping[str, Tensor]) -> None:
    header = Header(model=model.params.spelled_out(), vocab_size=model.vocab_size)
    with replacing(path) as scratch:
        save_file(dict(weights), scratch, {HEADER_KEY: header.model_dump_json()})


def load_model(path: Path, dropout: float = 0) -> GPT:
    header = read_header(path)
    model = GPT(header.model, header.vocab_size, dropout)
    model.load_state_dict(load(path.read_bytes()))
    return model.eval()
