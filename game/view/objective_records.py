"""The records that describe a fight's objective to the player. `FieldView.objective` is the root."""

from typing import Literal

from msgspec import Struct

from game.base.geometry import Tile

# What the party should do about a marker.
#   reach: get the hero into it.   hold: stay in it, and keep foes out.   deny: keep foes from getting there.
#   drop: put that actor out of the fight.   capture: the same, but it must live.   protect: keep it standing.
#   wreck: break the object on that tile.   take: pick up the item, from the tile or from whoever has it.
Purpose = Literal["reach", "hold", "deny", "drop", "capture", "protect", "wreck", "take"]


class ObjectiveMarker(Struct, frozen=True):
    """A place, a person or a thing that the objective is about."""

    purpose: Purpose
    label: str  # a word or two to write beside it
    tile: Tile  # for an actor, where the party last knew it to be
    metres: int  # from the viewer to its edge
    radius: int = 0  # metres; more than 0 for marked ground
    actor: int | None = None
    item: int | None = None  # the id to give to `Take`


class ComingView(Struct, frozen=True):
    """Something on its way."""

    name: str
    text: str
    rounds: int  # it comes when this many more rounds have ended
    direction: int  # where it comes from, as an index in `geometry.DIRECTIONS`
    compass: str  # the same in words, such as "north-east"
    tile: Tile  # about where it will appear
    art: str | None = None  # the sprite of the creature that comes, if one does
    friendly: bool = False


class RiskView(Struct, frozen=True):
    """One way in which the objective can still fail."""

    text: str  # follows "Fails if", and ends with its count, such as "time runs out (3 rounds left)"
    near: bool  # it could happen within a round or two


class ObjectiveView(Struct, frozen=True):
    id: str
    name: str
    page: str
    text: str  # what to do, in a sentence
    state: Literal["open", "done", "failed"]
    progress: str  # such as "Held 2 of 6 rounds"; it may be empty
    count: int  # the figures in `progress`; `needed` is 0 if nothing is counted
    needed: int
    rounds_left: int | None  # until it fails, if it has a time limit
    reward: str
    price: str  # of failure
    markers: tuple[ObjectiveMarker, ...]  # the one to act on next comes first
    coming: tuple[ComingView, ...]  # the soonest first
    risks: tuple[RiskView, ...] = ()  # empty once it is decided
