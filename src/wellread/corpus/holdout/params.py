"""The `holdout` section of params.yaml. Only `version` has any effect once the text is locked."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from wellread.section import Section, listed


class HoldoutParams(Section):
    version: int = Field(1, ge=1)
    sources: Annotated[tuple[str, ...], BeforeValidator(listed)] = ()
    split: Literal["auto", "document", "section", "tail"] = "auto"
    fraction: float = Field(0.05, gt=0, le=0.3)
    max_bytes: int = Field(300_000, ge=1000, le=10_000_000)
