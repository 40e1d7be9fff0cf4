"""Laying out a mark's lair on the level that holds its site's heart: the bolt-hole, traps and props."""

import numpy as np

from game.base.distances import FAR, path_downhill
from game.base.geometry import Tile, neighbours, span
from game.rules.campaign import facts, levels
from game.rules.context import GameContext
from game.rules.hunts import traits
from game.rules.map import changes
from game.rules.map.pathfinding import free_tile
from game.rules.people import walking
from game.state.campaign.hunt import BOLT_HOLE, Hunt, Lair
from game.state.campaign.records import QuestState
from game.state.map.level import Level, MapObject

# Traps lie on the way in, from this many steps short of the mark's place, and this many steps apart.
_FIRST_TRAP, _TRAPS_APART = 4, 2
_PROP_TILES = 4  # how far from the mark's place a prop may stand


def tiles_of(ctx: GameContext, level: Level, *roles: str) -> list[Tile]:
    return [fixture.tile for fixture in level.fixtures if levels.feature_of(ctx, fixture).role in roles]


def lay_out(ctx: GameContext, level: Level, task: QuestState, hunt: Hunt) -> Lair:
    heart, door = tiles_of(ctx, level, "heart")[0], tiles_of(ctx, level, "exit", "up")[0]
    beside = [tile for tile in neighbours(heart) if _is_clear(ctx, level, tile)]
    home = max(beside, key=lambda tile: span(tile, door)) if beside else free_tile(ctx, heart)
    lair, working = Lair(facts.campaign_state(ctx).depth, home, None), traits.in_play(ctx, hunt)
    for terrain in [terrain for trait in working.values() for terrain in trait.props]:
        if tile := _room_for_prop(ctx, level, home):
            changes.change_tile(ctx, tile, terrain)
    if steps := traits.bolt_tiles(ctx, task, hunt):
        lair.bolt_hole = _bolt_hole(ctx, level, home, door, steps)
        if hatch := traits.wanted_of(ctx, task).bolt_hole:
            lair.hatch = 1 + max(fixture.id for fixture in level.fixtures)
            level.fixtures.append(MapObject(lair.hatch, hatch, lair.bolt_hole))
    way = [tile for tile in _way_out(ctx, home, door)[_FIRST_TRAP:] if _is_clear(ctx, level, tile)]
    traps = [(name, kind) for name, trait in working.items() for kind in trait.traps]
    for (name, kind), tile in zip(traps, way[::_TRAPS_APART], strict=False):
        number = 1 + max(fixture.id for fixture in level.fixtures)
        level.fixtures.append(MapObject(number, kind, tile, hidden=True))
        lair.traps.append((name, number))
    return lair


def is_wedged(level: Level, lair: Lair) -> bool:
    return any(fixture.id == lair.hatch and fixture.spent for fixture in level.fixtures)


def apply_facts(level: Level, hunt: Hunt, lair: Lair) -> None:
    """Shows the traps that the hunter knows of, and stops up a known bolt-hole."""
    known = [number for trait, number in lair.traps if trait in hunt.known]
    for fixture in level.fixtures:
        if fixture.id == lair.hatch and BOLT_HOLE in hunt.known:
            fixture.spent = True
        if fixture.id in known:
            fixture.hidden = False


def _is_clear(ctx: GameContext, level: Level, tile: Tile) -> bool:
    return (
        level.ground.holds(tile)
        and bool(walking.costs(ctx)[tile])
        and all(fixture.tile != tile for fixture in level.fixtures)
    )


def _room_for_prop(ctx: GameContext, level: Level, home: Tile) -> Tile | None:
    """The nearest tile with open ground all round it, so that what is put there bars no way."""
    reach = range(-_PROP_TILES, _PROP_TILES + 1)
    near = sorted(((home[0] + x, home[1] + y) for x in reach for y in reach), key=lambda t: span(t, home))
    spots = {spot.tile for room in level.rooms for spot in room.spots} | {home}
    for tile in near:
        if tile in spots or not _is_clear(ctx, level, tile) or ctx.index.at(tile):
            continue
        around = all(level.ground.holds(each) and walking.costs(ctx)[each] for each in neighbours(tile))
        if around and walking.distances_to(ctx, home)[tile] < FAR:
            return tile
    return None


def _bolt_hole(ctx: GameContext, level: Level, home: Tile, door: Tile, steps: int) -> Tile:
    """A tile about that many steps from the mark's place, and as far from the front door as may be."""
    off_by = np.abs(walking.distances_to(ctx, home) // ctx.rules.scale.tile - steps)
    fitting = [(x, y) for x, y in np.argwhere(off_by <= off_by.min() + 1).tolist()]
    return max(fitting, key=lambda tile: (_is_clear(ctx, level, tile), span(tile, door)))


def _way_out(ctx: GameContext, home: Tile, door: Tile) -> list[Tile]:
    """The way from the mark's place to the front door, or as near to it as a locked door allows."""
    field = walking.distances_to(ctx, home)
    reachable = [(x, y) for x, y in np.argwhere(field < FAR).tolist()]
    end = min(reachable, key=lambda tile: span(tile, door), default=home)
    return [(x, y) for x, y in reversed(path_downhill(field, end, diagonal=True).tolist())]
