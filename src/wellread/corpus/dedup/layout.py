"""A document as dedup sees it: words, and where sentences and blocks begin."""

import hashlib
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wellread.corpus.shingles import Hashes, words_in
from wellread.document import SEPARATOR, Document

Breaks = NDArray[np.uint8]  # for each word, what it begins: 0, SENTENCE or BLOCK
SENTENCE, BLOCK = 1, 2

# Lines and clauses count as sentences: in a form, they part the question from the answer.
SENTENCE_END = re.compile(r"[.!?:;\n…。！？：；।؟۔։።။។](?<![.:](?=\w))")
# In fewer words than this, a sign or an emoji is part of the message.
FEW_WORDS = 8


class Layout(NamedTuple):
    hashes: Hashes
    starts: NDArray[np.int32]  # of each word, in Document.text
    breaks: Breaks
    fingerprint: bytes  # equal for exact copies, even those too short to have a shingle


def layout_of(document: Document) -> Layout:
    text = document.text
    hashes, starts = words_in(text)
    sentences = np.fromiter(map(re.Match.end, SENTENCE_END.finditer(text)), np.int32)
    breaks = np.zeros(len(starts) + 1, np.uint8)
    breaks[starts.searchsorted(sentences)] = SENTENCE
    breaks[starts.searchsorted(block_starts(document))] = BLOCK
    return Layout(hashes, starts, breaks[:-1], _fingerprint(text, hashes))


def block_starts(document: Document) -> NDArray[np.int32]:
    """Where each block begins in Document.text, and then where another one would."""
    steps = [len(block.text) + len(SEPARATOR) for block in document.blocks]
    return np.cumsum([0, *steps], dtype=np.int32)


def _fingerprint(text: str, hashes: Hashes) -> bytes:
    return hashlib.sha256(hashes.data if len(hashes) >= FEW_WORDS else text.encode()).digest()
