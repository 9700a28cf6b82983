"""One model scored on the locked test, and sampled."""

from pathlib import Path

from wellread.corpus.tables import write_rows
from wellread.disk import write_text
from wellread.evaluation.locked import LockedTest
from wellread.evaluation.params import SampleParams
from wellread.evaluation.results import BLOCKS, RESULT, BlockScore, Result, Sample
from wellread.model.generation import continuations
from wellread.model.hardware import choose_hardware, keep_freed_memory
from wellread.model.params import TrainParams
from wellread.model.scoring import token_losses
from wellread.model.stored import WEIGHTS, read_history
from wellread.model.weights import load_model
from wellread.tokens.tokenizer import Tokenizer, can_spell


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
    write_rows(out / BLOCKS, BlockScore, test.block_scores(losses))
    write_text(out / RESULT, result.model_dump_json(indent=2))
    return result
