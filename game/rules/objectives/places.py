"""Turning an objective's positions, which are measured from the two sides, into tiles."""

import numpy as np

from game.base.distances import FAR, cached_distance_map
from game.base.geometry import Tile, along, neighbours, span, steps
from game.base.masks import grown
from game.content.schema.objectives import Arrival, Position
from game.rules.campaign import levels
from game.rules.context import GameContext
from game.rules.map.pathfinding import free_tile
from game.state.combat.objective import ObjectiveState

EDGE = 3  # tiles kept between a marked place and the edge of the map
SEARCH = 12  # tiles around a place in which room for an object is looked for
SCREEN_GAP = 2  # tiles from an object to its screen, which leaves room to stand between them
SCREEN_REACH = 2.3  # tiles that a screen runs to either side of its middle


def find(ctx: GameContext, state: ObjectiveState, position: Position) -> Tile:
    """Returns an open tile that can be walked to, as near to the position as the ground allows."""
    (x, y), length = state.here, span(state.here, state.there) or 1.0
    east, south = (state.there[0] - x) / length, (state.there[1] - y) / length
    ahead = length * position.along / 100 + position.beyond / ctx.rules.scale.tile
    aside = state.flank * position.aside / ctx.rules.scale.tile
    ideal = round(x + east * ahead - south * aside), round(y + south * ahead + east * aside)
    if levels.current(ctx):
        start = state.here if position.along < 50 else state.there
        past_the_foes = position.along == 100 and position.beyond > 0
        return _among_walls(ctx, start, ideal, state.here if past_the_foes else None)
    width, height = ctx.map.ground.size
    return free_tile(
        ctx, (min(max(ideal[0], EDGE), width - 1 - EDGE), min(max(ideal[1], EDGE), height - 1 - EDGE))
    )


def _among_walls(ctx: GameContext, start: Tile, ideal: Tile, away_from: Tile | None) -> Tile:
    """On a level, the length of the walk matters more than the direction, and some rooms are shut.

    The walk from `away_from` is kept as long as it would be in the open, where the level has room for that.
    """
    scale = ctx.rules.scale
    walk = cached_distance_map(ctx.grid.cost, start, scale.tile, scale.diagonal).astype(np.int64)
    width, height = ctx.map.ground.size
    x, y = np.arange(width)[:, None], np.arange(height)
    astray = np.abs(x - ideal[0]) + np.abs(y - ideal[1])
    miss = 2 * np.abs(walk - ctx.metres(start, ideal)) + astray
    if away_from:
        back = cached_distance_map(ctx.grid.cost, away_from, scale.tile, scale.diagonal).astype(np.int64)
        miss += 4 * np.maximum(0, ctx.metres(away_from, ideal) - back)
    miss[(walk >= FAR) | ctx.grid.hazard] = 4 * FAR
    return divmod(int(miss.argmin()), height)


def with_room(ctx: GameContext, near: Tile) -> Tile | None:
    """Returns the nearest empty tile with open ground all round, where an object can block no way."""
    left, top = max(0, near[0] - SEARCH), max(0, near[1] - SEARCH)
    roomy = ~grown(ctx.grid.cost[left : near[0] + SEARCH, top : near[1] + SEARCH] == 0)
    tiles = [(left + x + 1, top + y + 1) for x, y in np.argwhere(roomy[1:-1, 1:-1]).tolist()]
    level = levels.current(ctx)
    taken = {pile.tile for pile in ctx.map.piles} | {each.tile for each in (level.fixtures if level else ())}
    for tile in sorted(tiles, key=lambda tile: span(near, tile)):
        if tile not in taken and not ctx.index.at(tile) and all(map(ctx.grid.walkable, neighbours(tile))):
            return tile
    return None


def screening(ctx: GameContext, thing: Tile, viewer: Tile) -> list[Tile]:
    """The tiles of a wall that hides an object from the viewer. Any that might block a way is left out."""
    middle, ground = along(thing, viewer, SCREEN_GAP), ctx.map.ground
    offsets = range(-SCREEN_GAP, SCREEN_GAP + 1)
    around = [(thing[0] + east, thing[1] + south) for east in offsets for south in offsets]
    return [
        tile
        for tile in around
        if steps(thing, tile) == SCREEN_GAP
        and span(middle, tile) <= SCREEN_REACH
        and not ctx.index.at(tile)
        and all(pile.tile != tile for pile in ctx.map.piles)
        and all(
            each == thing or (ground.holds(each) and ctx.grid.walkable(each))
            for each in (tile, *neighbours(tile))
        )
    ]


def of_coming(ctx: GameContext, state: ObjectiveState, arrival: Arrival, first: Tile, time: int) -> Tile:
    """Where an arrival appears when it has come that many times already."""
    tiles = min(time * arrival.creep / ctx.rules.scale.tile, span(first, state.here))
    return along(first, state.here, tiles)
