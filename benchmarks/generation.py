"""Tokens a second from wellread, and from Transformers' `generate` on the exported model.

Usage: python benchmarks/generation.py DATA

DATA holds science. OMP_NUM_THREADS sets the threads of both. The weights are random, which makes
no difference to the time. Both write greedily, because sampling slows Transformers more.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
import transformers

from wellread.export.hf import export_hf
from wellread.model.dials import Dials
from wellread.model.generation import continuations
from wellread.model.gpt import GPT
from wellread.model.params import ModelParams
from wellread.tokens.bpe import train_bpe
from wellread.tokens.tokenizer import Tokenizer

SHAPES = [ModelParams(), ModelParams(layers=6, width=384, heads=6, context=256)]
PROMPT = "One of the most important"
DIALS = Dials(temperature=0)
ROUNDS = 3

Writer = Callable[[list[str]], list[str]]


def transformers_writer(model: GPT, tokenizer: Tokenizer) -> Writer:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        export_hf(model, tokenizer, Path(folder), card="")
        theirs = transformers.AutoModelForCausalLM.from_pretrained(folder)
        their_tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    # It is spared the work of suppressing tokens and of watching for the end.
    theirs.generation_config = transformers.GenerationConfig(max_new_tokens=DIALS.tokens)

    @torch.inference_mode()
    def write(prompts: list[str]) -> list[str]:
        batch = their_tokenizer(prompts, return_tensors="pt")
        written = theirs.generate(**batch)[:, batch.input_ids.shape[1] :]
        assert written.shape[1] == DIALS.tokens
        return their_tokenizer.decode(written)

    return write


def rate(write: Writer, batch: int) -> float:
    start = time.perf_counter()
    write([PROMPT] * batch)
    return batch * DIALS.tokens / (time.perf_counter() - start)


def main(data: Path) -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    books = sorted(data.glob("science/*.txt"))
    tokenizer = train_bpe((book.read_text("utf-8", "replace") for book in books), 2048)
    print(f"Threads: {torch.get_num_threads()}")
    print("| Layers, width, context | Prompts | Transformers | wellread | Ratio |")
    for shape in SHAPES:
        model = GPT(shape, len(tokenizer.pieces)).eval()
        for weight in model.parameters():
            torch.nn.init.normal_(weight, std=0.02)
        ours = partial(continuations, model, tokenizer, dials=DIALS)
        theirs = transformers_writer(model, tokenizer)
        for batch in (1, 8):
            rounds = [(rate(theirs, batch), rate(ours, batch)) for _ in range(ROUNDS)]
            slow, fast = map(statistics.median, zip(*rounds, strict=True))
            name = f"{shape.layers}, {shape.width}, {shape.context}"
            print(f"| {name} | {batch} | {slow:,.0f} | {fast:,.0f} | {fast / slow:.1f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
