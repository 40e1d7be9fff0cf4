"""The building blocks of every schema: strict records, references and parsed text."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field


class Record(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class Entry(Record):
    """Anything with an id of its own, and so a page in the codex."""

    name: str = Field(min_length=1, max_length=80)
    text: str = Field(default="", description="What the codex says of it.")
    ruling: str = Field(default="", description="What this project decided where the book is silent.")


@dataclass(frozen=True)
class Ref:
    """Marks a string as the id of an entry of some kind, so that loading can check it."""

    kind: str


TerrainId = Annotated[str, Ref("terrain")]
