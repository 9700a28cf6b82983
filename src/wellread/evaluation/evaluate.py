"""One model scored on the locked test, and sampled."""

import math
from collections.abc import Iterator
from pathlib import Path

from wellread.corpus.tables import write_rows
from wellread.disk import write_text
from wellread.evaluation.draws import (
    DRAW_BYTES,
    DRAWS,
    TEMPERATURES,
    Draw,
    cut_to_size,
    lead_ins,
    plan,
)
from wellread.evaluation.locked import LockedTest
from wellread.evaluation.params import SampleParams
from wellread.evaluation.results import BLOCKS, RESULT, BlockScore, Result, Sample
from wellread.model.generation import continuations
from wellread.model.gpt import GPT
from wellread.model.hardware import choose_hardware, keep_freed_memory
from wellread.model.params import TrainParams
from wellread.model.scoring import token_losses
from wellread.model.stored import WEIGHTS, era_file, eras, read_history
from wellread.model.weights import load_model
from wellread.tokens.store import Ids
from wellread.tokens.tokenizer import Tokenizer, can_spell

SPARE = 1.2  # a small model writes shorter tokens than it reads


def evaluate(
    trained: Path,
    tokenizer: Tokenizer,
    test: LockedTest,
    corpus: Ids,
    params: SampleParams,
    out: Path,
) -> Result:
    """Scores are computed in fp32, whatever the model was trained in."""
    keep_freed_memory()
    model = load_model(trained / WEIGHTS).to(choose_hardware(TrainParams()).device)
    losses = token_losses(model, test.tokens)
    prompts = [prompt for prompt in params.prompts if can_spell(tokenizer, prompt)] or [""]
    texts = continuations(model, tokenizer, prompts, params)
    samples = [Sample(prompt=p, text=text) for p, text in zip(prompts, texts, strict=True)]

    def continued(writer: GPT, **dials: float) -> str:
        return continuations(writer, tokenizer, prompts[:1], params.model_copy(update=dials))[0]

    result = Result(
        score=test.score(losses),
        history=read_history(trained),
        samples=samples,
        eras={step: continued(load_model(era_file(trained, step))) for step in eras(trained)},
        sweep={heat: continued(model, temperature=heat) for heat in TEMPERATURES},
    )
    write_rows(out / DRAWS, Draw, _draws(trained, tokenizer, corpus, params, result))
    write_rows(out / BLOCKS, BlockScore, test.block_scores(losses))
    write_text(out / RESULT, result.model_dump_json(indent=2))
    return result


def _draws(
    trained: Path, tokenizer: Tokenizer, corpus: Ids, params: SampleParams, result: Result
) -> Iterator[Draw]:
    tokens = math.ceil(SPARE * DRAW_BYTES * result.score.tokens / result.score.bytes)
    for step, temperature, count in plan(result.history.tokens_read, tokens, eras(trained)):
        model = load_model(trained / WEIGHTS if step is None else era_file(trained, step))
        prompts = lead_ins(corpus, tokenizer, count)
        dials = {"tokens": tokens, "temperature": temperature or params.temperature}
        texts = continuations(model, tokenizer, prompts, params.model_copy(update=dials))
        yield from (Draw(step, temperature, cut_to_size(text)) for text in texts)
