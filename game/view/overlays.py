"""What can be shaded on the map: the ground in sight, in cover, and under a foe's eye."""

import math

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.rules import charting, roofs, senses, sides
from game.rules.lines import Cover, Relief
from game.rules.table import Table
from game.rules.viewshed import add_disc, viewshed
from game.state.actor import Actor
from game.state.fight import PARTY
from game.view import field

_SHELTER_TILES = 20


def _alike(table: Table, relief: Relief) -> list[tuple[Tile, NDArray[np.bool_]]]:
    """The map in parts, each with one of its tiles. Lamps and roofs make some parts visible from farther."""
    parts = [np.ones(relief.ground.size, bool)]
    lit = None
    if table.content.light[table.fight.light].tags and relief.lamps:
        lit = np.zeros(relief.ground.size, bool)
        for lamp, glow in relief.lamps:
            add_disc(lit, lamp, glow / table.rules.scale.tile)
    for mask in (lit, roofs.rooms(table, relief)):
        if mask is not None:
            parts = [half for part in parts for half in (part & mask, part & ~mask) if half.any()]
    return [(divmod(int(part.argmax()), part.shape[1]), part) for part in parts]


def _within_limit(
    table: Table, actor: Actor, tile: Tile, parts: list[tuple[Tile, NDArray[np.bool_]]]
) -> NDArray[np.bool_]:
    """Where the actor could make someone out from the tile, given a line. Its neighbours always count."""
    near = add_disc(np.zeros(table.fight.ground.size, bool), tile, math.hypot(1, 1) + 0.01)
    for sample, part in parts:
        tiles = senses.sight_limit(table, actor, sample) / table.rules.scale.tile
        near |= (
            part if tiles >= math.hypot(*near.shape) else part & add_disc(np.zeros_like(near), tile, tiles)
        )
    return near


def _explored(table: Table, tiles: NDArray[np.bool_]) -> NDArray[np.bool_]:
    hidden = charting.unexplored(table)
    return tiles if hidden is None else tiles & ~hidden


def sight(table: Table) -> NDArray[np.bool_]:
    """The explored ground on which the party would see someone standing, indexed [x, y]."""
    seen, parts = np.zeros(table.fight.ground.size, bool), _alike(table, table.relief)
    # With nobody awake, the player keeps the hero's picture.
    for actor in senses.watchers(table, PARTY) or [table.hero]:
        if not table.has(actor, "underground"):
            lines = True if table.has(actor, "high") else viewshed(table.relief, actor.tile)
            seen |= lines & _within_limit(table, actor, actor.tile, parts)
        for status in actor.statuses:
            if status.tile and table.has(actor, "remote_eye"):
                seen |= viewshed(table.relief, status.tile)
    return _explored(table, seen)


def shelters(table: Table, foe: int) -> dict[Tile, Cover]:
    """The explored tiles round about that give cover from where a known foe was last sensed."""
    x, y = field.viewer(table).tile
    if not (sighting := table.fight.sides[PARTY].sightings.get(foe)):
        return {}
    relief, steps = charting.known_relief(table), range(-_SHELTER_TILES, _SHELTER_TILES + 1)
    around = filter(relief.walkable, ((x + dx, y + dy) for dx in steps for dy in steps))
    tiles = (tile for tile in around if charting.is_explored(table, tile))
    return {tile: cover for tile in tiles if (cover := relief.cover(sighting.tile, tile)) != "none"}


def watched(table: Table) -> NDArray[np.bool_]:
    """The explored ground that any known foe could see from where it was last sensed."""
    relief = charting.known_relief(table)
    seen, parts = np.zeros(relief.ground.size, bool), _alike(table, relief)
    for foe, tile in sides.known_foes(table, PARTY):
        # What has become of a foe since it was lost to sight is not known.
        shown = table.shown(foe)
        if not (shown and table.has(foe, "asleep")):
            lines = True if shown and table.has(foe, "high") else viewshed(relief, tile)
            seen |= lines & _within_limit(table, foe if shown else table.hero, tile, parts)
    return _explored(table, seen)
