"""One token per character. There is no token for "unknown", which would be easy to predict."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.disk import write_json
from wellread.errors import UserError
from wellread.tokens.store import Ids

FILE = "characters.json"

MOST_SYMBOLS = 65_536
SYMBOL = re.compile("|".join([*PLACEHOLDERS.values(), "."]), re.DOTALL)


class Characters:
    def __init__(self, symbols: Sequence[str]) -> None:
        self._ids = {symbol: id for id, symbol in enumerate(symbols)}
        self.boundary = self._ids["\n"]
        self.byte_ids: set[int] = set()
        self.pieces = [symbol.encode() for symbol in symbols]

    def encode(self, text: str) -> Ids:
        try:
            return np.fromiter(map(self._ids.__getitem__, _symbols(text)), np.uint16)
        except KeyError as error:
            raise UserError(
                f"The character tokenizer has never seen {error.args[0]!r}. "
                "Leave it out, or use `tokenizer.kind: bpe`, which can spell anything."
            ) from None

    def encode_all(self, texts: Sequence[str]) -> Iterator[Ids]:
        return map(self.encode, texts)

    def save(self, folder: Path) -> None:
        write_json(folder / FILE, list(self._ids))


def train_characters(texts: Iterable[str]) -> Characters:
    symbols = {"\n"}
    for text in texts:
        symbols.update(_symbols(text))
    if len(symbols) > MOST_SYMBOLS:
        raise UserError(f"tokenizer.kind: over {MOST_SYMBOLS:,} distinct characters; use bpe.")
    return Characters(sorted(symbols))


def _symbols(text: str) -> Iterable[str]:
    return SYMBOL.findall(text) if "<" in text else text
