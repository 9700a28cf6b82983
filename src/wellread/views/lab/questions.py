"""What the page may ask. Every question is the body of a POST, so no text is ever in a URL."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from wellread.model.dials import Dials
from wellread.pipeline.revisions import WORKSPACE
from wellread.section import Section

MOST_CHARACTERS = 20_000
MOST_WRITTEN = 1_000  # tokens
MOST_BYTES = 256 * 1024


def _well_formed(text: object) -> object:
    """JavaScript can send half of an emoji."""
    return text.encode(errors="replace").decode() if isinstance(text, str) else text


Text = Annotated[str, BeforeValidator(_well_formed)]
Prompt = Annotated[str, Field(max_length=MOST_CHARACTERS), BeforeValidator(_well_formed)]


class ShortDials(Dials):
    tokens: int = Field(120, ge=1, le=MOST_WRITTEN)


class Question(Section):
    round: Text = WORKSPACE
    step: int | None = Field(None, ge=0)  # an era's, or none for the best weights
    prompt: Prompt = ""


class WithDials(Question):
    dials: ShortDials = ShortDials()


class OfText(Question):
    written: Text = ""


class OfPosition(Question):
    position: int | None = Field(None, ge=0)


class OfToken(Question):
    id: int = Field(ge=0)


class OfMatrix(Question):
    matrix: Text
