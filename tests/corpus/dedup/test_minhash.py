import numpy as np
import pytest

from wellread.corpus.dedup.minhash import candidates, signature
from wellread.corpus.shingles import shingles


@pytest.mark.parametrize(("words", "shared"), [(30, 0), (30, 20), (9000, 3000), (9000, 8000)])
def test_signatures_agree_as_often_as_jaccard_says(writer, words, shared):
    errors = []
    for _ in range(8):
        common = writer.words(shared)
        one, two = (shingles(f"{common} {writer.words(words - shared)}") for _ in range(2))
        jaccard = len(set(one) & set(two)) / len(set(one) | set(two))
        errors.append((signature(one) == signature(two)).mean() - jaccard)
    assert abs(np.mean(errors)) < 0.05


def test_a_suspect_is_paired_with_the_earlier_documents_that_share_its_text(writer):
    draft = writer.words(100)
    texts = [f"{draft} {writer.words(900)}", writer.words(1000), draft, draft]
    signatures = {number: signature(shingles(text)) for number, text in enumerate(texts)}
    assert candidates(signatures, {2}) == {2: {0}}
