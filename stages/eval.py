"""Score one seed's model on the locked test, and sample from it."""

from wellread.disk import remove, replacing
from wellread.evaluation.evaluate import evaluate
from wellread.evaluation.locked import read_test
from wellread.evaluation.params import SampleParams
from wellread.pipeline.layout import EVAL, HOLDOUT, MODELS, TOKENIZER, TOKENS, of_seed
from wellread.pipeline.stage import run, snapshot
from wellread.tokens.store import read_tokens
from wellread.tokens.tokenizer import load_tokenizer


def main(seed: str) -> None:
    params = SampleParams(**snapshot("eval")["sample"])
    tokenizer, test = load_tokenizer(TOKENIZER), read_test(HOLDOUT, TOKENS)
    corpus = read_tokens(TOKENS, "train")
    with replacing(of_seed(EVAL, seed)) as out:
        evaluate(of_seed(MODELS, seed), tokenizer, test, corpus, params, out)
        remove(of_seed(EVAL, seed))


if __name__ == "__main__":
    run(main)
