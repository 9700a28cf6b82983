"""Either kind of tokenizer: made, loaded, and turned back into text."""

import codecs
import math
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from wellread.corpus.holdout.seal import read_locked
from wellread.corpus.shards import read_texts, shards_in, unpacked_bytes
from wellread.disk import read_json
from wellread.errors import UserError
from wellread.tokens import bpe, characters
from wellread.tokens.params import TokenizerParams

# Both have `encode`, `encode_all`, `pieces` (each id's bytes), `boundary` (the id before each
# document) and `byte_ids` (the tokens that spell, byte by byte, what has no piece).
Tokenizer = bpe.Bpe | characters.Characters

# The vocabulary is settled long before the larger of these is read.
SAMPLE_BYTES = 16_000_000
SAMPLE_BYTES_PER_PIECE = 1000


def train_tokenizer(corpus: Path, holdout: Path, params: TokenizerParams) -> Tokenizer:
    shards = shards_in(corpus)
    if not any(_texts(shards)):
        raise UserError(
            "The corpus is empty: no text is left to train on. "
            "`wellread audit --files` says what became of each file."
        )
    if params.kind == "bpe":
        wanted = max(SAMPLE_BYTES, SAMPLE_BYTES_PER_PIECE * params.vocab_size)
        return bpe.train_bpe(_sample(shards, wanted), params.vocab_size)
    # The locked text lends its alphabet, and nothing else, so that each character can be scored.
    locked = (document.text for document in chain(*read_locked(holdout).values()))
    return characters.train_characters(chain(_texts(shards), locked))


def load_tokenizer(folder: Path) -> Tokenizer:
    if (folder / characters.FILE).exists():
        return characters.Characters(read_json(folder / characters.FILE))
    if not (folder / bpe.FILE).exists():
        raise UserError(f"There is no tokenizer in {folder} yet. Run `dvc repro` first.")
    return bpe.Bpe((folder / bpe.FILE).read_bytes())


def can_spell(tokenizer: Tokenizer, text: str) -> bool:
    """BPE can spell anything. Characters cannot spell what the corpus never had."""
    try:
        tokenizer.encode(text)
    except UserError:
        return False
    return True


def decode(tokenizer: Tokenizer, ids: Iterable[int]) -> str:
    return "".join(decode_stream(tokenizer, ids))


def decode_stream(tokenizer: Tokenizer, ids: Iterable[int]) -> Iterator[str]:
    """Text as it becomes whole: one character may take several tokens."""
    return codecs.iterdecode((tokenizer.pieces[id] for id in ids), "utf-8", errors="replace")


def _sample(shards: list[Path], wanted: int) -> Iterator[str]:
    """Every few shards, leaving out of the count those that dedup has emptied."""
    sizes = {shard: size for shard in shards if (size := unpacked_bytes(shard))}
    return _texts(list(sizes)[:: math.ceil(sum(sizes.values()) / wanted)])


def _texts(shards: Iterable[Path]) -> Iterator[str]:
    return (text for shard in shards for _, _, text in read_texts(shard))
