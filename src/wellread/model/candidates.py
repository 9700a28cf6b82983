"""The likeliest next tokens, as the lab and the player show them."""

from typing import NamedTuple

import numpy as np

from wellread.model.dials import Dials
from wellread.model.generation import probabilities
from wellread.model.gpt import GPT
from wellread.model.reader import Floats, Reader
from wellread.tokens.labels import label
from wellread.tokens.prompts import prompt_tokens, unwritable
from wellread.tokens.tokenizer import Tokenizer

SHOWN = 8
UNTOUCHED = Dials(temperature=1, top_k=0, top_p=1)


class Candidate(NamedTuple):
    id: int
    label: str
    chance: float  # of being drawn, under the dials. It is 0 where they cut the token off
    raw: float  # the model's own chance, before any dial


def next_logits(model: GPT, tokenizer: Tokenizer, prompt: str) -> Floats:
    """(V,): what `generate` draws a prompt's first token from."""
    reader = Reader(model, [prompt_tokens(tokenizer, prompt)])
    logits: Floats = reader.next_logits()[0] - unwritable(tokenizer)
    return logits


def candidates(
    logits: Floats, tokenizer: Tokenizer, dials: Dials, count: int = SHOWN
) -> list[Candidate]:
    """The likeliest first. Turning a dial changes their chances, and not their order."""
    chances, raw = probabilities(logits, dials), probabilities(logits, UNTOUCHED)
    ids = np.lexsort((-chances, -logits))[:count].tolist()  # top-k keeps some of a tie only
    return [Candidate(id, label(tokenizer, id), float(chances[id]), float(raw[id])) for id in ids]
