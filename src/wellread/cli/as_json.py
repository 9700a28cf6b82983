"""`--json`, as every command has it."""

import json
from dataclasses import is_dataclass
from typing import Annotated, Any

from typer import Option

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def print_json(value: object) -> None:
    print(json.dumps(as_data(value), indent=2))


def as_data(value: Any) -> Any:
    """Records as objects: `json` would write a named tuple as a list, and refuse a dataclass."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    elif is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict):
        return {name: as_data(field) for name, field in value.items()}
    return list(map(as_data, value)) if isinstance(value, list | tuple) else value
