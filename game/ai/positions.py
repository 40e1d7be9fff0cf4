"""Where a shooter should stand, weighing cover, a clear shot, flanking and its preferred range."""

import math
from itertools import islice

import numpy as np

from game.ai import threats
from game.base.geometry import DIRECTIONS, Tile, bearing
from game.content.schema.people import Profile
from game.rules.characters import stats
from game.rules.combat import sides, turn_limits
from game.rules.context import GameContext
from game.rules.items.weapons import Weapon
from game.rules.map.pathfinding import Routes, airborne
from game.rules.map.positioning import as_if_at
from game.rules.map.straight_paths import routes_for
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep

# A position is judged over this many rounds after the one spent reaching it.
HORIZON = 3
# What a full run towards the preferred range is worth, in LF.
PROGRESS = 1.5
# Caution falls by this share for each round in which the side neither attacks nor comes closer.
IMPATIENCE = 0.12
FLANKS = (-70, -35, 35, 70)  # degrees around the target


def tiles_with_cover(
    ctx: GameContext, routes: Routes, threat: Tile, metres: int, near: Tile, count: int
) -> list[Tile]:
    """Returns up to `count` reachable tiles with cover from the threat, the best first.

    Better cover and a shorter distance to `near` both make a tile better.
    """
    dx, dy = DIRECTIONS[bearing(routes.start, threat)]
    width, height = routes.metres.shape
    grades = ctx.grid.cover_grade[routes.left : routes.left + width, routes.top : routes.top + height]
    reached = np.flatnonzero(routes.metres <= metres)
    x, y = np.divmod(reached, height)
    ahead = grades[(x + dx) % width, (y + dy) % height]
    scores = np.sqrt((x + routes.left - near[0]) ** 2 + (y + routes.top - near[1]) ** 2) - 4 * ahead
    covered = ahead > 0
    best = reached[covered][np.argsort(scores[covered], kind="stable")[: count * 3]].tolist()
    tiles = [
        tile for tile in map(routes.tile_at, best) if tile not in routes.taken and ctx.grid.walkable(tile)
    ]
    return list(islice((tile for tile in tiles if ctx.grid.cover(threat, tile) != "none"), count))


def _rotated(centre: Tile, tile: Tile, degrees: int) -> Tile:
    x, y, turn = tile[0] - centre[0], tile[1] - centre[1], math.radians(degrees)
    cos, sin = math.cos(turn), math.sin(turn)
    return round(centre[0] + x * cos - y * sin), round(centre[1] + x * sin + y * cos)


def _preferred_tile(ctx: GameContext, actor: Actor, profile: Profile, target: Actor) -> Tile:
    """Returns the tile on the way to the target that is at the profile's preferred range."""
    return threats.short_of(ctx, actor.tile, target.tile, max(profile.keep_range, 2 * ctx.rules.scale.tile))


def _candidates(
    ctx: GameContext, actor: Actor, profile: Profile, target: Actor, routes: Routes, left: int
) -> list[Tile]:
    """Returns the few tiles worth scoring: here, nearer, farther, on a flank or behind cover."""

    def leading_to(goal: Tile) -> Routes:
        return routes if routes.free(goal, left) else routes_for(ctx, actor, goal, left)

    preferred, walk = _preferred_tile(ctx, actor, profile, target), stats.walk(ctx, actor)
    onward = leading_to(preferred)
    paths = [onward.towards(preferred, left), onward.towards(preferred, walk)]
    if not ctx.grid.clear(actor.tile, target.tile):
        way = leading_to(target.tile).towards(target.tile, left)
        first = next((i for i, tile in enumerate(way) if ctx.grid.clear(tile, target.tile)), len(way))
        paths.append(way[: first + 1])
    if ctx.metres(actor.tile, target.tile) < max(profile.keep_range, threats.charge_reach(ctx, target)):
        paths += [routes.away([target.tile], left), routes.away([target.tile], walk)]
    # From far off, the way to either flank starts like the way to the front.
    if (
        profile.flanks
        and ctx.metres(actor.tile, preferred) <= 3 * left
        and ctx.grid.cover(actor.tile, target.tile) != "none"
    ):
        flanks = [_rotated(target.tile, preferred, degrees) for degrees in FLANKS]
        paths += [leading_to(flank).towards(flank, left) for flank in flanks]
    tiles = [actor.tile, *(path[-1] for path in paths if path and path[-1] not in routes.taken)]
    if profile.caution and not airborne(ctx, actor):
        tiles += tiles_with_cover(ctx, routes, target.tile, left, actor.tile, 4)
        tiles += tiles_with_cover(ctx, routes, target.tile, left, paths[0][-1] if paths[0] else preferred, 3)
    return list(dict.fromkeys(tiles))


