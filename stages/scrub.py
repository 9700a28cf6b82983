"""Replace one source's personal data with placeholders."""

from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.stage import scrub_source
from wellread.pipeline.layout import CLEAN, INGEST, SCRUB, SCRUB_LEDGER
from wellread.pipeline.stage import run, snapshot


def main(source: str) -> None:
    params = ScrubParams(**snapshot("scrub")["scrub"])
    scrub_source(INGEST / source, CLEAN / source, SCRUB / source, SCRUB_LEDGER / source, params)


if __name__ == "__main__":
    run(main)
