"""Bring in the round that `init_from` or `tokenizer` names, if one does."""

from wellread.model.params import ModelParams
from wellread.pipeline.base import bring_base, bring_tokenizer, no_base
from wellread.pipeline.revisions import Revision
from wellread.pipeline.stage import run, snapshot


def main() -> None:
    given = snapshot("base")
    no_base()
    if base := given["base"]:
        bring_base(Revision(base["round"], base["commit"]), ModelParams(**given["model"]))
    elif pinned := given["tokenizer"]:
        bring_tokenizer(Revision(pinned["round"], pinned["commit"]))


if __name__ == "__main__":
    run(main)
