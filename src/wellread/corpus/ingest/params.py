"""The `sources` and `ingest` sections of params.yaml."""

import datetime
import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    ValidationInfo,
    field_validator,
    model_validator,
)

from wellread.corpus.ingest.listing import matcher
from wellread.errors import UserError
from wellread.readers.params import ReadParams
from wellread.section import Section, listed


def _checked(pattern: str) -> str:
    """An `exclude` that could never match would let private files in without a word."""
    if re.match(r"~[/\\]|\.\.[/\\]|[A-Za-z]:[/\\]|/(?:Users|home)/", pattern):
        raise ValueError(f"write '{pattern}' relative to the source's folder, as in 'drafts/**'")
    try:
        matcher([pattern])
    except (ValueError, re.error):
        raise ValueError(f"'{pattern}' is no pattern; write one such as '*.txt'") from None
    return pattern


Pattern = Annotated[str, Field(min_length=1, coerce_numbers_to_str=True), AfterValidator(_checked)]
Patterns = Annotated[tuple[Pattern, ...], BeforeValidator(listed)]


class Period(Section):
    """Selects dated records. Records with no date are always read."""

    since: datetime.date | None = None
    until: datetime.date | None = None

    @field_validator("since", "until", mode="before")
    @classmethod
    def _whole_year(cls, value: object, info: ValidationInfo) -> object:
        if re.fullmatch(r"\d{4}", str(value)):
            return f"{value}-01-01" if info.field_name == "since" else f"{value}-12-31"
        if value is not None and not re.fullmatch(r"\d{4}-\d\d-\d\d", str(value)):
            raise ValueError("write a year, or a date in quotes such as '2021-03-31'")
        return value

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError("`since` is later than `until`; swap them")
        return self

    def covers(self, date: datetime.date | None) -> bool:
        return date is None or (self.since or date) <= date <= (self.until or date)


class Source(Period):
    path: str | None = Field(None, min_length=1, coerce_numbers_to_str=True)
    package: str | None = Field(None, pattern=r"^\w+$")
    urls: Annotated[tuple[HttpUrl, ...], BeforeValidator(listed)] = ()
    include: Patterns = ()
    exclude: Patterns = ()
    weight: float = Field(1, ge=0, le=1000)

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, value: object) -> object:
        """A source may be just its path, or just its list of URLs."""
        if isinstance(value, list):
            return {"urls": value}
        return {"path": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if bool(self.path) == bool(self.urls):
            raise ValueError("give either a `path` or a list of `urls`")
        if re.match(r"https?://", self.path or ""):
            raise ValueError("a web address goes in `urls`, and not in `path`")
        return self

    def locate(self, name: str) -> Path:
        """The folder or file that `path` names, with no links on the way to it."""
        path = self.expanded(name)
        if not path.exists():
            raise UserError(
                f"sources.{name}.path: {path} does not exist. "
                "Correct the path in params.yaml, or plug in its drive."
            )
        # A link to a file keeps its own name, since its ending picks the reader.
        return path.resolve() if path.is_dir() else path.parent.resolve() / path.name

    def expanded(self, name: str) -> Path:
        """`path` with its variables filled in. A package is found, and never imported."""
        path = Path(os.path.expanduser(os.path.expandvars(self.path or "")))  # noqa: PTH111
        if self.package:
            spec = find_spec(self.package)
            if not spec or not spec.origin:
                raise UserError(
                    f"sources.{name}.package: {self.package} is not installed. "
                    "The demo's text comes with wellread's `demo` extra."
                )
            return Path(spec.origin).parent / path
        return path


class IngestParams(ReadParams):
    min_chars: int = Field(400, ge=0)
    timeout: float = Field(30, gt=0, le=86_400)

    @property
    def reading(self) -> ReadParams:
        """The part that readers see, so that changing the rest parses no file again."""
        return ReadParams(**{name: getattr(self, name) for name in ReadParams.model_fields})
