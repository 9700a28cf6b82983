"""The last run at a glance: all that the closing summary and the report show."""

from functools import cache
from typing import Any, NamedTuple

from wellread.corpus.ingest.filelist import read_origins
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.disk import read_json
from wellread.evaluation.advice import advice
from wellread.evaluation.results import read_result
from wellread.model.stored import History
from wellread.pipeline import layout
from wellread.provenance.files import file_names, require_run
from wellread.provenance.samples import TracedSample, read_samples


class Passage(NamedTuple):
    text: str
    origin: str = ""  # the file and page that also have it, if any does


class Skipped(NamedTuple):
    path: str
    reason: str


class Overview(NamedTuple):
    corpus: dict[str, Any]
    training: dict[str, Any]
    scores: dict[str, Any]
    histories: dict[int, History]
    skipped: list[Skipped]
    samples: list[tuple[str, list[Passage]]]  # the first seed's: each prompt and what followed
    advice: str


def overview(scrub: ScrubParams) -> Overview:
    """File names are scrubbed too, since people name files after people."""
    files = layout.CORPUS_METRICS, layout.TRAIN_METRICS, layout.EVAL_METRICS
    require_run(*files, layout.TRACE)
    corpus, training, scores = map(read_json, files)
    traced, hide, names = read_samples(layout.TRACE), Scrubber(scrub).scrub, cache(file_names)

    def passages(sample: TracedSample) -> list[Passage]:
        found, done = [], 0
        for match in sorted(sample.matches):
            origin = hide(f"{match.source}/{names(match.source)[match.id]}, {match.location}")
            found.append(Passage(sample.text[done : match.start]))
            found.append(Passage(sample.text[match.start : match.stop], origin))
            done = match.stop
        return [*found, Passage(sample.text[done:])]

    seeds = dict.fromkeys(sample.seed for sample in traced)
    return Overview(
        corpus,
        training,
        scores,
        {seed: read_result(layout.of_seed(layout.EVAL, seed)).history for seed in seeds},
        [Skipped(hide(path), why) for name in corpus["sources"] for path, why in _skipped(name)],
        [(sample.prompt, passages(sample)) for sample in traced if sample.seed == traced[0].seed],
        advice(training, scores),
    )


def _skipped(source: str) -> list[Skipped]:
    origins = list(read_origins(layout.FILES / source))
    read = {origin.path for origin in origins if origin.id or origin.unwanted}
    reasons = {origin.path: origin.reason for origin in origins if origin.path not in read}
    return [Skipped(f"{source}/{path}", reason) for path, reason in sorted(reasons.items())]