def best_position(
    ctx: GameContext, phase: PhaseStep, profile: Profile, weapon: Weapon | None, target: Actor, routes: Routes
) -> Tile:
    """Returns the best tile from which to shoot at the target, which may be the actor's own."""
    actor = ctx.world.actors[phase.actor]
    left = turn_limits.metres_left(ctx, phase)
    seen = sides.seen_foes(ctx, sides.side_of(actor))
    foes = sorted(seen, key=lambda foe: math.dist(actor.tile, foe.tile))[:3]
    if all(
        ctx.metres(actor.tile, foe.tile) > max(threats.reach(ctx, actor), left + threats.reach(ctx, foe))
        for foe in (target, *foes)
    ) and profile.keep_range < ctx.metres(actor.tile, target.tile):
        # Nobody can hurt anybody yet, so there is nothing to weigh.
        preferred = _preferred_tile(ctx, actor, profile, target)
        return (routes_for(ctx, actor, preferred, left).towards(preferred, left) or [actor.tile])[-1]
    guns = [(foe, threats.gun(ctx, foe)) for foe in foes]
    reaches = [(foe, threats.charge_reach(ctx, foe)) for foe in foes]
    chargers = [
        (foe, reach, threats.charge_worth(ctx, foe, actor))
        for foe, reach in reaches
        if ctx.metres(actor.tile, foe.tile) <= reach + 2 * left
    ]
    # Against a foe with no gun, distance is the whole advantage.
    outranges = threats.gun(ctx, target) is None
    idle = ctx.map.round - ctx.map.sides[sides.side_of(actor)].gained_round
    caution = profile.caution * max(0.0, 1 - IMPATIENCE * idle)
    stride = max(1, stats.run(ctx, actor))

    def score(tile: Tile, to_beat: float) -> float:
        """Values a tile in LF. It stops subtracting return fire once the tile cannot beat `to_beat`."""
        gait = turn_limits.gait(ctx, phase, routes.to(tile))
        with as_if_at([actor], tile):
            still_shot = threats.shot_worth(ctx, actor, weapon, target)
            first_shot = (
                threats.shot_worth(ctx, actor, weapon, target, gait)
                if still_shot and gait != "still"
                else still_shot
            )
        charge_harm = math.fsum(harm for foe, reach, harm in chargers if ctx.metres(tile, foe.tile) <= reach)
        if weapon and weapon.attack.reach == "mind" and gait != "still":
            first_shot = 0
        metres = ctx.metres(tile, target.tile)
        if not still_shot:
            progress = -2.0 * metres
        else:
            gap = metres - profile.keep_range
            progress = 0 if outranges else -gap if gap > 0 else gap / 3
        clouded = any(
            ctx.content.status[c.status].harmful and ctx.metres(c.tile, tile) <= c.radius
            for c in ctx.map.clouds
        )
        value = first_shot + HORIZON * still_shot - caution * charge_harm + PROGRESS * progress / stride
        value -= 10 * (clouded or routes.hazardous(tile)) + routes.to(tile) / 1000
        with as_if_at([actor], tile):
            for foe, foe_gun in guns if caution else ():
                if value > to_beat:
                    value -= (1 + HORIZON) * caution * threats.shot_worth(ctx, foe, foe_gun, actor)
        return value

    best, best_score = actor.tile, -math.inf
    for tile in _candidates(ctx, actor, profile, target, routes, left):
        if (value := score(tile, best_score)) > best_score:
            best, best_score = tile, value
    return best
