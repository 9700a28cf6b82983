"""Small tokenizers, models with random weights, and text that is hard on both."""

import random
import string
from functools import cache

import torch

from tests.prose import essay
from wellread.model.gpt import GPT
from wellread.model.params import ModelParams
from wellread.tokens.bpe import train_bpe
from wellread.tokens.characters import train_characters

AWKWARD = [
    "  two before, three   between and one after ",
    "lines\n\n\n end\r\nin\tmany ways \n",
    "Write to <EMAIL>,<PHONE> or <NAME><NAME>; not to <EMAIL or <email>.",
    "<unk> <s>struck</s> <0x41> <|endoftext|> \\n",
    "naïve “café” — it’s 3.14159 ﬁ e\u0301 no\xa0break \ufeff\ufffd",
    "日本語の文章と中文句子。한국어 سلام",
    "👩‍👩‍👧 🙂🙂 🇳🇿",
    "▁ a▁b ▁▁the▅",
    "aaaaaaa ....... thethethe",
]
SHAPES = {
    "modern": {"kv_heads": 4},
    "grouped": {"kv_heads": 2, "tied": False, "hidden": 40},
    "classic": {"shape": "classic"},
    "classic-untied": {"shape": "classic", "tied": False, "hidden": 40},
}


@cache
def tokenizer_of(kind):
    """BPE has pieces for some of the awkward text, and must spell the rest."""
    prose = [essay(seed) for seed in range(4)]
    if kind == "bpe":
        return train_bpe(prose + AWKWARD[::2] * 5, 600)
    return train_characters([*prose, *AWKWARD, string.ascii_letters])


def random_model(vocab_size, **shape):
    """A new model's output layers are zero, which would hide most mistakes."""
    small = {"layers": 2, "width": 64, "heads": 4, "context": 64, "tied": True}
    torch.manual_seed(0)
    model = GPT(ModelParams(**small | shape), vocab_size).eval().requires_grad_(False)
    for name, weight in model.named_parameters():
        weight.normal_(mean=float(name.endswith("norm.weight")), std=0.2)
    return model


def full_logits(model, ids):
    """(T, V), from one pass with no cache."""
    return model.logits(model(torch.tensor([list(map(int, ids))])))[0]


def jumble(seed, length=40):
    """Scraps of the awkward text and of prose, joined anyhow."""
    draw, text = random.Random(seed), "".join(AWKWARD) + essay(0, 1)
    starts = (draw.randrange(len(text)) for _ in range(length))
    return "".join(text[start : start + draw.randint(1, 9)] for start in starts)
