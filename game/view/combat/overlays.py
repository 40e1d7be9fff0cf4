"""Computes the map's shading: what the party sees, where there is cover, and what foes can see."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.base.memory import for_place
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.map import roofs
from game.rules.map.line_of_sight import Cover, TerrainGrid
from game.rules.perception import charting, senses
from game.rules.perception.viewshed import Window, add_disc, in_line, viewshed
from game.rules.substances import knowledge, shading
from game.rules.substances.sight import veils_for
from game.state.characters.actor import Actor
from game.state.map.layers import Layers
from game.state.map.local_map import PARTY
from game.view.combat import field

_SHELTER_TILES = 20
# Watched ground is worked out in squares this many tiles wide, so that a small pan asks for nothing new.
_CHUNK = 16
# One instalment of watched ground covers about this many tiles, counting each once for every foe.
_INSTALMENT = 600_000


_Zones = list[tuple[Tile, NDArray[np.bool_]]]


def _sight_zones(ctx: GameContext, grid: TerrainGrid) -> _Zones:
    """Splits the map into zones that share a sight limit, which lamps, fires and roofs affect.

    Returns a sample tile and a mask for each zone.
    """
    zones = [np.ones(grid.ground.size, bool)]
    lit = None
    if ctx.content.light[ctx.map.light].tags and (grid.lamps or ctx.map.layers):
        lit = shading.firelit(ctx.content, knowledge.known_layers(ctx), grid)
        lit |= grid.lit_tiles(ctx.rules.scale.tile)
    for mask in (lit, roofs.rooms(ctx, grid)):
        if mask is not None:
            zones = [half for zone in zones for half in (zone & mask, zone & ~mask) if half.any()]
    return [(divmod(int(zone.argmax()), zone.shape[1]), zone) for zone in zones]


def _sight_tiles(ctx: GameContext, actor: Actor, zones: _Zones) -> tuple[float, ...]:
    """How many tiles the actor can see into each zone."""
    return tuple(senses.sight_limit(ctx, actor, sample) / ctx.rules.scale.tile for sample, _ in zones)


def _within_limit(tile: Tile, limits: tuple[float, ...], zones: list[NDArray[np.bool_]]) -> NDArray[np.bool_]:
    """The tiles within sight range of `tile`, ignoring obstacles. Adjacent ones always count.

    The zones may cover only a part of the map, and `tile` is then measured from that part's corner.
    """
    near = add_disc(np.zeros_like(zones[0]), tile, math.hypot(1, 1) + 0.01)
    farthest = math.hypot(*(max(at, side - at) for at, side in zip(tile, near.shape, strict=True)))
    for tiles, zone in zip(limits, zones, strict=True):
        near |= zone if tiles >= farthest else zone & add_disc(np.zeros_like(near), tile, tiles)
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
            near = _within_limit(actor.tile, _sight_tiles(ctx, actor, zones), [zone for _, zone in zones])
            if not ctx.has(actor, "high"):
                veils = veils_for(ctx, actor, knowledge.known_layers(ctx))
                near = shading.unveiled(
                    ctx.content, veils, actor.tile, near & viewshed(ctx.grid, actor.tile) & ~seen
                )
            seen |= near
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


class FireLine(NamedTuple):
    """How someone on a tile would stand towards a foe."""

    clear: bool  # each could see the other
    cover: Cover  # against the foe
    foes_cover: Cover


def fire_line(ctx: GameContext, foe: int, tile: Tile) -> FireLine | None:
    """The line from an explored tile to where a known foe was last sensed. None for any other tile or foe."""
    sighting = ctx.map.sides[PARTY].sightings.get(foe)
    if not (sighting and ctx.map.ground.holds(tile) and charting.is_explored(ctx, tile)):
        return None
    grid = charting.known_grid(ctx)
    if not grid.clear(sighting.tile, tile):
        return FireLine(False, "none", "none")
    return FireLine(True, grid.cover(sighting.tile, tile), grid.cover(tile, sighting.tile))


class _Watcher(NamedTuple):
    tile: Tile
    high: bool  # it sees over every obstacle
    limits: tuple[float, ...]  # how many tiles it can see into each zone
    veils: Layers  # the smoke that it cannot see through


@for_place
@lru_cache(maxsize=1)
def _survey(
    grid: TerrainGrid, revision: int, light: tuple[str, Layers], watchers: tuple[_Watcher, ...]
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """What is known so far of each tile: how many of the watchers have been tried, and whether any sees it.

    `watched_so_far` fills the arrays in. They are kept until the ground, the light or a watcher changes.
    """
    return np.zeros(grid.ground.size, np.int32), np.zeros(grid.ground.size, bool)


def watched(ctx: GameContext) -> NDArray[np.bool_]:
    """The explored ground that any known foe could see from where it was last sensed."""
    while True:
        seen, complete = watched_so_far(ctx, np.s_[:, :])
        if complete:
            return seen


def watched_so_far(ctx: GameContext, window: Window) -> tuple[NDArray[np.bool_], bool]:
    """Works on `watched` within a window for about a frame. Returns that part, and whether it is complete.

    Only a crowd of foes across a wide window needs more than one call. Each call adds what some more can see.
    """
    grid = charting.known_grid(ctx)
    zones, watchers = _sight_zones(ctx, grid), []
    layers = knowledge.known_layers(ctx)
    for foe, tile in sides.known_foes(ctx, PARTY):
        # What has become of a foe since it was lost to sight is not known.
        shown = ctx.shown(foe)
        if not (shown and ctx.has(foe, "asleep")):
            eyes = foe if shown else ctx.hero
            limits, veils = _sight_tiles(ctx, eyes, zones), veils_for(ctx, eyes, layers)
            watchers.append(_Watcher(tile, shown and ctx.has(foe, "high"), limits, veils))
    tried, seen = _survey(grid, grid.revision, (ctx.map.light, layers), tuple(watchers))
    (left, right, _), (top, bottom, _) = (
        part.indices(side) for part, side in zip(window, seen.shape, strict=True)
    )
    left, top = left - left % _CHUNK, top - top % _CHUNK
    chunks = np.s_[left : right + -right % _CHUNK, top : bottom + -bottom % _CHUNK]
    first = int(tried[chunks].min(initial=len(watchers)))
    last = min(len(watchers), first + max(1, _INSTALMENT // max(1, tried[chunks].size)))
    masks = [zone[chunks] for _, zone in zones]
    for (x, y), high, limits, veils in watchers[first:last]:
        # A tile that one foe sees need not be asked about again.
        asked = _within_limit((x - left, y - top), limits, masks) & (tried[chunks] < last) & ~seen[chunks]
        if not high:
            asked = in_line(grid, (x, y), asked, (left, top))
            asked = shading.unveiled(ctx.content, veils, (x, y), asked, (left, top))
        seen[chunks] |= asked
    tried[chunks] = np.maximum(tried[chunks], last)
    return _explored(ctx, seen)[window].copy(), last == len(watchers)
