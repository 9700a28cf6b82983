"""Scores, changes and verdicts in words, for any view of the rounds."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from wellread.rounds.changes import Setting, SourceChange
from wellread.rounds.round import Summary
from wellread.rounds.verdicts import Estimate
from wellread.views.terminal import count, size


def verdict(estimate: Estimate) -> str:
    return estimate.verdict.replace("_", " ")


def score(summary: Summary) -> str:
    spread = "" if summary.bits_per_byte_sd is None else f" ± {summary.bits_per_byte_sd:.3f}"
    return f"{summary.bits_per_byte:.3f}{spread}"


def exam_score(summary: Summary) -> str:
    """With its 95% interval. Empty for a round with no exam."""
    if not (exam := summary.exam):
        return ""
    ends = " ({:.0f} to {:.0f})".format(*(100 * e for e in exam.interval)) if exam.interval else ""
    return f"{exam.accuracy:.1%}{ends}"


def interval(estimate: Estimate) -> str:
    return "{:+.3f} to {:+.3f}".format(*estimate.interval) if estimate.interval else ""


def signed_size(bytes_: int) -> str:
    return f"{'+' if bytes_ > 0 else ''}{size(bytes_)}"


def value(setting: Any) -> str:
    """Text is quoted where its white space would not show, as in a stop string."""
    bare = isinstance(setting, str) and setting == " ".join(setting.split())
    return str(setting) if bare else json.dumps(setting, ensure_ascii=False)


def edited_after_run(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        yield f"params.yaml of {name} was edited after its run. This is the result of that run."


def what_changed(settings: Iterable[Setting], sources: Iterable[SourceChange]) -> list[str]:
    """A few words for each change. A source's own settings show in the files that it gives."""
    names = {setting.name: setting for setting in settings}
    found = list(_brief_settings(names.values()))
    for source, files, read, _ in sources:
        if f"sources.{source}" not in names and (files.change or read.change):
            number = f"{'+' if files.change > 0 else '-'}{count(abs(files.change), 'file')}"
            found.append(f"{source} {number if files.change else signed_size(read.change)}")
    return found


def _brief_settings(settings: Iterable[Setting]) -> Iterator[str]:
    for name, before, after in settings:
        match name.split("."):
            case ["sources", source]:
                yield f"{'+' if after else '-'}{source}"
            case ["clean", "rules"] if isinstance(after, list):
                yield "rules reordered"
            case ["clean", "rules", rule] if not (before and after):
                yield from [f"rule {rule} {'on' if after else 'off'}"] if before or after else ()
            case ["clean", "rules", rule, *_]:
                yield f"rule {rule} edited"
            case _ if len(value(after)) > 20:
                yield f"{name.removeprefix('sources.')} edited"
            case _:
                yield f"{name.removeprefix('sources.')} {value(after)}"
