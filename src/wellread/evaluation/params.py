"""The `sample` section of params.yaml."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from wellread.model.dials import Dials
from wellread.section import listed

PROMPTS = (
    "The",
    "It is",
    "We have",
    "In the first place,",
    "One of the most important",
    "The question is whether",
    "For many years",
    "In conclusion,",
)


class SampleParams(Dials):
    prompts: Annotated[tuple[str, ...], BeforeValidator(listed)] = Field(PROMPTS, min_length=1)
