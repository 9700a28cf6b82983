"""The rounds with nothing that their author wrote or named.

Nothing is searched for and removed. Each row is built anew from numbers and from wellread's own
words, so whatever a later version adds stays out until it is let in here.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args, get_origin

from wellread.corpus.clean.params import BUILT_INS
from wellread.pipeline.params import Params
from wellread.rounds.changes import Setting
from wellread.rounds.history import Row

WITHHELD = "edited"


class Aliases(dict[str, str]):
    """Numbered in the order of first mention, which says nothing of the names."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def __missing__(self, name: str) -> str:
        return self.setdefault(name, f"{self.prefix}{len(self) + 1}")


def anonymous(rows: Sequence[Row]) -> list[Row]:
    rounds, sources, rules = Aliases("round "), Aliases("source-"), Aliases("custom-")
    return [
        Row(
            summary=_numbers(row.summary)._replace(name=rounds[row.summary.name]),
            note="",
            previous=row.previous and rounds[row.previous],
            settings=[_setting(setting, sources, rules) for setting in row.settings],
            sources=[change._replace(source=sources[change.source]) for change in row.sources],
            same_tokenizer=row.same_tokenizer,
            same_test=row.same_test,
            estimate=row.estimate,
            same_exam=row.same_exam,
            exam_estimate=row.exam_estimate,
        )
        for row in rows
    ]


def _numbers(value: Any) -> Any:
    """A number, or a record of them. Anything else becomes None."""
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_numbers, value))
    return value if isinstance(value, int | float) else None


def _setting(setting: Setting, sources: Aliases, rules: Aliases) -> Setting:
    name, before, after = setting
    match name.split("."):
        case ["sources", source]:
            return Setting(f"sources.{sources[source]}", bool(before), bool(after))
        case ["sources", source, "weight"]:
            return Setting(f"sources.{sources[source]}.weight", _numbers(before), _numbers(after))
        case ["sources", source, *_]:
            return Setting(f"sources.{sources[source]}.files", None, WITHHELD)
        case ["clean", "rules"] if isinstance(after, list):
            return Setting(name, [], [])
        case ["clean", "rules", rule, *key]:
            alias = rule if rule in BUILT_INS else rules[rule]
            return Setting(f"clean.rules.{alias}", bool(before or key), bool(after or key))
    if (annotation := _annotation(name)) is None:
        return Setting("another setting", None, WITHHELD)
    allowed = list(_choices(annotation))
    return Setting(name, _value(before, allowed), _value(after, allowed))


def _annotation(name: str) -> Any:
    """The type of one of wellread's settings. dvc.lock may hold any other key that was typed."""
    annotation: Any = Params
    for key in name.split("."):
        if key not in (fields := getattr(annotation, "model_fields", {})):
            return None
        annotation = fields[key].annotation
    return annotation


def _choices(annotation: Any) -> Iterator[Any]:
    """The plain types and fixed words that a type is made of."""
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif inner := get_args(annotation):
        yield from (choice for each in inner for choice in _choices(each))
    else:
        yield annotation


def _value(value: Any, allowed: list[Any]) -> Any:
    """Where text may stand, even a number is withheld: a folder may be called 2019."""

    def harmless(each: Any) -> bool:
        number = isinstance(each, int | float) and any(t in allowed for t in (int, float, bool))
        return str not in allowed and (number or each is None or each in allowed)

    return value if all(map(harmless, value if isinstance(value, list) else [value])) else WITHHELD
