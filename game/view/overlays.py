"""What can be shaded on the map: the ground in sight, in cover, and under a foe's eye."""

import numpy as np
from numpy.typing import NDArray

from game.base.geometry import Tile
from game.rules import senses, sides
from game.rules.lines import Cover
from game.rules.table import Table
from game.rules.viewshed import add_disc, viewshed
from game.state.fight import PARTY
from game.view import field

_SHELTER_TILES = 20
_WATCHERS = 8


def sight(table: Table) -> NDArray[np.bool_]:
    """The ground that the party has a line to, indexed [x, y]."""
    watchers = sides.members(table, PARTY) or [table.hero]
    seen = np.zeros(table.fight.ground.size, bool)
    scale = table.rules.scale.tile
    for actor in watchers:
        lines = True if table.has(actor, "high") else viewshed(table.relief, actor.tile)
        lit = add_disc(np.zeros_like(seen), actor.tile, senses.sight_limit(table, actor, None) / scale)
        if not lit.all():
            for lamp, glow in table.relief.lamps:
                if table.metres(actor.tile, lamp) <= senses.sight_limit(table, actor, lamp):
                    add_disc(lit, lamp, glow / scale)
        seen |= lines & lit
        for status in actor.statuses:
            if status.tile:
                seen |= viewshed(table.relief, status.tile)
    return seen


def shelters(table: Table, foe: int) -> dict[Tile, Cover]:
    """The tiles round about that give cover from where a known foe was last sensed."""
    x, y = field.viewer(table).tile
    if not (sighting := table.fight.sides[PARTY].sightings.get(foe)):
        return {}
    steps = range(-_SHELTER_TILES, _SHELTER_TILES + 1)
    tiles = filter(table.relief.walkable, ((x + dx, y + dy) for dx in steps for dy in steps))
    return {tile: cover for tile in tiles if (cover := table.relief.cover(sighting.tile, tile)) != "none"}


def watched(table: Table) -> NDArray[np.bool_]:
    """The ground that the nearest known foes could see from where they were last sensed."""
    here = field.viewer(table).tile
    seen = np.zeros(table.fight.ground.size, bool)
    known = sorted(sides.known_foes(table, PARTY), key=lambda pair: table.metres(here, pair[1]))
    for foe, tile in known[:_WATCHERS]:
        # What has become of a foe since it was lost to sight is not known.
        shown = table.shown(foe)
        if not (shown and table.has(foe, "asleep")):
            tiles = senses.sight_limit(table, foe if shown else table.hero, None) / table.rules.scale.tile
            lines = True if shown and table.has(foe, "high") else viewshed(table.relief, tile)
            seen |= lines & add_disc(np.zeros_like(seen), tile, tiles)
    return seen
