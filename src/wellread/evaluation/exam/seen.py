"""Which prompts occur in the training text, whatever their case and spacing."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydivsufsort import divsufsort

from wellread.corpus.shards import read_texts

END_OF_DOCUMENT = b"\xff"  # UTF-8 never has this byte


def seen_prompts(prompts: Iterable[str], shards: Iterable[Path]) -> set[str]:
    """A suffix array for each shard, so that the time hardly grows with the questions."""
    unseen = {prompt: _folded(prompt) for prompt in prompts}
    seen: set[str] = set()
    for shard in shards:
        texts = (_folded(text) + END_OF_DOCUMENT for _, _, text in read_texts(shard))
        text = END_OF_DOCUMENT + b"".join(texts)
        suffixes = divsufsort(np.frombuffer(bytearray(text), np.uint8))
        seen |= {p for p in unseen.keys() - seen if _occurs(unseen[p], text, suffixes)}
    return seen


def _folded(text: str) -> bytes:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split()).encode()


def _occurs(wanted: bytes, text: bytes, suffixes: NDArray[np.int32]) -> bool:
    """Not as part of a longer word or number: "at home" is not in "that home"."""

    def opening(start: int) -> bytes:
        return text[start : start + len(wanted)]

    def splits_a_word(at: int) -> bool:
        return text[at - 1 : at + 1].isalnum()  # ASCII only: other scripts may have no spaces

    first, last = (find(suffixes, wanted, key=opening) for find in (bisect_left, bisect_right))
    ends = ((int(at), int(at) + len(wanted)) for at in suffixes[first:last])
    return any(not (splits_a_word(start) or splits_a_word(end)) for start, end in ends)
