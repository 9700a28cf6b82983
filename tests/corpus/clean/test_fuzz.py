"""Seeded random documents, made of the pieces that set the rules off."""

import random

from tests.corpus.clean.samples import BODY, PROSE, document
from wellread.corpus.clean.cleaner import clean_documents
from wellread.corpus.clean.params import BUILT_INS, CleanParams
from wellread.corpus.clean.rules import build_rules

PIECES = [*" \n.,-()[]/_:;", "http://", "www.", "a.com/", "10.1234/", "x.png", "Figure 1", "(a) "]
PIECES += ["[Illustration", "References", "Arden, J. ", "(2001)", "© 2001", ". . . . . 4", "Ã©"]
PIECES += ["*** END OF THE PROJECT GUTENBERG ", "*** START OF THE PROJECT GUTENBERG ", "Slide 1"]
RULES = build_rules(CleanParams(rules=dict.fromkeys(BUILT_INS, True)))


def random_document(rng):
    pieces = [*PIECES, *rng.sample(PROSE, 3), BODY]
    texts = ("".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(rng.randint(1, 9)))
    return document(*(text for text in texts if text.strip()))


def test_every_byte_is_accounted_for_and_no_block_is_left_blank():
    documents = [random_document(random.Random(seed)) for seed in range(600)]
    for before, (after, entries) in zip(documents, clean_documents(documents, RULES), strict=True):
        assert before.size - sum(entry.removed for entry in entries) == after.size
        assert all(block.text.strip() for block in after.blocks)
