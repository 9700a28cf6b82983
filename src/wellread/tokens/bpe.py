"""sentencepiece BPE, set up so that any text comes back exactly.

No piece reaches across the start of a word. So the trainer needs only each word's count, and each
distinct word is encoded once, which is many times faster than handing sentencepiece the text.
"""

import io
import re
from array import array
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import sentencepiece
from numpy.typing import NDArray

from wellread.corpus.scrub.placeholders import PLACEHOLDERS

FILE = "tokenizer.model"

SPACE_MARK = "\u2581"  # sentencepiece's own sign for a space, which a text may also hold
RESERVED = 256 + 2 + len(PLACEHOLDERS)  # bytes, <unk>, </s> and the placeholders
LONGEST_WORD = 48  # text without spaces is learned from in runs of this many characters
REMEMBERED_WORDS = 500_000


class Bpe:
    def __init__(self, model: bytes) -> None:
        self._model = model
        self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)
        self._words = _Words(self._processor)
        self.boundary: int = self._processor.eos_id()
        ids = range(self._processor.vocab_size())
        self.byte_ids = set(filter(self._processor.is_byte, ids))
        self.pieces = list(map(self._bytes_of, ids))

    def encode(self, text: str) -> NDArray[np.uint16]:
        first, *rest = text.split(" ")
        ids = self._words.ids(first) + b"".join(map(self._words.__getitem__, rest))
        return np.frombuffer(ids, np.uint16)

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(self._model)

    def _bytes_of(self, id: int) -> bytes:
        piece: str = self._processor.id_to_piece(id)
        if id in self.byte_ids:
            return bytes([int(piece[1:-1], 16)])
        if self._processor.is_control(id) or self._processor.is_unknown(id):
            return b""
        return piece.replace(SPACE_MARK, " ").encode()


class _Words(dict[str, bytes]):
    """The packed ids of each word that follows a space."""

    def __init__(self, processor: sentencepiece.SentencePieceProcessor) -> None:
        self._encode = processor.encode
        self._mark = array("H", [processor[f"<0x{b:02X}>"] for b in SPACE_MARK.encode()]).tobytes()

    def __missing__(self, word: str) -> bytes:
        if len(self) >= REMEMBERED_WORDS:
            self.clear()
        ids = self.ids(f" {word}")
        if len(word) <= LONGEST_WORD:
            self[word] = ids
        return ids

    def ids(self, text: str) -> bytes:
        return self._mark.join(array("H", self._encode(part)) for part in text.split(SPACE_MARK))


def train_bpe(texts: Iterable[str], vocab_size: int) -> Bpe:
    """A small corpus may give fewer pieces than `vocab_size`."""
    model = io.BytesIO()
    counts = _word_counts(texts, most_characters=(vocab_size - RESERVED) * 2 // 3)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(f"{word}\t{count}" for word, count in sorted(counts.items())),
        input_format="tsv",
        model_writer=model,
        model_type="bpe",
        vocab_size=vocab_size,
        hard_vocab_limit=False,
        character_coverage=1.0,
        byte_fallback=True,
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        add_dummy_prefix=False,
        split_digits=True,
        user_defined_symbols=list(PLACEHOLDERS.values()),
        bos_id=-1,
        eos_id=1,
        num_threads=1,  # the number is stored in the model, and so would change its hash
        minloglevel=2,
    )
    return Bpe(model.getvalue())


def _word_counts(texts: Iterable[str], most_characters: int) -> Counter[str]:
    """Words with their leading space, cut at every character too rare to earn a piece."""
    spaced: Counter[str] = Counter()
    for text in texts:
        spaced.update(text.split(" "))
    characters: Counter[str] = Counter()
    for word, count in spaced.items():
        for character in word:
            characters[character] += count
    rare = characters.total() // 200_000
    ranked = sorted(characters, key=lambda character: (-characters[character], character))
    # sentencepiece keeps U+2581 and U+2585 for itself.
    usable = (c for c in ranked if characters[c] > rare and c.isprintable() and c not in "▁▅")
    alphabet = re.escape("".join(usable)[:most_characters] or "a")
    runs = re.compile(f" ?[{alphabet}]{{1,{LONGEST_WORD}}}")
    counts = Counter({" a": 1})  # the trainer refuses to learn from nothing
    for word, count in spaced.items():
        for run in runs.findall(f" {word}"):
            counts[run] += count
    return counts
