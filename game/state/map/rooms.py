"""The rooms of a level: what each is for, which tiles it covers, and where people stand, sit and sleep."""

from collections.abc import Iterable
from typing import Annotated

from game.base.geometry import Tile
from game.content.schema.fields import Ref
from game.content.schema.places.rooms import RoomId, SpotKind
from game.state.record import MAY_BE_GONE, FrozenRecord, StateRecord


class RoomSpot(FrozenRecord, frozen=True):
    """A walkable tile that has a use. A bed, a seat or a place of work is beside its furniture."""

    kind: SpotKind
    tile: Tile
    faces: Tile  # the tile that someone there looks at: the furniture, or the door that a post guards


class Room(StateRecord, eq=False):
    """The tiles include those under furniture, and leave out walls and doors. Rooms never overlap."""

    purpose: RoomId
    tiles: tuple[Tile, ...]
    spots: tuple[RoomSpot, ...] = ()
    piece: Annotated[str, Ref("prefab"), MAY_BE_GONE] = ""  # the set piece in it, which gives it its name
    entered: bool = False

    def spots_for(self, kind: SpotKind) -> list[RoomSpot]:
        return [spot for spot in self.spots if spot.kind == kind]


def room_at(rooms: Iterable[Room], tile: Tile) -> Room | None:
    return next((room for room in rooms if tile in room.tiles), None)
