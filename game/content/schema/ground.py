"""Terrain, and the biomes that scatter it."""

from typing import Literal

from pydantic import Field

from game.content.schema.effects import Effect
from game.content.schema.fields import Entry


class Terrain(Effect):
    """What fills a tile. Its effects apply to whoever stands in it."""

    move_cost: int = Field(default=1, ge=0, le=9, description="Multiplies a step's metres; 0 bars walking.")
    height: float = Field(default=0, ge=0, le=100, description="Metres it stands above the ground.")
    cover: Literal["none", "soft", "hard"] = Field(
        default="none", description="Cover for someone behind it, or in it if it can be walked."
    )
    climbable: bool = Field(default=False, description="Bars walking, but can be climbed onto.")
    solid: bool = Field(default=False, description="Rock or paving: nothing burrows up through it.")
    glow: int = Field(default=0, ge=0, le=40, description="Metres around it that are lit at night.")


class Biome(Entry):
    """A kind of ground to fight on."""

    enclosed: bool = Field(default=False, description="Streets or rooms: encounters use the short range.")
    indoors: bool = Field(default=False, description="Roofed: nobody flies.")
