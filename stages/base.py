"""Bring in the round that `init_from` or `tokenizer` names, if one does."""

from wellread.model.params import ModelParams
from wellread.pipeline.base import bring_base, bring_tokenizer, no_base
from wellread.pipeline.stage import run, snapshot


def main() -> None:
    given = snapshot("base")
    no_base()
    if given["base"]:
        bring_base(**given["base"], model=ModelParams(**given["model"]))
    elif given["tokenizer"]:
        bring_tokenizer(**given["tokenizer"])


if __name__ == "__main__":
    run(main)
