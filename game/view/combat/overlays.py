"""Computes the map's shading: what the party sees, where there is cover, and what foes can see."""

import math

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map import roofs
from game.rules.map.line_of_sight import Cover, TerrainGrid
from game.rules.perception import charting, senses
from game.rules.perception.viewshed import add_disc, viewshed
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.view.combat import field

_SHELTER_TILES = 20


def _sight_zones(ctx: GameContext, grid: TerrainGrid) -> list[tuple[Tile, NDArray[np.bool_]]]:
    """Splits the map into zones that share a sight limit, which lamps and roofs affect.

    Returns a sample tile and a mask for each zone.
    """
    zones = [np.ones(grid.ground.size, bool)]
    lit = None
    if ctx.content.light[ctx.map.light].tags and grid.lamps:
        lit = np.zeros(grid.ground.size, bool)
        for lamp, glow in grid.lamps:
            add_disc(lit, lamp, glow / ctx.rules.scale.tile)
    for mask in (lit, roofs.rooms(ctx, grid)):
        if mask is not None:
            zones = [half for zone in zones for half in (zone & mask, zone & ~mask) if half.any()]
    return [(divmod(int(zone.argmax()), zone.shape[1]), zone) for zone in zones]


def _within_limit(
    ctx: GameContext, actor: Actor, tile: Tile, zones: list[tuple[Tile, NDArray[np.bool_]]]
) -> NDArray[np.bool_]:
    """The tiles within the actor's sight range from `tile`, ignoring obstacles.

    Adjacent ones always count.
    """
    near = add_disc(np.zeros(ctx.map.ground.size, bool), tile, math.hypot(1, 1) + 0.01)
    for sample, zone in zones:
        tiles = senses.sight_limit(ctx, actor, sample) / ctx.rules.scale.tile
        near |= (
            zone if tiles >= math.hypot(*near.shape) else zone & add_disc(np.zeros_like(near), tile, tiles)
        )
    return near


def _explored(ctx: GameContext, tiles: NDArray[np.bool_]) -> NDArray[np.bool_]:
    hidden = charting.unexplored(ctx)
    return tiles if hidden is None else tiles & ~hidden


def sight(ctx: GameContext) -> NDArray[np.bool_]:
    """The explored ground on which the party would see someone standing, indexed [x, y]."""
    seen, zones = np.zeros(ctx.map.ground.size, bool), _sight_zones(ctx, ctx.grid)
    # With nobody awake, show what the hero would see.
    for actor in senses.watchers(ctx, PARTY) or [ctx.hero]:
        if not ctx.has(actor, "underground"):
            in_line = True if ctx.has(actor, "high") else viewshed(ctx.grid, actor.tile)
            seen |= in_line & _within_limit(ctx, actor, actor.tile, zones)
        for status in actor.statuses:
            if status.tile and ctx.has(actor, "remote_eye"):
                seen |= viewshed(ctx.grid, status.tile)
    return _explored(ctx, seen)


def shelters(ctx: GameContext, foe: int) -> dict[Tile, Cover]:
    """The explored tiles near the viewer that give cover from where a known foe was last sensed."""
    x, y = field.viewer(ctx).tile
    if not (sighting := ctx.map.sides[PARTY].sightings.get(foe)):
        return {}
    grid, steps = charting.known_grid(ctx), range(-_SHELTER_TILES, _SHELTER_TILES + 1)
    around = filter(grid.walkable, ((x + dx, y + dy) for dx in steps for dy in steps))
    tiles = (tile for tile in around if charting.is_explored(ctx, tile))
    return {tile: cover for tile in tiles if (cover := grid.cover(sighting.tile, tile)) != "none"}


def watched(ctx: GameContext) -> NDArray[np.bool_]:
    """The explored ground that any known foe could see from where it was last sensed."""
    grid = charting.known_grid(ctx)
    seen, zones = np.zeros(grid.ground.size, bool), _sight_zones(ctx, grid)
    for foe, tile in sides.known_foes(ctx, PARTY):
        # What has become of a foe since it was lost to sight is not known.
        shown = ctx.shown(foe)
        if not (shown and ctx.has(foe, "asleep")):
            in_line = True if shown and ctx.has(foe, "high") else viewshed(grid, tile)
            seen |= in_line & _within_limit(ctx, foe if shown else ctx.hero, tile, zones)
    return _explored(ctx, seen)
