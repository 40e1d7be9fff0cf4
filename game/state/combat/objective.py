"""What a fight is about, while it lasts: the places and people that its `[objective]` marked."""

from typing import Literal

from game.base.geometry import Tile
from game.content.schema.combat.objectives import ObjectiveId
from game.content.schema.fields import CreatureId
from game.state.record import StateRecord


class ObjectiveState(StateRecord):
    kind: ObjectiveId
    here: Tile  # where the party started
    there: Tile  # where the foes started
    flank: int  # 1 or -1: which way `aside` is measured
    foes: int  # how many there were
    danger: int
    distance: int = 0  # metres from the party's start to the first thing that it must get to
    kin: CreatureId | None = None  # what the foes' friends are
    zone: Tile | None = None  # the middle of the marked ground
    mark: int | None = None  # the id of the marked actor
    thing: Tile | None = None  # where the marked object stands
    half: list[int] = []  # the ids of every second foe, starting with the first
    entries: list[Tile] = []  # where each of the things on their way first appears
    rounds: int = 0  # rounds that have ended with the foes alert
    counted_round: int = 0  # the map's last round that was counted in `rounds`
    held: int = 0  # rounds that have ended with the party in the zone
    foes_held: int = 0  # rounds running that have ended with only foes in it
    struck: list[int] = []  # the sides of which the player has wounded someone
    result: Literal["done", "failed"] | None = None
    case: int | None = None  # the position of the case that decided it, if one did
    decided_at: int = 0  # `rounds` when it was decided
