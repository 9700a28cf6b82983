"""The `exam` section of params.yaml."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from wellread.model.stops import unescaped
from wellread.section import Section, listed

VARIED = 0.5  # attempts differ, yet a small model still gets through a long one without a slip

Stop = Annotated[str, Field(min_length=1), AfterValidator(unescaped)]


class ExamParams(Section):
    file: str | None = Field(None, min_length=1)
    stop: Annotated[tuple[Stop, ...], BeforeValidator(listed)] = ("\n",)
    pattern: str | None = Field(None, min_length=1)
    tokens: int = Field(40, ge=1, le=10_000)
    attempts: int = Field(1, ge=1, le=256)
    temperature: Literal["auto"] | Annotated[float, Field(ge=0)] = "auto"
    checker: str | None = None

    @field_validator("pattern")
    @classmethod
    def _picks_one_answer(cls, pattern: str | None) -> str | None:
        if "\b" in (pattern or ""):
            raise ValueError("in double quotes, \\b is a backspace; use single quotes")
        try:
            groups = re.compile(pattern or "").groups
        except re.error as error:
            raise ValueError(f"not a regular expression: {error}") from None
        if groups > 1:
            raise ValueError("put only the answer in (...), and write other groups as (?:...)")
        return pattern

    @field_validator("checker")
    @classmethod
    def _names_a_function(cls, checker: str | None) -> str | None:
        if checker is not None and not re.fullmatch(r".+\.py:\w+", checker):
            raise ValueError("name a file and a function in it, as in 'checks.py:is_sound'")
        return checker

    @property
    def path(self) -> Path | None:
        return Path(self.file).expanduser() if self.file else None

    @property
    def checker_path(self) -> Path | None:
        return Path(self.checker.rpartition(":")[0]).expanduser() if self.checker else None

    @property
    def files(self) -> list[Path]:
        """All of the user's that decides the marks. A checker may import the modules beside it."""
        if not self.path:
            return []
        checker = self.checker_path
        return [self.path, *(sorted(checker.parent.glob("[!.]*.py")) if checker else ())]

    @property
    def chosen_temperature(self) -> float:
        if isinstance(self.temperature, str):
            return VARIED if self.attempts > 1 else 0
        return self.temperature
