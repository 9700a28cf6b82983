"""An export's card names the model that it was made from. Its weights show whether that is true."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from wellread.model.stored import WEIGHTS

CLAIM = "It describes `{output}`, whose MD5 is `{md5}`."
CLAIMED = re.compile(CLAIM.format(output=r"[\w./-]+", md5="([0-9a-f]{32})").encode())
CARD_WITHIN = 1 << 20  # a GGUF file has its card among its first fields


class Export(NamedTuple):
    md5: str  # of the model that its card names
    weights: Path

    def holds(self, model: Path) -> bool:
        """Whether it has every number of that model. Each format lays them out in its own way."""
        with suppress(OSError, SafetensorError, TypeError, ValueError, IndexError):
            exported = np.sort(_bits(_tensors(self.weights)))
            wanted = np.sort(_bits(load_file(model).values()))
            return np.array_equal(exported[exported.searchsorted(wanted)], wanted)
        return False


def export_at(target: Path) -> Export | None:
    """A GGUF file, a Transformers folder, or the weights in one."""
    if target.is_dir():
        card, weights = target / "README.md", target / WEIGHTS
    elif target.suffix == ".safetensors":
        card, weights = target.with_name("README.md"), target
    elif target.suffix == ".md":
        card, weights = target, target.with_name(WEIGHTS)
    else:
        card = weights = target
    with suppress(FileNotFoundError), card.open("rb") as file:
        if found := CLAIMED.search(file.read(CARD_WITHIN)):
            return Export(found[1].decode(), weights)
    return None


def _tensors(file: Path) -> Iterable[NDArray[np.generic]]:
    if file.suffix == ".safetensors":
        return load_file(file).values()
    from gguf import GGUFReader

    return [tensor.data for tensor in GGUFReader(file).tensors]


def _bits(tensors: Iterable[NDArray[np.generic]]) -> NDArray[np.uint32]:
    return np.concatenate([t.astype(np.float32).ravel() for t in tensors]).view(np.uint32)
