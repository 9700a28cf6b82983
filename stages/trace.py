"""Trace the samples to the corpus, and measure how the models write."""

from wellread.corpus.holdout.seal import split_file
from wellread.corpus.shards import read_shard, shards_in
from wellread.disk import write_json
from wellread.evaluation.draws import read_draws
from wellread.evaluation.results import read_result
from wellread.evaluation.summary import rounded
from wellread.pipeline import layout
from wellread.pipeline.stage import run, snapshot
from wellread.provenance.samples import trace_samples
from wellread.provenance.tracing import Tracer
from wellread.provenance.writing import every_rule, writing_metrics


def main() -> None:
    given, shards = snapshot("trace"), shards_in(layout.CORPUS)
    folders = {seed: layout.of_seed(layout.EVAL, seed) for seed in given["seeds"]}
    tracer = Tracer(shards, layout.INDEX)
    trace_samples({seed: read_result(f) for seed, f in folders.items()}, tracer, layout.TRACE)
    draws = [draw for folder in folders.values() for draw in read_draws(folder)]
    human = read_shard(split_file(layout.HOLDOUT, "test"))
    metrics = writing_metrics(draws, human, tracer, every_rule(given["own_rules"], shards))
    write_json(layout.WRITING_METRICS, rounded(metrics))


if __name__ == "__main__":
    run(main)
