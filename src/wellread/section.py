"""The base of every section of params.yaml."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """Frozen settings that refuse unknown keys, so that a typo never passes as a default."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def listed(value: object) -> object:
    """Lets a setting that takes a list be given one item, or nothing."""
    if value is None:
        return ()
    return (value,) if isinstance(value, str) else value
