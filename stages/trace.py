"""Find the passages that the samples share with the corpus."""

from wellread.evaluation.results import read_result
from wellread.pipeline.layout import CORPUS, EVAL, INDEX, TRACE, of_seed
from wellread.pipeline.stage import run, snapshot
from wellread.provenance.samples import trace_samples
from wellread.provenance.tracing import Tracer


def main() -> None:
    results = {seed: read_result(of_seed(EVAL, seed)) for seed in snapshot("trace")["seeds"]}
    trace_samples(results, Tracer(CORPUS, INDEX), TRACE)


if __name__ == "__main__":
    run(main)
