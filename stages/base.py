"""Bring in the round that `init_from` names, if it names one."""

from wellread.model.params import ModelParams
from wellread.pipeline.base import bring_base, no_base
from wellread.pipeline.stage import run, snapshot


def main() -> None:
    given = snapshot("base")
    no_base()
    if given["base"]:
        bring_base(**given["base"], model=ModelParams(**given["model"]))


if __name__ == "__main__":
    run(main)
