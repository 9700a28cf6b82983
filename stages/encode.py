"""Turn the corpus and the locked text into tokens."""

from wellread.disk import replacing
from wellread.pipeline.layout import CORPUS, ENCODE_LEDGER, HOLDOUT, TOKENIZER, TOKENS
from wellread.pipeline.stage import run
from wellread.tokens.encoding import encode
from wellread.views.progress import progress


def main() -> None:
    with (
        progress("Encoding") as update,
        replacing(TOKENS) as tokens,
        replacing(ENCODE_LEDGER) as ledger,
    ):
        encode(CORPUS, HOLDOUT, TOKENIZER, tokens, ledger, update)


if __name__ == "__main__":
    run(main)
