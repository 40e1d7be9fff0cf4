"""What the room at a tile is called, and telling the player of each room on first entering it."""

from collections.abc import Iterable

from game.base.geometry import Tile
from game.content.library import Content
from game.content.schema.fields import Entry
from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.state.map.rooms import Room, room_at


def at(ctx: GameContext, tile: Tile) -> Room | None:
    level = facts.level_inside(ctx)
    return room_at(level.rooms, tile) if level else None


def described(content: Content, room: Room) -> Entry:
    """A room with a set piece in it goes by the set piece's name."""
    return content.prefab.get(room.piece) or content.room[room.purpose]


def enter(ctx: GameContext, tiles: Iterable[Tile]) -> None:
    """A doorway counts as the rooms on both sides, since a walk often stops there to look in."""
    for x, y in tiles:
        sides = [(x, y)] if at(ctx, (x, y)) else [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        for tile in sides:
            _tell_of(ctx, at(ctx, tile))


def _tell_of(ctx: GameContext, room: Room | None) -> None:
    """Describes a room on first entering it, unless the party has been in one like it on this level."""
    level = facts.level_inside(ctx)
    if level is None or room is None or room.entered:
        return
    entry = described(ctx.content, room)
    familiar = any(other.entered and described(ctx.content, other) is entry for other in level.rooms)
    room.entered = True
    if not familiar:
        ctx.tell(Noted(f"{entry.name}. {entry.text}".strip(), f"room.{room.purpose}"))
