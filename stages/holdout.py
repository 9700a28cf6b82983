"""Lock the validation and test text, or check that it is still what was locked."""

from wellread.corpus.clean.params import CleanParams
from wellread.corpus.holdout.origin import Inputs
from wellread.corpus.holdout.params import HoldoutParams
from wellread.corpus.holdout.stage import hold_out
from wellread.corpus.scrub.params import ScrubParams
from wellread.pipeline.layout import CLEAN_LEDGER, HOLDOUT, INGEST, SCRUB, SEAL
from wellread.pipeline.stage import run, snapshot


def main() -> None:
    given = snapshot("holdout")
    inputs = Inputs(
        ingested={source: INGEST / source for source in given["sources"]},
        scrubbed={source: SCRUB / source for source in given["sources"]},
        clean_ledger=CLEAN_LEDGER,
        clean=CleanParams(**given["clean"]),
        scrub=ScrubParams(**given["scrub"]),
    )
    hold_out(inputs, HoldoutParams(**given["holdout"]), HOLDOUT, SEAL)


if __name__ == "__main__":
    run(main)
