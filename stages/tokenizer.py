"""Train the tokenizer on the corpus, or take the base round's."""

from wellread.disk import replacing
from wellread.pipeline.layout import BASE_TOKENIZER, CORPUS, HOLDOUT, TOKENIZER
from wellread.pipeline.stage import run, snapshot
from wellread.tokens.params import TokenizerParams
from wellread.tokens.tokenizer import load_tokenizer, train_tokenizer


def main() -> None:
    if BASE_TOKENIZER.exists():
        tokenizer = load_tokenizer(BASE_TOKENIZER)
    else:
        params = TokenizerParams(**snapshot("tokenizer")["tokenizer"])
        tokenizer = train_tokenizer(CORPUS, HOLDOUT, params)
    with replacing(TOKENIZER) as folder:
        folder.mkdir()
        tokenizer.save(folder)


if __name__ == "__main__":
    run(main)
