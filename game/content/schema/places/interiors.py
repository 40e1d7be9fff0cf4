"""What a site has inside: its rooms, the ways to its goal, who holds it and how its power runs."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.fields import CreatureId, FactionId, Record, Ref, TerrainId
from game.content.schema.places.rooms import RoomId

InteriorLayout = Literal[
    "corridor", "aisle", "holds", "works", "wheel", "tunnels", "workings", "cells", "huts", "blocks"
]
_FeatureId = Annotated[str, Ref("feature")]


class Circuit(Record):
    """One machine, and all on its level that it feeds."""

    machine: _FeatureId = Field(description="Some room's furniture must include it.")
    feeds: list[_FeatureId] = Field(default=[], description="Other machines, and powered barriers.")
    terrain: list[TerrainId] = Field(default=[], description="Lamps, radios and the like.")
    guns: list[CreatureId] = Field(default=[], description="Fixed guns.")
    serves: RoomId | None = Field(default=None, description="The room that a pump or an air plant acts on.")
    optional: bool = Field(default=False, description="A level may be without it.")
    dead_percent: int = Field(default=0, ge=0, le=100, description="The chance that it is found out of fuel.")


class Interior(Record):
    """Each level is a keep that holds the goal, a guard room before its one plain door, and outer rooms."""

    keep: RoomId = Field(description="Holds the site's heart.")
    stairs: RoomId | None = Field(default=None, description="The keep of each level but the last.")
    guard: RoomId = Field(description="Always manned.")
    entrance: RoomId = Field(description="Where the party comes in, unless the layout has an outside.")
    back: RoomId = Field(description="Beside the keep. The first of the `ways` starts from it.")
    passages: list[RoomId] = Field(min_length=1, description="Corridors and open ground, outermost first.")
    rooms: list[RoomId] = Field(default=[], description="The top level's other rooms, while there is space.")
    rooms_below: list[RoomId] = Field(default=[], description="The same for deeper levels; else `rooms`.")
    spare: list[RoomId] = Field(min_length=1, description="Fill what is left. The first holds a set piece.")
    ways: list[_FeatureId] = Field(
        default=[],
        description="Barriers. The first four or five are cut through the keep's walls, and the rest lead "
        "into shut rooms.",
    )
    ways_below: list[_FeatureId] = Field(default=[], description="The same for deeper levels; else `ways`.")
    doors: int = Field(default=100, ge=0, le=100, description="The percent of doorways that have a door.")
    ruined: int = Field(default=0, ge=0, le=90, description="The percent of outer walls that are waist high.")
    held_by: list[FactionId] = Field(
        default=[], description="The first that has `dwellers` at the site's danger holds it."
    )
    circuits: list[Circuit] = Field(default=[], description="How its power runs.")

    def rooms_at(self, depth: int) -> list[str]:
        return self.rooms_below if depth and self.rooms_below else self.rooms

    def ways_at(self, depth: int) -> list[str]:
        return self.ways_below if depth and self.ways_below else self.ways
