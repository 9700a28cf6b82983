"""The settings that shape what a model writes."""

from pydantic import Field

from wellread.section import Section


class Dials(Section):
    tokens: int = Field(120, ge=1, le=100_000)
    temperature: float = Field(0.8, ge=0)
    top_k: int = Field(50, ge=0)
    top_p: float = Field(1, gt=0, le=1)
    frequency_penalty: float = Field(0, ge=-100, le=100)
    presence_penalty: float = Field(0, ge=-100, le=100)
    seed: int = Field(0, ge=0, lt=2**63)
