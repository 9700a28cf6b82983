"""Each token's name and kind, as other tools want them. The ids stay as they are."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.tokens.tokenizer import Tokenizer

# Other tools look for these names in a prompt. sentencepiece's own, </s> and <unk>, would be
# found in HTML and in WikiText.
BOUNDARY, UNUSED = "<|boundary|>", "<|unused|>"


class Token(NamedTuple):
    name: str
    kind: Literal["text", "byte", "placeholder", "control"]


def vocabulary(tokenizer: Tokenizer) -> Iterator[Token]:
    for id, piece in enumerate(tokenizer.pieces):
        if not piece:
            yield Token(BOUNDARY if id == tokenizer.boundary else UNUSED, "control")
        elif id in tokenizer.byte_ids:
            yield Token(f"<0x{piece[0]:02X}>", "byte")
        else:
            name = piece.decode()
            yield Token(name, "placeholder" if name in PLACEHOLDERS.values() else "text")
