"""params.yaml as a whole: read, checked, and every mistake put in the user's terms."""

import datetime
import difflib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar, get_args

from pydantic import BaseModel, Field, ValidationError, field_validator, model_validator
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from wellread.corpus.clean.params import CleanParams
from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.holdout.params import HoldoutParams
from wellread.corpus.ingest.params import IngestParams, Source
from wellread.corpus.scrub.params import ScrubParams
from wellread.errors import UserError
from wellread.evaluation.exam.params import ExamParams
from wellread.evaluation.params import SampleParams
from wellread.model.params import InitFrom, ModelParams, TrainParams
from wellread.pipeline import layout
from wellread.section import Section
from wellread.tokens.params import TokenizerParams

# DVC puts a source's name into a shell command and a path.
SOURCE_NAME = re.compile(r"[a-z][a-z0-9_-]*")

AnySection = TypeVar("AnySection", bound=Section)


class Params(Section):
    sources: dict[str, Source]
    ingest: IngestParams = IngestParams()
    clean: CleanParams = CleanParams()
    scrub: ScrubParams = ScrubParams()
    holdout: HoldoutParams = HoldoutParams()
    dedup: DedupParams = DedupParams()
    tokenizer: TokenizerParams = TokenizerParams()
    model: ModelParams = ModelParams()
    train: TrainParams = TrainParams()
    seeds: list[Annotated[int, Field(ge=0, lt=2**32, strict=True)]] = Field(min_length=1)
    init_from: InitFrom = InitFrom()
    sample: SampleParams = SampleParams()
    exam: ExamParams = ExamParams()

    @model_validator(mode="before")
    @classmethod
    def _empty_sections(cls, raw: object) -> object:
        """A section with everything commented out has its defaults."""
        if not isinstance(raw, dict):
            raise ValueError("expected sections such as `sources:` and `seeds:`")
        return {name: {} if value is None else value for name, value in raw.items()}

    @field_validator("sources", mode="before")
    @classmethod
    def _named(cls, sources: object) -> object:
        if not sources or not isinstance(sources, dict):
            raise ValueError("name at least one, such as `essays: {path: ~/Documents/essays}`")
        for name in sources:
            if not (isinstance(name, str) and SOURCE_NAME.fullmatch(name)):
                raise ValueError(
                    f"rename '{name}': a name starts with a-z, and has only a-z, 0-9, _ and -"
                )
        return dict(sorted(sources.items()))

    @field_validator("seeds")
    @classmethod
    def _distinct(cls, seeds: list[int]) -> list[int]:
        if len(set(seeds)) < len(seeds):
            raise ValueError("list each seed once")
        return seeds

    @model_validator(mode="after")
    def _sources_agree(self) -> Self:
        if unknown := sorted(self.clean.named_sources() - self.sources.keys()):
            raise ValueError(f"clean.rules names the source '{unknown[0]}', which is not listed")
        if not any(source.weight for source in self.sources.values()):
            raise ValueError("every source has `weight: 0`; give one a weight above 0")
        return self

    @model_validator(mode="after")
    def _one_tokenizer(self) -> Self:
        if self.init_from.round and self.tokenizer.round not in (None, self.init_from.round):
            raise ValueError("fine-tuning keeps its base's tokenizer; set tokenizer.round to null")
        return self


def load_params(path: Path = layout.PARAMS) -> Params:
    if not path.is_file():
        raise UserError(
            f"There is no {path} here. Go to a workspace, or make one with `wellread init`."
        )
    try:
        return check_params(YAML(typ="safe", pure=True).load(path))  # YAML 1.2, as DVC reads it
    except MarkedYAMLError as error:
        raise UserError(f"{path}, {_syntax_error(path, error)}") from None
    except (YAMLError, ValueError) as error:
        raise UserError(f"{path} is not valid YAML in UTF-8: {error}") from None


def check_params(raw: object) -> Params:
    problems = list(_bare_dates(raw, ()))
    try:
        params = Params.model_validate(raw)
    except ValidationError as error:
        problems += dict(map(_explain, error.errors())).items()
    if problems:
        lines = (": ".join(filter(None, (str(layout.PARAMS), *problem))) for problem in problems)
        raise UserError("\n".join(lines))
    return params


def overridden(section: AnySection, **options: object) -> AnySection:
    """A section with those command-line options that were given."""
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return section.model_validate({**dict(section), **given})
    except ValidationError as error:
        name, problem = _explain(error.errors()[0])
        raise UserError(f"--{name.replace('_', '-')}: {problem}") from None


def _syntax_error(path: Path, error: MarkedYAMLError) -> str:
    """The parser names neither tabs nor no-break spaces, which look like spaces in an editor."""
    last = error.problem_mark.line + 1
    for number, line in enumerate(path.read_text("utf-8", "replace").split("\n")[:last], 1):
        if re.match(r" *\t| *\xa0|[^#'\"]*:\xa0", line):
            return f"line {number}: replace its tab or no-break space with plain spaces"
    return f"line {last}: {error.problem}"


def _bare_dates(value: object, where: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(value, datetime.date):
        yield ".".join(where), f"DVC cannot read a bare date; write '{value}' in quotes"
    elif isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _bare_dates(inner, (*where, str(key)))


def _explain(error: ErrorDetails) -> tuple[str, str]:
    """The setting and what is wrong with it."""
    # pydantic adds to the path which branch of a union it tried.
    keys = [str(key) for key in error["loc"] if not re.match(r"literal\[|constrained-", str(key))]
    message = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if error["type"] == "extra_forbidden":
        near = difflib.get_close_matches(keys[-1], _settings_under(keys[:-1]), n=1)
        message = f"unknown setting; {f'did you mean `{near[0]}`?' if near else 'remove it'}"
    elif error["type"] == "missing":
        message = "this setting is required"
    elif error["type"] == "model_type":
        message = "should hold settings, each written as `name: value`"
    return ".".join(keys), message


def _settings_under(keys: list[str]) -> list[str]:
    kind: Any = Params
    for key in keys:
        fields = getattr(kind, "model_fields", {})
        kind = fields[key].annotation if key in fields else (get_args(kind) or [None])[-1]
    if not (isinstance(kind, type) and issubclass(kind, BaseModel)):
        return []
    return [field.alias or name for name, field in kind.model_fields.items()]
