"""One model scored on the locked test, and sampled."""

import math
from collections.abc import Iterator
from pathlib import Path

from wellread.corpus.tables import write_rows
from wellread.disk import write_text
from wellread.evaluation.draws import DRAW_BYTES, DRAWS, Draw, cut_to_size, plan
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
from wellread.tokens.tokenizer import Tokenizer, can_spell

BATCH_ROWS = 100


def evaluate(
    trained: Path, tokenizer: Tokenizer, test: LockedTest, params: SampleParams, out: Path
) -> Result:
    """Scores are computed in fp32, whatever the model was trained in."""
    keep_freed_memory()
    model = load_model(trained / WEIGHTS).to(choose_hardware(TrainParams()).device)
    losses = token_losses(model, test.tokens)
    prompts = [prompt for prompt in params.prompts if can_spell(tokenizer, prompt)] or [""]
    texts = continuations(model, tokenizer, prompts, params)
    samples = [Sample(prompt=p, text=text) for p, text in zip(prompts, texts, strict=True)]
    result = Result(score=test.score(losses), history=read_history(trained), samples=samples)
    write_rows(out / DRAWS, Draw, _draws(model, trained, tokenizer, params, result))
    write_rows(out / BLOCKS, BlockScore, test.block_scores(losses))
    write_text(out / RESULT, result.model_dump_json(indent=2))
    return result


def _draws(
    best: GPT, trained: Path, tokenizer: Tokenizer, params: SampleParams, result: Result
) -> Iterator[Draw]:
    """With no prompt, so that the model starts whatever kind of paragraph it has read."""
    tokens = math.ceil(DRAW_BYTES * result.score.tokens / result.score.bytes)
    device = best.head_weight.device
    for step, temperature, count in plan(result.history.tokens_read, tokens, eras(trained)):
        model = best if step is None else load_model(era_file(trained, step)).to(device)
        dials = {"tokens": tokens, "temperature": temperature or params.temperature}
        for done in range(0, count, BATCH_ROWS):
            these = params.model_copy(update={**dials, "seed": params.seed + done})
            texts = continuations(model, tokenizer, [""] * min(BATCH_ROWS, count - done), these)
            yield from (Draw(step, temperature, cut_to_size(text)) for text in texts)
