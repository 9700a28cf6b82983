"""The `tokenizer` section of params.yaml."""

from typing import Literal

from pydantic import Field

from wellread.section import Section


class TokenizerParams(Section):
    kind: Literal["bpe", "characters"] = "bpe"
    # BPE spends 265 pieces on bytes and special tokens. Tokens are stored in 16 bits.
    vocab_size: int = Field(2048, ge=300, le=65_536)
    round: str | None = Field(None, min_length=1, coerce_numbers_to_str=True)
