"""What a round's model wrote."""

from wellread.corpus.scrub.scrubber import Scrubber
from wellread.evaluation.results import RESULT, Sample
from wellread.pipeline import layout
from wellread.pipeline.revisions import Missing, Revision
from wellread.provenance.overview import scrubbed

MOST_SAMPLES = 8


def samples_of(revision: Revision, scrubber: Scrubber) -> list[Sample]:
    """The first seed's, if DVC still has them. A term may have become private since the round."""
    seed = next(iter(revision.json(layout.EVAL_METRICS)["seeds"]))
    try:
        samples = revision.json(layout.EVAL / seed / RESULT)["samples"][:MOST_SAMPLES]
    except Missing:
        return []
    shown = (scrubbed(sample["prompt"], sample["text"], scrubber) for sample in samples)
    return [Sample(prompt=prompt, text="".join(letters)) for prompt, letters in shown]
