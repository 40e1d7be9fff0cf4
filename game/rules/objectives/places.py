"""Turning an objective's positions, which are measured from the two sides, into tiles."""

from collections.abc import Collection

import numpy as np

from game.base.distances import FAR, cached_distance_map
from game.base.geometry import Tile, along, neighbours, span, steps
from game.base.masks import grown
from game.content.schema.combat.objectives import Arrival, Objective, Position
from game.content.schema.fields import ZERO
from game.rules.campaign import facts, levels
from game.rules.context import GameContext
from game.rules.map.pathfinding import free_tile
from game.state.combat.objective import ObjectiveState

EDGE = 3  # tiles kept between a marked place and the edge of the map
SEARCH = 12  # tiles around a place in which room for an object is looked for
NEAR = 40  # metres of walking within which a site's own thing can be what a fight is about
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


def standing_near(ctx: GameContext, kinds: Collection[str], start: Tile) -> Tile | None:
    """In a site, the nearest terrain of one of those kinds that is a short walk away."""
    ground, scale = ctx.map.ground, ctx.rules.scale
    numbers = [number for number, kind in enumerate(ground.palette) if kind in kinds]
    if not numbers or facts.site_inside(ctx) is None:
        return None
    walk = cached_distance_map(ctx.grid.cost, start, scale.tile, scale.diagonal)
    walks = [
        (min(int(walk[each]) for each in neighbours((x, y)) if ground.holds(each)), (x, y))
        for x, y in np.argwhere(np.isin(ground.terrain, numbers)).tolist()
    ]
    metres, tile = min(walks, default=(FAR, None))
    return tile if metres <= NEAR else None


def site_has_parts(ctx: GameContext, objective: Objective, start: Tile) -> bool:
    """Whether the site has, near by, all that the objective would otherwise have to put there."""
    needs = [[objective.thing.terrain]] if objective.thing else []
    if objective.zone and objective.zone.around:
        needs.append(objective.zone.around)
    return objective.prize is None and all(standing_near(ctx, kinds, start) for kinds in needs)


def entry(ctx: GameContext, state: ObjectiveState, arrival: Arrival) -> Tile:
    """Where an arrival first appears. For a call to a site's people, it is where the call goes out."""
    level, by = levels.current(ctx), arrival.in_site.by
    if level is None or facts.site_inside(ctx) is None or arrival.count == ZERO:
        return find(ctx, state, arrival)
    if by != "way_in" and state.thing:
        return _beside(ctx, state.thing, state.there)
    if by != "way_in":
        return (state.zone or state.there) if by == "call" else find(ctx, state, arrival)
    doors = [each.tile for each in level.fixtures if levels.feature_of(ctx, each).role in ("exit", "up")]
    return min(doors, key=lambda tile: span(tile, state.here), default=None) or find(ctx, state, arrival)


def _beside(ctx: GameContext, thing: Tile, start: Tile) -> Tile:
    """The tile next to a thing that is the shortest walk from `start`, and so not across a wall from it."""
    walk = cached_distance_map(ctx.grid.cost, start, ctx.rules.scale.tile, ctx.rules.scale.diagonal)
    return min(filter(ctx.map.ground.holds, neighbours(thing)), key=lambda tile: walk[tile])


def with_room(ctx: GameContext, near: Tile) -> Tile | None:
    """Returns the nearest empty tile with open ground all round, where an object can block no way."""
    left, top = max(0, near[0] - SEARCH), max(0, near[1] - SEARCH)
    roomy = ~grown(ctx.grid.cost[left : near[0] + SEARCH, top : near[1] + SEARCH] == 0)
    tiles = [(left + x + 1, top + y + 1) for x, y in np.argwhere(roomy[1:-1, 1:-1]).tolist()]
    level = levels.current(ctx)
    if level:
        walk = cached_distance_map(ctx.grid.cost, near, ctx.rules.scale.tile, ctx.rules.scale.diagonal)
        tiles = [tile for tile in tiles if walk[tile] < FAR]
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
