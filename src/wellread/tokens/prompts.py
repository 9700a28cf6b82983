"""What a model reads of a prompt, and which tokens it may answer with."""

import numpy as np
from numpy.typing import NDArray

from wellread.tokens.tokenizer import Tokenizer, can_spell


def prompt_tokens(tokenizer: Tokenizer, prompt: str) -> list[int]:
    # An empty prompt asks for a new paragraph. Line breaks alone all look alike to the model,
    # which could not tell that it has had enough of them.
    opening = ".\n\n" if can_spell(tokenizer, ".") else "\n"
    ids: list[int] = tokenizer.encode(prompt or opening).tolist()
    return ids


def unwritable(tokenizer: Tokenizer) -> NDArray[np.float32]:
    """To take from the logits: infinity for each token that stands for no text."""
    return np.array([0 if piece else np.inf for piece in tokenizer.pieces], np.float32)
