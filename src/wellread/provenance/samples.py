"""Each seed's samples, with the passages that they share with the corpus."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from wellread.evaluation.results import Result, Sample
from wellread.provenance.citations import cited_in
from wellread.provenance.tracing import Tracer
from wellread.provenance.works import Verdict, Works


class Copied(NamedTuple):
    start: int  # characters of the sample's `text`
    stop: int
    occurrences: int
    source: str  # this and the rest are of one occurrence
    id: str
    location: str


class Judged(NamedTuple):
    """A citation."""

    start: int
    stop: int
    verdict: Verdict


class TracedSample(Sample):
    seed: int
    matches: list[Copied]
    citations: list[Judged]


SAMPLES = TypeAdapter(list[TracedSample])


def trace_samples(results: Mapping[int, Result], tracer: Tracer, out: Path) -> None:
    works = Works(tracer.parts)
    traced = [
        TracedSample(
            **dict(sample),
            seed=seed,
            matches=_copied(sample.text, tracer),
            citations=_judged(sample.text, works),
        )
        for seed, result in results.items()
        for sample in result.samples
    ]
    out.write_bytes(SAMPLES.dump_json(traced))


def _copied(text: str, tracer: Tracer) -> list[Copied]:
    return [
        Copied(start, stop, occurrences, place.source, place.id, place.block.location)
        for start, stop, occurrences, (place, *_) in tracer.trace(text)
    ]


def _judged(text: str, works: Works) -> list[Judged]:
    return [Judged(each.start, each.stop, works.judge(each).verdict) for each in cited_in(text)]


def read_samples(path: Path) -> list[TracedSample]:
    return SAMPLES.validate_json(path.read_bytes())
