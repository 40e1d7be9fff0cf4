"""Noise in a site or a town. It goes by paths, and doors and walls take metres off it.

`reach` is the one answer to how far a noise carries, for the rules and for previews. On open ground a noise
is heard at the book's straight distance instead: see `rules/perception/detection.py`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.distances import FAR, distance_map
from game.base.geometry import Tile
from game.rules.campaign import facts
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.machines import power
from game.rules.map import roofs
from game.rules.map.line_of_sight import EYE, TerrainGrid
from game.rules.people import hostility
from game.rules.stealth import alertness
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY


class Carry(NamedTuple):
    """How far a noise has travelled to each tile of a rectangle of the map."""

    corner: Tile
    travelled: NDArray[np.int32]
    metres: int  # how far it carries

    def to(self, tile: Tile) -> int:
        x, y = tile[0] - self.corner[0], tile[1] - self.corner[1]
        width, height = self.travelled.shape
        return int(self.travelled.item(x, y)) if 0 <= x < width and 0 <= y < height else FAR

    def covers(self, tile: Tile) -> bool:
        return self.to(tile) <= self.metres

    def tiles(self) -> list[Tile]:
        found = np.argwhere(self.travelled <= self.metres) + self.corner
        return [(x, y) for x, y in found.tolist()]


def marked_tiles(grid: TerrainGrid, *marks: str) -> list[Tile]:
    """The tiles whose terrain has any of the marks."""
    codes = [code for code, kind in enumerate(grid.kinds) if not set(marks).isdisjoint(kind.marks)]
    if not codes:
        return []
    return [(x, y) for x, y in np.argwhere(np.isin(grid.ground.terrain, codes)).tolist()]


def is_masked(ctx: GameContext, tile: Tile, grid: TerrainGrid) -> bool:
    """Whether a storm or a running machine drowns the noises that are made on a tile."""
    rules = ctx.rules.stealth
    if not set(rules.masked_by).isdisjoint(roofs.weather_tags(ctx, tile)):
        return True
    near = [at for at in marked_tiles(grid, *rules.masked_by) if ctx.metres(tile, at) <= rules.masked_within]
    return any(_is_running(ctx, at) for at in near)


def _is_running(ctx: GameContext, tile: Tile) -> bool:
    """Whether the noisy thing on a tile is at work. A machine needs to be switched on, and to have power."""
    level = facts.level_inside(ctx)
    machine = next((fixture for fixture in level.fixtures if fixture.tile == tile), None) if level else None
    if level is None or machine is None:
        return True
    return machine.setting == "on" and not machine.spent and power.is_fed(ctx.content, level, machine)


def spread(ctx: GameContext, tile: Tile, metres: int, grid: TerrainGrid | None = None) -> Carry:
    """Where a sound of that strength gets to. A preview passes the grid as the party knows it."""
    grid, rules, scale = grid or ctx.grid, ctx.rules.stealth, ctx.rules.scale
    if is_masked(ctx, tile, grid):
        metres = int(metres * rules.masked_share)
    radius = metres // scale.tile
    left, top = max(0, tile[0] - radius), max(0, tile[1] - radius)
    window = np.s_[left : tile[0] + radius + 1, top : tile[1] + radius + 1]
    tall = grid.top[window] - grid.ground.elevation[window] > EYE
    dulling = np.where(grid.cost[window] > 0, rules.door, rules.wall) // scale.tile
    cost = (1 + np.where(tall, dulling, 0)).astype(np.int32)
    start = tile[0] - left, tile[1] - top
    return Carry((left, top), distance_map(start, cost, scale.tile, scale.diagonal), metres)


def reach(ctx: GameContext, tile: Tile, metres: int, grid: TerrainGrid | None = None) -> Carry:
    """Where a noise gets to, if it would be heard at that many metres on open ground."""
    return spread(ctx, tile, min(metres, ctx.rules.stealth.loudest), grid)


def hearers(ctx: GameContext, carried: Carry, tile: Tile) -> list[Actor]:
    """Everyone who is on their feet or asleep where a noise from the tile gets to."""
    near = ctx.index.near(tile, carried.metres // ctx.rules.scale.tile)
    return [actor for actor in near if carried.covers(actor.tile) and ctx.index.is_in(actor, "active")]


def make(
    ctx: GameContext, tile: Tile, metres: int, maker: Actor | None = None, sure: bool = True
) -> list[Actor]:
    """Makes a noise at a tile. Returns everyone in earshot, or nobody if only the maker's friends are near.

    Hostile bystanders come to look, and those in sight of a fight join it. A noise that is not `sure`, such
    as running, wakes only light sleepers.
    """
    if metres <= 0:
        return []
    # The hero's gear may be heard at every step, and most steps have no stranger near enough to matter.
    near = ctx.index.near(tile, metres // ctx.rules.scale.tile)
    if maker and not any(other.bystander or sides.hostile(maker, other) for other in near):
        return []
    rules, fight = ctx.rules.stealth, ctx.map.fight
    heard = hearers(ctx, reach(ctx, tile, metres), tile)
    for actor in heard:
        if not actor.bystander or actor is maker:
            continue
        if ctx.has(actor, "asleep") and not (sure or ctx.has(actor, "light_sleeper")):
            continue
        if not hostility.is_hostile(ctx, actor):
            continue
        in_view = ctx.metres(actor.tile, tile) <= rules.sight and ctx.grid.clear(actor.tile, tile)
        if fight and sure and maker and in_view and not ctx.has(actor, "asleep") and _is_fighting(maker):
            if not (actor.vigil and actor.vigil.running_for):
                alertness.rouse(ctx, actor, "attack")
        else:
            alertness.stir(
                ctx, actor, tile, "noise", "searching" if metres >= rules.alarming else "suspicious"
            )
    return heard


def _is_fighting(actor: Actor) -> bool:
    return sides.side_of(actor) == PARTY or not actor.bystander


def of_walking(ctx: GameContext, actor: Actor) -> int:
    """The metres at which the actor is heard to move. Outside a fight it creeps, with any engine off."""
    return stats.modified_stat(ctx, actor, "din", 0, frozenset(() if ctx.map.fight else ("creeping",)))
