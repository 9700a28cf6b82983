"""The last run at a glance: what the closing summary shows, and the report starts from."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from wellread.corpus.ingest.filelist import Origin
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.disk import read_json
from wellread.evaluation.advice import advice
from wellread.evaluation.results import read_result
from wellread.model.stored import History
from wellread.pipeline import layout
from wellread.provenance.files import require_run
from wellread.provenance.naming import File, Names
from wellread.provenance.samples import Copied, TracedSample, read_samples
from wellread.provenance.words import without_marks

FEWEST_WORDS = 5  # without punctuation marks, of which the tracer's shortest runs are often made
LONGEST_SAMPLE = 2_000  # characters


class Copy(NamedTuple):
    number: int  # within its sample
    file: File
    occurrences: int


class Passage(NamedTuple):
    text: str
    copy: Copy | None = None
    verdict: str | None = None  # on the citation that this is, or is part of


class Marked(NamedTuple):
    prompt: str
    passages: list[Passage]


class Skipped(NamedTuple):
    source: str
    origin: Origin
    reason: str


class Overview(NamedTuple):
    corpus: dict[str, Any]
    training: dict[str, Any]
    scores: dict[str, Any]
    histories: dict[int, History]
    skipped: list[Skipped]
    samples: list[Marked]  # the first seed's
    advice: str
    names: Names


def overview(scrub: ScrubParams) -> Overview:
    files = layout.CORPUS_METRICS, layout.TRAIN_METRICS, layout.EVAL_METRICS
    require_run(*files, layout.TRACE)
    corpus, training, scores = map(read_json, files)
    traced, names = read_samples(layout.TRACE), Names(Scrubber(scrub))
    seeds = dict.fromkeys(sample.seed for sample in traced)
    return Overview(
        corpus,
        training,
        scores,
        {seed: read_result(layout.of_seed(layout.EVAL, seed)).history for seed in seeds},
        [skipped for source in corpus["sources"] for skipped in _skipped(source, names)],
        [marked(sample, names) for sample in traced if sample.seed == traced[0].seed],
        advice(training, scores),
        names,
    )


def marked(sample: TracedSample, names: Names) -> Marked:
    """A sample, cut wherever a copied passage or a citation starts or stops."""
    prompt, letters = scrubbed(sample.prompt, sample.text, names.scrubber)
    copies = {match: _copy(n, match, names) for n, match in enumerate(_telling(sample), 1)}
    edges = {edge for match in copies for edge in (match.start, match.stop)}
    edges |= {edge for cited in sample.citations for edge in (cited.start, cited.stop)}
    passages = [
        Passage(
            "".join(letters[start:stop]),
            next((copy for each, copy in copies.items() if each.start <= start < each.stop), None),
            next((c.verdict for c in sample.citations if c.start <= start < c.stop), None),
        )
        for start, stop in pairwise(sorted({0, len(letters), *edges}))
    ]
    return Marked(prompt, [passage for passage in passages if passage.text])


def scrubbed(prompt: str, text: str, scrubber: Scrubber) -> tuple[str, list[str]]:
    """A prompt, and what to show for each character that followed, so that positions still hold.

    A prompt may hold a private name, or start one that the model ends.
    """
    letters = list(prompt + text)
    for start, stop, kind in scrubber.find(prompt + text):
        letters[start:stop] = [PLACEHOLDERS[kind], *[""] * (stop - start - 1)]
    written = letters[len(prompt) :]
    if written[LONGEST_SAMPLE:]:
        written[LONGEST_SAMPLE:] = "…"
    return "".join(letters[: len(prompt)]), written


def _telling(sample: TracedSample) -> Iterator[Copied]:
    for match in sorted(sample.matches):
        words = without_marks(sample.text[match.start : match.stop])
        if len(words) >= FEWEST_WORDS and match.start < LONGEST_SAMPLE:
            # The full stop that ends another sentence is no part of the passage to a reader.
            yield match._replace(start=sample.text.index(words[0], match.start))


def _copy(number: int, match: Copied, names: Names) -> Copy:
    return Copy(number, names.document(match.source, match.id, match.location), match.occurrences)


def _skipped(source: str, names: Names) -> list[Skipped]:
    """Not those that `exclude` names: they may be left out for being private."""
    origins = names.origins(source)
    read = {origin.path for origin in origins if origin.id or origin.unwanted}
    unread = {origin.path: origin for origin in origins if origin.path not in read}
    reasons = {reason: names.hide(reason) for reason in {each.reason for each in unread.values()}}
    return [Skipped(source, each, reasons[each.reason]) for _, each in sorted(unread.items())]
