"""What terrain is made of, how much of a hit gets through, and what is left when it breaks."""

from collections import Counter
from collections.abc import Collection

from game.base.geometry import Tile, neighbours
from game.content.checks.terrain import bars_the_way
from game.content.library import Content
from game.content.schema.combat.ground import Material, Terrain
from game.rules.context import GameContext
from game.rules.map.line_of_sight import EYE

# For a game whose mods have dropped every material.
_INERT = Material(name="Unknown")


def material_id(content: Content, terrain: Terrain) -> str | None:
    """The terrain's own material, or else the default for its sort."""
    if terrain.material:
        return terrain.material
    if terrain.height * 10 > EYE:
        sort = "walls"
    else:
        sort = "ground" if terrain.cover == "none" else f"{terrain.cover}_cover"
    return next((name for name, each in reversed(content.material.items()) if each.default_for == sort), None)


def material_of(content: Content, terrain: Terrain) -> Material:
    name = material_id(content, terrain)
    return content.material[name] if name else _INERT


def strength(content: Content, terrain: Terrain) -> int | None:
    """The damage that breaks a whole tile of the terrain, or None if nothing does."""
    material = material_of(content, terrain)
    if material.toughness is None or not (terrain.height or terrain.breaks_into or terrain.broken):
        return None
    return terrain.strength or material.strength


def strength_left(ctx: GameContext, tile: Tile) -> int | None:
    """The damage that would break the tile now, or None if nothing would."""
    whole = strength(ctx.content, ctx.grid.kind(tile))
    return None if whole is None else max(1, whole - ctx.map.ground.damage_at(tile))


def toughness(content: Content, terrain: Terrain, tags: Collection[str]) -> int | None:
    """What comes off each hit that has these tags, or None if such hits do nothing."""
    material = material_of(content, terrain)
    if strength(content, terrain) is None or any(tag in tags for tag in material.immune):
        return None
    return 0 if any(tag in tags for tag in material.weak_to) else material.toughness


def is_bare(terrain: Terrain) -> bool:
    """Whether the terrain is plain, level floor."""
    return terrain.move_cost == 1 and not (
        terrain.height or terrain.triggers or terrain.broken or terrain.worked
    )


def remains(ctx: GameContext, tile: Tile, wanted: str | None = None) -> str:
    """The terrain that a tile is left as: the one `wanted`, what it breaks into, or the floor around it.

    What is left never bars a way that was open, so no damage can cut a goal off.
    """
    old = ctx.grid.kind(tile)
    name = wanted or old.breaks_into
    if name and not bars_the_way(old, ctx.content.terrain[name]):
        return name
    return floor_around(ctx, tile)


def floor_around(ctx: GameContext, tile: Tile) -> str:
    """The commonest bare floor beside a tile, or else the biome's."""
    ground = ctx.map.ground
    around = (near for near in neighbours(tile) if ground.holds(near) and is_bare(ctx.grid.kind(near)))
    commonest = Counter(map(ground.terrain_at, around)).most_common(1)
    return commonest[0][0] if commonest else ctx.content.biome[ground.biome].floor
