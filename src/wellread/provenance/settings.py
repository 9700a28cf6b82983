"""The params that a run really had, and how two sets of params differ."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from wellread.pipeline import layout
from wellread.pipeline.revisions import Revision


def as_run(revision: Revision) -> dict[str, Any]:
    """From dvc.lock, since params.yaml may have been edited after the run."""
    return dict(_typed(revision.stages["scan"]["params"][layout.PARAMS.name]))


def edited_since_run(revision: Revision) -> list[str]:
    """The settings in which params.yaml differs from the run. All do, if it cannot be read."""
    from ruamel.yaml import YAML  # slow to import, and `rounds` does without
    from ruamel.yaml.error import YAMLError

    written = {}
    with suppress(YAMLError, ValueError, TypeError):
        written = dict(YAML(typ="safe", pure=True).load(revision.tracked(layout.PARAMS) or ""))
    return [name for name, _, _ in differences(as_run(revision), _typed(written))]


def differences(before: Any, after: Any, name: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each dotted name with its two values. What came or went has None on the other side."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from differences(before.get(key), after.get(key), f"{name}.{key}".lstrip("."))
    elif before != after:
        yield name, before, after


def _typed(value: Any) -> Any:
    """dvc.lock is read as strings, since its fast reader knows only an older YAML."""
    if isinstance(value, dict):
        return {str(key): _typed(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_typed, value))
    with suppress(ValueError, TypeError):
        scalar = json.loads("null" if value == "" else value)
        return value if isinstance(scalar, str | list | dict) else scalar
    return value
