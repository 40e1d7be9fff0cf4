"""What a tile is made of, and how worn it is."""

from msgspec import Struct

from game.base.geometry import Tile
from game.rules.context import GameContext
from game.rules.map import materials
from game.rules.perception import charting


class MatterView(Struct, frozen=True):
    name: str
    page: str
    tags: tuple[str, ...]  # such as flammable
    weak_to: tuple[str, ...]  # the kinds of harm that ignore its toughness
    toughness: int | None  # taken off each hit; None if nothing breaks the tile
    strength: int  # the damage that breaks a whole tile
    left: int  # the damage that would break this one


def matter_at(ctx: GameContext, tile: Tile) -> MatterView | None:
    """The material of an explored tile. None if the game's mods have left it without one."""
    kind = charting.known_grid(ctx).kind(tile)
    name = materials.material_id(ctx.content, kind)
    if name is None:
        return None
    material = ctx.content.material[name]
    return MatterView(
        material.name,
        f"material.{name}",
        tuple(material.tags),
        tuple(material.weak_to),
        materials.toughness(ctx.content, kind, ()),
        materials.strength(ctx.content, kind) or 0,
        materials.strength_left(ctx, tile) or 0,
    )
