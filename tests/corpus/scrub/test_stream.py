import random

from tests.corpus.scrub.cases import HARMLESS, PERSONAL, raw
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.scrub.stream import scrub_pieces

scrubber = Scrubber(ScrubParams())


def test_where_the_pieces_are_cut_makes_no_difference():
    rng = random.Random(3)
    text = "\n\n".join(map(raw, rng.sample(PERSONAL + HARMLESS, 120)))
    whole = scrubber.scrub(text, across=True)
    for size in (37, 500, 4001):
        pieces = (text[start : start + size] for start in range(0, len(text), size))
        assert "".join(scrub_pieces(scrubber, pieces)) == whole


def test_output_starts_before_the_input_ends():
    pieces = iter(["Ask ann@example.org now. " * 100] * 3)
    assert next(scrub_pieces(scrubber, pieces)).startswith("Ask <EMAIL> now.")
    assert len(list(pieces)) == 2
