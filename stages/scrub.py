"""Replace one source's personal data with placeholders."""

from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.stage import scrub_source
from wellread.disk import file_hash, replacing
from wellread.errors import UserError
from wellread.pipeline.layout import CLEAN, INGEST, SCRUB, SCRUB_LEDGER
from wellread.pipeline.stage import run, snapshot


def main(source: str) -> None:
    given = snapshot("scrub")
    params = ScrubParams(**given["scrub"])
    with replacing(SCRUB / source) as scrubbed, replacing(SCRUB_LEDGER / source) as ledger:
        scrub_source(INGEST / source, CLEAN / source, scrubbed, ledger, params)
        # The snapshot holds only the terms' hash, and DVC would keep this output under it.
        if (terms := params.terms_file) and file_hash(terms) != given["terms"]:
            raise UserError(f"{terms} changed during the run. Run the command again.")


if __name__ == "__main__":
    run(main)
