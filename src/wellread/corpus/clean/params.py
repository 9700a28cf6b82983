"""The `clean` section of params.yaml: which rules run, in which order, on what."""

import difflib
import re
from typing import Any, Literal, Self

from pydantic import (
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    field_serializer,
    field_validator,
    model_validator,
)

from wellread.document import Kind
from wellread.section import Section, listed

Action = Literal["remove", "replace", "drop_block", "drop_document"]

# Rules that read a document's structure come first, while its addresses and labels still show it.
BUILT_INS = (
    "furniture",
    "gutenberg",
    "references",
    "captions",
    "contents",
    "copyright",
    "repeated-lines",
    "mojibake",
    "urls",
    "picture-names",
    "slide-labels",
    "panel-labels",
    "citations",
)

# What YAML makes of these escapes between double quotes. Tabs and newlines still match as meant.
YAML_ESCAPES = {"\b": r"\b", "\a": r"\a", "\0": r"\0", "\u2029": r"\P"}


class RuleParams(Section):
    """One rule. With no pattern it is the built-in rule of that name."""

    model_config = ConfigDict(populate_by_name=True, coerce_numbers_to_str=True)

    pattern: str | None = Field(None, min_length=1)
    action: Action | None = None
    replacement: str | None = Field(None, alias="with")
    sources: tuple[str, ...] | None = Field(None, min_length=1)
    kinds: tuple[Kind, ...] | None = Field(None, min_length=1)

    @field_validator("sources", "kinds", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: object) -> object:
        return value and listed(value)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.pattern is not None and self.action is None:
            raise ValueError("add an action: remove, replace, drop_block or drop_document")
        if self.pattern is None and self.action is not None:
            raise ValueError("add the pattern that this action applies to")
        if self.action == "replace" and self.replacement is None:
            raise ValueError("add `with`, the text that replaces each match")
        if self.action != "replace" and self.replacement is not None:
            raise ValueError("`with` needs `action: replace`")
        return self

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if self.pattern is not None:
            _check_quoting(self.pattern + (self.replacement or ""))
            compiled = compile_pattern(self.pattern)
            if self.replacement is not None:
                _check_replacement(compiled, self.replacement)
            _check_reach(compiled, self.action)
        return self


class CleanParams(Section):
    """Rules run in the order written. A built-in rule that is not listed is off."""

    rules: dict[str, RuleParams | None] = Field(
        default={name: name != "citations" for name in BUILT_INS}, validate_default=True
    )

    @field_validator("rules", mode="before")
    @classmethod
    def _read_switches(cls, rules: object) -> object:
        if rules is None:
            return {}
        if not isinstance(rules, dict):
            raise ValueError("write one `name: rule` to a line, with no dash before it")
        return {name: _read_switch(name, rule) for name, rule in rules.items()}

    @field_validator("rules")
    @classmethod
    def _check_names(cls, rules: dict[str, RuleParams | None]) -> dict[str, RuleParams | None]:
        for name, rule in rules.items():
            if name in BUILT_INS and rule and rule.pattern:
                raise ValueError(f"`{name}` is a built-in rule: give your own rule another name")
            if name not in BUILT_INS and not (rule and rule.pattern):
                raise ValueError(_unknown(name))
        return rules

    @field_serializer("rules", mode="wrap")
    def _write_switches(self, rules: object, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Rules as people write them: true, false, or only the keys that are set."""
        return {
            name: rule is not None and ({k: v for k, v in rule.items() if v is not None} or True)
            for name, rule in dump(rules).items()
        }

    def active(self) -> dict[str, RuleParams]:
        return {name: rule for name, rule in self.rules.items() if rule}

    def for_source(self, source: str) -> "CleanParams":
        """Only what runs on this source, so that an edit meant for another does not rerun it."""
        return CleanParams(
            rules={
                name: rule.model_copy(update={"sources": None})
                for name, rule in self.active().items()
                if rule.sources is None or source in rule.sources
            }
        )

    def named_sources(self) -> set[str]:
        return {source for rule in self.active().values() for source in rule.sources or ()}


def compile_pattern(pattern: str) -> Any:
    """A user's pattern, in which ^ and $ match at every line of a block."""
    import regex

    try:
        return regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError) as error:
        raise ValueError(
            f"the pattern is not a regular expression ({error}): "
            r"put \ before any of . * + ? ( ) [ ] { } | that is meant literally"
        ) from None


def _read_switch(name: object, rule: object) -> object:
    if not isinstance(name, str) or not re.fullmatch(r"[^\W\d_][\w-]*", name):
        raise ValueError(f"rename `{name}`: start with a letter, then use letters, digits, - or _")
    if isinstance(rule, bool):
        return {} if rule else None
    if isinstance(rule, dict | RuleParams):
        return rule
    # YAML 1.2 reads these as words, though people mean them as switches.
    if isinstance(rule, str) and rule.lower() in ("yes", "on", "no", "off"):
        return _read_switch(name, rule.lower() in ("yes", "on"))
    raise ValueError(f"set `{name}` to true, false or {{pattern: '...', action: remove}}")


def _unknown(name: str) -> str:
    nearest = difflib.get_close_matches(name.lower(), BUILT_INS, n=1)
    advice = f"did you mean `{nearest[0]}`?" if nearest else f"they are {', '.join(BUILT_INS)}."
    return f"`{name}` is not a built-in rule: {advice} Your own rule needs a pattern and an action"


def _check_quoting(text: str) -> None:
    for character, escape in YAML_ESCAPES.items():
        if character in text:
            what = "a backspace" if character == "\b" else "a control character"
            raise ValueError(f"between double quotes {escape} is {what}: use single quotes")


def _check_replacement(pattern: Any, replacement: str) -> None:
    """A template is only read at a match, so give it an empty one with the same groups."""
    import regex

    names = {number: f"?P<{name}>" for name, number in pattern.groupindex.items()}
    groups = "".join(f"({names.get(number + 1, '')})" for number in range(pattern.groups))
    try:
        regex.sub(groups, replacement, "").encode()
    except (regex.error, IndexError, UnicodeError) as error:
        raise ValueError(
            rf"`with` is not a valid replacement ({error}): "
            r"\1 or \g<name> is a group of the pattern, and \\ is a backslash"
        ) from None


def _check_reach(pattern: Any, action: Action | None) -> None:
    """Refuse a slip such as `draft|` or `x*`, which matches between any two letters."""
    if action == "remove" or "(?!" in pattern.pattern:
        return
    if (match := pattern.search("\x01\x02", 1)) and not match[0] and match.start() == 1:
        raise ValueError(
            "the pattern matches everywhere, since it can match nothing at all: "
            "look for a stray |, or a * or ? that makes all of it optional"
        )
