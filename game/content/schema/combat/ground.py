"""Terrain, the materials that it is made of, and the biomes that scatter it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.schema.conditions import Condition
from game.content.schema.effects import Effect
from game.content.schema.fields import Amount, Entry, Record, Ref, TerrainId
from game.content.schema.verbs import Verb

MaterialId = Annotated[str, Ref("material")]


class Material(Entry):
    """What terrain is made of."""

    toughness: int | None = Field(
        default=None,
        ge=0,
        le=1000,
        description="Taken off each hit, as armor is. Without it, nothing harms it.",
    )
    strength: int = Field(default=8, ge=1, le=10000, description="The damage that breaks one tile of it.")
    tags: list[str] = Field(default=[], description="What reactions match on, such as `flammable`.")
    weak_to: list[str] = Field(default=[], description="Harm with one of these tags ignores its toughness.")
    immune: list[str] = Field(default=[], description="Harm with one of these tags does nothing to it.")
    default_for: Literal["ground", "soft_cover", "hard_cover", "walls"] | None = Field(
        default=None, description="Terrain of this sort is made of it, unless it names a material."
    )


class Outburst(Record):
    """What an object does to its surroundings. A wall shields whatever is behind it."""

    text: str = Field(default="", description="A line for the log.")
    radius: int = Field(default=0, ge=0, le=40, description="Metres around the object that it reaches.")
    do: list[Verb] = Field(default=[], description="Done to each person in the radius, who is `self`.")
    here: list[Verb] = Field(default=[], description="Done once at the object's tile, such as `spill`.")
    force: int = Field(default=0, ge=0, le=1000, description="Damage to each tile in the radius.")
    tags: list[str] = Field(default=[], description="The kinds of harm that `force` does, such as `blast`.")
    leaves: TerrainId | None = Field(default=None, description="Walkable terrain that buries the bare floor.")
    worth: int = Field(default=0, description="What it costs each person caught, in LF, apart from damage.")


class Working(Outburst):
    """What anyone beside an object can do with it, in place of an attack. The radius spares them."""

    name: str = Field(description="What the menu calls it.")
    hint: str = Field(default="", description="What the menu says of it.")
    needs: list[Condition] = Field(default=[], description="It is refused unless these hold of the worker.")
    gives: list[Verb] = Field(default=[], description="Done to the worker.")
    becomes: TerrainId | None = Field(default=None, description="By default, what it would break into.")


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
    material: MaterialId | None = Field(default=None, description="By default, the usual one for its sort.")
    strength: int | None = Field(
        default=None, ge=1, le=10000, description="The damage that breaks it. By default, its material's."
    )
    breaks_into: TerrainId | None = Field(
        default=None, description="By default, the floor around it. Flat ground breaks only if this is given."
    )
    falls_together: bool = Field(
        default=False, description="When one tile breaks, all that join it break too."
    )
    broken: Outburst | None = Field(default=None, description="What happens when it breaks.")
    worked: Working | None = Field(default=None, description="What can be done with it by hand.")
    also_worked: list[Working] = Field(
        default=[], max_length=7, description="Other things that can be done with it. Foes use only `worked`."
    )
    without_power: TerrainId | None = Field(
        default=None, description="What it becomes when its circuit dies."
    )
    with_power: TerrainId | None = Field(default=None, description="What it becomes when that is restored.")
    throw: Amount | None = Field(
        default=None, description="Metres that it can be thrown. It breaks on landing."
    )

    @property
    def workings(self) -> list[Working]:
        return [self.worked, *self.also_worked] if self.worked else []

    @model_validator(mode="after")
    def _has_a_first_working(self) -> Self:
        if self.also_worked and not self.worked:
            raise ValueError("`also_worked` adds to `worked`, which is missing")
        return self


class Landform(Record):
    """One layer of a biome's height. The layers add up."""

    shape: Literal["swell", "dunes", "mesas", "gullies"] = Field(description="The form of the ground.")
    height: float = Field(gt=0, le=100, description="Metres from its lowest to its highest.")
    across: float = Field(ge=8, le=5000, description="Metres from one to the next.")


class Patch(Record):
    """Irregular stretches of another terrain."""

    terrain: TerrainId = Field(description="What it is made of.")
    share: float = Field(gt=0, le=1, description="The part of the map that it covers.")
    across: float = Field(ge=4, le=5000, description="Metres across a typical stretch.")
    low: bool = Field(default=False, description="Gathers in hollows.")


class Slope(Record):
    """What steep ground turns into."""

    terrain: TerrainId = Field(description="What it becomes.")
    steeper: float = Field(gt=0, description="Metres of rise per metre at which it starts.")


class Streets(Record):
    """A grid of streets, whose blocks are built on."""

    terrain: TerrainId = Field(description="The roadway.")
    verge: TerrainId = Field(description="Runs along both sides.")
    block: int = Field(ge=24, le=120, description="Metres along a typical block.")
    width: int = Field(ge=4, le=20, description="Metres across a typical street.")


class Buildings(Record):
    """Roofless buildings: on the blocks if there are streets, otherwise standing alone."""

    wall: TerrainId = Field(description="A standing wall.")
    broken_wall: TerrainId = Field(description="A wall that is partly down.")
    floor: TerrainId = Field(description="Inside the rooms.")
    rubble: TerrainId = Field(description="Where a wall has fallen.")
    decay: float = Field(ge=0, le=1, description="The part of the walls that is broken or down.")
    room: int = Field(default=12, ge=8, le=60, description="Metres along a typical room.")
    apart: int = Field(default=200, ge=40, le=5000, description="Metres between those that stand alone.")
    built: float = Field(default=0.8, ge=0, le=1, description="The part of the plots that are built on.")


class Scatter(Record):
    """Single things strewn over the ground."""

    terrain: TerrainId = Field(description="What is strewn.")
    apart: float = Field(ge=3, le=5000, description="Metres between one and the next, on average.")
    on: list[TerrainId] = Field(default=[], description="Where it may lie; the biome's floor if empty.")
    clumped: bool = Field(default=False, description="Thick in some places and absent from others.")
    length: int = Field(default=1, ge=1, le=8, description="Tiles in a row that each one fills.")


class Biome(Entry):
    """A kind of ground to fight on."""

    enclosed: bool = Field(default=False, description="Streets or rooms: encounters use the short range.")
    indoors: bool = Field(default=False, description="Roofed: nobody flies.")
    floor: TerrainId = Field(description="The terrain wherever nothing else is. It must be walkable.")
    breach: TerrainId | None = Field(
        default=None, description="Walkable terrain left where a way is opened; the floor if not given."
    )
    relief: list[Landform] = Field(default=[], description="Layers of height.")
    patches: list[Patch] = Field(default=[], description="Stretches of other terrain.")
    slopes: list[Slope] = Field(default=[], description="What steep ground becomes.")
    streets: Streets | None = Field(default=None, description="A street grid.")
    buildings: Buildings | None = Field(default=None, description="Ruined buildings.")
    scatter: list[Scatter] = Field(default=[], description="Rocks, wrecks and the like.")
