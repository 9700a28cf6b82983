"""Make the corpus: no locked text and nothing twice. Then add up the ledgers."""

from wellread.corpus.accounts import Ledgers, corpus_metrics
from wellread.corpus.assembly import assemble
from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.holdout.seal import read_seals
from wellread.disk import replacing, write_json
from wellread.pipeline import layout
from wellread.pipeline.stage import run, snapshot
from wellread.views.progress import progress


def main() -> None:
    given = snapshot("dedup")
    scrubbed = {source: layout.SCRUB / source for source in given["sources"]}
    seal, params = read_seals(layout.SEAL).versions[given["version"]], DedupParams(**given["dedup"])
    left_out = set(given["left_out"])
    with (
        progress("Removing duplicates") as update,
        replacing(layout.CORPUS) as corpus,
        replacing(layout.DEDUP_LEDGER) as ledger,
    ):
        assemble(scrubbed, left_out, layout.HOLDOUT, seal, params, corpus, ledger, update)
    write_json(layout.CORPUS_METRICS, corpus_metrics(Ledgers(*layout.LEDGERS), scrubbed))


if __name__ == "__main__":
    run(main)
