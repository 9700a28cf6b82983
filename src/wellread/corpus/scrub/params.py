"""The `scrub` section of params.yaml."""

from pathlib import Path

from pydantic import Field, field_validator

from wellread.errors import UserError
from wellread.section import Section


class ScrubParams(Section):
    email: bool = True
    phone: bool = True
    ssn: bool = True
    card: bool = True
    iban: bool = True
    ip: bool = True
    terms: str | None = Field(default=None, min_length=1)

    @field_validator("terms", mode="before")
    @classmethod
    def _not_the_terms_themselves(cls, value: object) -> object:
        if isinstance(value, list | dict):
            raise ValueError(
                "Git keeps params.yaml, so put the terms in a file such as private-terms.txt, "
                "and give its path here"
            )
        return value

    @property
    def terms_file(self) -> Path | None:
        """The user's own list of names and terms. Going on without it would leak them."""
        if self.terms is None:
            return None
        path = Path(self.terms).expanduser()
        if not path.is_file():
            raise UserError(
                f"scrub.terms: there is no file at {path}. "
                "Create it with one name or term per line, or set scrub.terms to null."
            )
        return path
