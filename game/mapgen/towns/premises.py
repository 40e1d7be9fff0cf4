"""Hollows rooms out of a district's solid buildings, and fits them out as shops and homes.

It asks nothing of the layout but blocks of wall, so it serves any district. What is left of a block keeps
its roof.
"""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.base.geometry import Tile
from game.base.masks import Mask, shifted
from game.mapgen.rectangles import Plot
from game.mapgen.sites.furnishing import furnish
from game.mapgen.sites.plan import LevelPlan
from game.state.map.rooms import RoomSpot

# The sizes of a room's floor, best first.
_FLOORS = (5, 4), (5, 3), (4, 3)
_NORTH, _SOUTH = -1, 1


class Hollow(NamedTuple):
    """A room that has been cut out of a building."""

    floor: Plot
    door: Tile
    front: int  # which way the door faces: -1 for north and 1 for south

    def tile(self, across: int, from_back: int) -> Tile:
        back = self.floor.y if self.front == _SOUTH else self.floor.y + self.floor.height - 1
        return self.floor.x + across, back + from_back * self.front


def hollow(plan: LevelPlan) -> Hollow | None:
    """Cuts a room with a door on the street, as near the middle as it can. None if no building has space."""
    solid = plan.has(plan.materials.wall)
    street = plan.open() & ~plan.has(plan.materials.rough, plan.materials.door) & ~plan.reserved
    for room in plan.rooms:
        street[tuple(zip(*room.tiles, strict=True))] = False
    street &= plan.area(plan.whole.inset(1))
    nearness = plan.draft.noise.white("rooms") * 3 - plan.radius((plan.width // 2, plan.height // 2))
    for width, height in _FLOORS:
        corners = _solid_from(solid, width + 2, height + 2)
        for front, door_row in ((_SOUTH, height + 1), (_NORTH, 0)):
            fits = corners & shifted(street, -3, -door_row - front)
            # A room at the west end of a block leaves the rest of it whole, for another room.
            flush = fits & ~shifted(fits, 1, 0)
            if flush.any():
                x, y = plan.best(np.roll(nearness, (-3, -3), (0, 1)), flush)
                return _cut(plan, Hollow(Plot(x + 1, y + 1, width, height), (x + 3, y + door_row), front))
    return None


def _solid_from(solid: Mask, width: int, height: int) -> Mask:
    """The top left corners of the rectangles of that size that are solid throughout."""
    rows = np.logical_and.reduce([shifted(solid, -step, 0) for step in range(width)])
    return np.asarray(np.logical_and.reduce([shifted(rows, 0, -step) for step in range(height)]))


def _cut(plan: LevelPlan, room: Hollow) -> Hollow:
    plan.lay(room.floor, plan.materials.floor)
    plan.lay(room.door, plan.materials.door)
    x, y = room.door
    plan.reserved[plan.square((x, y + room.front), 1).tiles] = True
    plan.reserved[room.floor.tiles] = False
    return room


def fit_home(plan: LevelPlan, room: Hollow, purpose_id: str) -> None:
    furnish(plan, purpose_id, plan.area(room.floor))
    plan.reserved[room.floor.tiles] = True


def fit_shop(plan: LevelPlan, room: Hollow, service_id: str) -> Tile:
    """Sets the counter, the keeper's bed, the shelves and the lock. Returns where the keeper stands."""
    service, fittings = plan.content.feature[service_id], plan.content.campaign.towns
    premises = service.premises
    assert premises is not None and fittings is not None
    bed, bedside, keeper, counter = room.tile(0, 0), room.tile(1, 0), room.tile(2, 0), room.tile(2, 1)
    plan.lay(bed, fittings.bed)
    plan.lay(counter, fittings.counter)
    plan.put(service_id, counter, apart=0)
    shop = plan.fixtures[-1]
    plan.put(fittings.shelves, room.tile(room.floor.width - 1, 1), apart=0)
    plan.put(fittings.lock, room.door, apart=0)
    # The door stands open until the clock says otherwise.
    plan.lay(room.door, plan.content.feature[fittings.lock].opened or plan.materials.door)
    plan.fixtures[-1].spent, shop.behind = True, plan.fixtures[-1].id
    for tile in (bedside, keeper, room.tile(1, 1), room.tile(2, 2), room.tile(3, 2)):
        plan.reserved[tile] = True
    if plan.materials.front and room.front == _SOUTH:
        for side in (-1, 1):
            plan.lay((room.door[0] + side, room.door[1]), plan.materials.front)
    made = furnish(plan, premises.room, plan.area(room.floor))
    plan.rooms[-1] = replace(
        made, spots=(RoomSpot("work", keeper, counter), RoomSpot("bed", bedside, bed), *made.spots)
    )
    plan.reserved[room.floor.tiles] = True
    return keeper
