"""The `model`, `train` and `init_from` sections of params.yaml. Importing them loads no torch."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from wellread.section import Section

Auto = Literal["auto"]


class ModelParams(Section):
    shape: Literal["modern", "classic"] = "modern"
    layers: int = Field(2, ge=1, le=64)
    width: int = Field(128, ge=8, le=4096)
    heads: int = Field(2, ge=1)
    kv_heads: int | None = Field(None, ge=1)
    hidden: int | None = Field(None, ge=8, le=32_768)
    context: int = Field(128, ge=4, le=8192)
    tied: bool = False

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.width % (2 * self.heads):
            raise ValueError(f"`width` must be a multiple of twice `heads` ({2 * self.heads})")
        if self.heads % self.key_heads:
            raise ValueError("`heads` must be a multiple of `kv_heads`")
        if not self.modern and self.key_heads != self.heads:
            raise ValueError("the classic shape has no grouped queries; set `kv_heads` to null")
        return self

    @property
    def modern(self) -> bool:
        return self.shape == "modern"

    @property
    def head_width(self) -> int:
        return self.width // self.heads

    @property
    def key_heads(self) -> int:
        paired = self.modern and self.heads % 2 == 0
        return self.kv_heads or (self.heads // 2 if paired else self.heads)

    @property
    def hidden_width(self) -> int:
        return self.hidden or int((1.5 if self.modern else 4) * self.width)

    def spelled_out(self) -> Self:
        """With no size left to a default, which a later version may change."""
        return self.model_copy(update={"hidden": self.hidden_width, "kv_heads": self.key_heads})


class TrainParams(Section):
    steps: int = Field(1000, ge=1)
    batch_size: int = Field(16, ge=1, le=4096)
    optimizer: Literal["muon", "adamw"] = "muon"
    learning_rate: Auto | Annotated[float, Field(gt=0)] = "auto"
    weight_decay: Auto | Annotated[float, Field(ge=0)] = "auto"
    dropout: Auto | Annotated[float, Field(ge=0, lt=1)] = "auto"
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"


class InitFrom(Section):
    round: str | None = Field(None, min_length=1, coerce_numbers_to_str=True)
