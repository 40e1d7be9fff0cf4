"""What a room is for, and the rules that furnish it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.schema.fields import CreatureId, Entry, Record, Ref, TerrainId

RoomId = Annotated[str, Ref("room")]
SpotKind = Literal["post", "bed", "work", "seat"]


class Furnishing(Record):
    """One sort of thing in a room. It is left out where it would block a way."""

    terrain: TerrainId | None = Field(default=None, description="The furniture...")
    feature: Annotated[str, Ref("feature")] | None = Field(default=None, description="...or a usable object.")
    stands: Literal["wall", "corner", "middle", "rows", "anywhere"] = Field(
        default="wall", description="Where in the room. `rows` are evenly spaced, and clear of the walls."
    )
    count: int = Field(default=1, ge=1, le=40, description="How many, if there is room.")
    run: int = Field(default=1, ge=1, le=8, description="Tiles in a line that each one fills.")
    gap: int = Field(default=1, ge=0, le=8, description="Tiles left clear between one and the next.")
    chance: int = Field(default=100, ge=1, le=100, description="The percent of such rooms that have it.")
    spot: SpotKind | None = Field(default=None, description="Marks a tile beside each as a place for this.")
    beside: TerrainId | None = Field(default=None, description="Walkable terrain for that tile: a stool.")

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.terrain is None) == (self.feature is None):
            raise ValueError("needs either a `terrain` or a `feature`")
        return self


class RoomPurpose(Entry):
    """A kind of room, such as a mess or a pump hall. Its name is shown on entering it."""

    tags: list[str] = Field(default=[], description="Words for routines and machines to find it by.")
    floor: TerrainId | None = Field(default=None, description="Walkable. By default, the site's floor.")
    furniture: list[Furnishing] = Field(default=[], description="Placed in order, so put first what matters.")
    posts: int = Field(default=0, ge=0, le=4, description="Guards' posts, each just inside a door.")
    lamps: int = Field(default=1, ge=0, le=4, description="How many of the site's lamps light it.")
    size: Literal["small", "any", "large"] = Field(
        default="any", description="In a site: which room it takes."
    )
    manned: Literal["holders", "others"] | None = Field(
        default=None, description="In a site: whether those who hold it may be here, or its other dwellers."
    )
    kept: list[CreatureId] = Field(default=[], description="In a site: dwellers that its holders keep here.")
    shut: bool = Field(default=False, description="In a site: only barriers lead into it.")
    door: Annotated[str, Ref("feature")] | None = Field(
        default=None, description="A shut room's barrier; else the `ways` that the keep had no room for."
    )
