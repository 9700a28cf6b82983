"""`--json`, as every command has it."""

import json
from typing import Annotated, Any

from typer import Option

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def print_json(value: object) -> None:
    print(json.dumps(as_data(value), indent=2))


def as_data(value: Any) -> Any:
    """Named tuples as objects: `json` would write them as lists."""
    if hasattr(value, "_asdict"):
        return {name: as_data(field) for name, field in value._asdict().items()}
    return list(map(as_data, value)) if isinstance(value, list | tuple) else value
