"""The `dedup` section of params.yaml."""

from pydantic import Field

from wellread.section import Section


class DedupParams(Section):
    """Repeats among training documents. No setting lets the locked text into training."""

    enabled: bool = True
    shingle_words: int = Field(8, ge=3, le=50)
    containment: float = Field(0.8, ge=0.5, le=1)
    paragraph_words: int = Field(20, ge=1)
    passage_words: int = Field(40, ge=1)
