"""Apply the cleaning rules to one source."""

from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.stage import clean_source
from wellread.disk import replacing
from wellread.pipeline.layout import CLEAN, CLEAN_LEDGER, INGEST
from wellread.pipeline.stage import run, snapshot


def main(source: str) -> None:
    params = CleanParams(**snapshot(f"clean-{source}")["clean"])
    with replacing(CLEAN / source) as cleaned, replacing(CLEAN_LEDGER / source) as ledger:
        clean_source(INGEST / source, cleaned, ledger, params)


if __name__ == "__main__":
    run(main)
