"""sentencepiece BPE, set up so that any text comes back exactly.

No piece reaches across the start of a word. So the trainer needs only each word's count, and each
distinct word is encoded once, which is many times faster than handing sentencepiece the text.
"""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import sentencepiece

from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.tokens.store import Ids

FILE = "tokenizer.model"

SPACE_MARK = "\u2581"  # sentencepiece's own sign for a space, which a text may also hold
RESERVED = 256 + 2 + len(PLACEHOLDERS)  # bytes, <unk>, </s> and the placeholders
LONGEST_WORD = 48  # text without spaces is learned from in runs of this many characters
LINE = 64  # words given to sentencepiece at once: fewer cost more calls, and more a larger heap


class Bpe:
    def __init__(self, model: bytes) -> None:
        self._model = model
        self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)
        self._mark = [self._processor[f"<0x{byte:02X}>"] for byte in SPACE_MARK.encode()]
        self.boundary: int = self._processor.eos_id()
        ids = range(self._processor.vocab_size())
        self.byte_ids = set(filter(self._processor.is_byte, ids))
        self.pieces = list(map(self._bytes_of, ids))

    def encode(self, text: str) -> Ids:
        first, *rest = map(self._processor.encode, text.split(SPACE_MARK))
        return np.array([*first, *(id for part in rest for id in (*self._mark, *part))], np.uint16)

    def encode_all(self, texts: Sequence[str]) -> Iterator[Ids]:
        """The same ids, several times as fast for long texts or many."""
        firsts = [text.partition(" ")[0] for text in texts]  # these alone follow no space
        words = _split([text[len(first) :] for text, first in zip(texts, firsts, strict=True)])
        distinct = words.flatten().dictionary_encode()
        by_word = self._after_spaces(distinct.dictionary.to_pylist()).take(distinct.indices)
        ids, starts = by_word.values.to_numpy(), by_word.offsets.to_numpy()
        for first, (empty, stop) in zip(firsts, pairwise(words.offsets.to_pylist()), strict=True):
            yield np.concatenate([self.encode(first), ids[starts[empty + 1] : starts[stop]]])

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(self._model)

    def _after_spaces(self, words: list[str]) -> pa.ListArray:
        """The ids of each word, with a space before it."""
        lines = (" ".join(["", *words[n : n + LINE]]) for n in range(0, len(words), LINE))
        ids = np.concatenate([np.empty(0, np.uint16), *map(self.encode, lines)])
        opens = np.array([piece.startswith(b" ") for piece in self.pieces])
        return pa.ListArray.from_arrays(np.append(np.flatnonzero(opens[ids]), len(ids)), ids)

    def _bytes_of(self, id: int) -> bytes:
        piece: str = self._processor.id_to_piece(id)
        if id in self.byte_ids:
            return bytes([int(piece[1:-1], 16)])
        if self._processor.is_control(id) or self._processor.is_unknown(id):
            return b""
        return piece.replace(SPACE_MARK, " ").encode()


def train_bpe(texts: Iterable[str], vocab_size: int) -> Bpe:
    """A small corpus may give fewer pieces than `vocab_size`."""
    model = io.BytesIO()
    counts = _word_counts(texts, most_characters=(vocab_size - RESERVED) * 2 // 3)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(f"{word}\t{counts[word]}" for word in sorted(counts)),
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
    counted = _split(list(texts)).flatten().value_counts()
    words, times = counted.field("values").to_pylist(), counted.field("counts").to_pylist()
    characters = _character_counts(words, times)
    rare = characters.total() // 200_000
    ranked = sorted(characters, key=lambda character: (-characters[character], character))
    # sentencepiece keeps U+2581 and U+2585 for itself.
    usable = (c for c in ranked if characters[c] > rare and c.isprintable() and c not in "▁▅")
    alphabet = re.escape("".join(usable)[:most_characters] or "a")
    runs = re.compile(f" ?[{alphabet}]{{1,{LONGEST_WORD}}}")
    counts = Counter({" a": 1})  # the trainer refuses to learn from nothing
    for word, count in zip(words, times, strict=True):
        for run in runs.findall(f" {word}"):
            counts[run] += count
    return counts


def _character_counts(words: list[str], times: list[int]) -> Counter[str]:
    codes = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
    counts = np.bincount(codes, np.repeat(np.array(times, float), list(map(len, words))))
    return Counter({chr(code): int(counts[code]) for code in np.flatnonzero(counts)})


def _split(texts: list[str]) -> pa.ListArray:
    """`text.split(" ")` for each, with no Python object for a word."""
    import pyarrow.compute as pc  # slow to import, and a prompt has no need of it

    return pc.split_pattern(pa.array(texts, pa.large_string()), " ")
