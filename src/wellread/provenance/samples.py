"""Each seed's samples, with the passages that they share with the corpus."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter

from wellread.evaluation.results import Result, Sample
from wellread.provenance.tracing import Match, Tracer


class TracedSample(Sample):
    seed: int
    matches: list[Match]  # positions in `text`


SAMPLES = TypeAdapter(list[TracedSample])


def trace_samples(results: Mapping[int, Result], tracer: Tracer, out: Path) -> None:
    traced = [
        TracedSample(**dict(sample), seed=seed, matches=tracer.trace(sample.text))
        for seed, result in results.items()
        for sample in result.samples
    ]
    out.write_bytes(SAMPLES.dump_json(traced))


def read_samples(path: Path) -> list[TracedSample]:
    return SAMPLES.validate_json(path.read_bytes())
