"""Where a gunman should stand: cover, a clear shot, a flank, and the range that it likes."""

import math
from itertools import islice

import numpy as np

from game.ai import threats
from game.base.geometry import DIRECTIONS, Tile, bearing
from game.content.schema.people import Profile
from game.rules.characters import stats
from game.rules.combat import sides
from game.rules.combat import turn_limits as phases
from game.rules.context import GameContext
from game.rules.items.weapons import Weapon
from game.rules.map.pathfinding import Routes, airborne
from game.rules.map.positioning import supposing
from game.rules.map.straight_paths import routes_for
from game.state.characters.actor import Actor
from game.state.steps import PhaseStep

# A position is judged over this many rounds after the one spent reaching it.
HORIZON = 3
# LF that a full run's progress towards the liked range is worth.
PROGRESS = 1.5
# Each round without a blow struck wears caution down by this share.
IMPATIENCE = 0.12
FLANKS = (-70, -35, 35, 70)


def sheltered(
    ctx: GameContext, routes: Routes, threat: Tile, metres: int, near: Tile, count: int
) -> list[Tile]:
    """Reachable tiles with cover on the threat's side, the best and nearest to a point first."""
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


def _turned(centre: Tile, tile: Tile, degrees: int) -> Tile:
    x, y, turn = tile[0] - centre[0], tile[1] - centre[1], math.radians(degrees)
    cos, sin = math.cos(turn), math.sin(turn)
    return round(centre[0] + x * cos - y * sin), round(centre[1] + x * sin + y * cos)


def _liked(ctx: GameContext, actor: Actor, profile: Profile, target: Actor) -> Tile:
    return threats.short_of(ctx, actor.tile, target.tile, max(profile.keep_range, 2 * ctx.rules.scale.tile))


def _candidates(
    ctx: GameContext, actor: Actor, profile: Profile, target: Actor, routes: Routes, left: int
) -> list[Tile]:
    def leading_to(goal: Tile) -> Routes:
        return routes if routes.free(goal, left) else routes_for(ctx, actor, goal, left)

    liked, walk = _liked(ctx, actor, profile, target), stats.walk(ctx, actor)
    onward = leading_to(liked)
    paths = [onward.towards(liked, left), onward.towards(liked, walk)]
    if not ctx.grid.clear(actor.tile, target.tile):
        way = leading_to(target.tile).towards(target.tile, left)
        first = next((i for i, tile in enumerate(way) if ctx.grid.clear(tile, target.tile)), len(way))
        paths.append(way[: first + 1])
    if ctx.metres(actor.tile, target.tile) < max(profile.keep_range, threats.charge_reach(ctx, target)):
        paths += [routes.away([target.tile], left), routes.away([target.tile], walk)]
    # From far off, the way to either flank starts like the way to the front.
    if (
        profile.flanks
        and ctx.metres(actor.tile, liked) <= 3 * left
        and ctx.grid.cover(actor.tile, target.tile) != "none"
    ):
        flanks = [_turned(target.tile, liked, degrees) for degrees in FLANKS]
        paths += [leading_to(flank).towards(flank, left) for flank in flanks]
    tiles = [actor.tile, *(path[-1] for path in paths if path and path[-1] not in routes.taken)]
    if profile.caution and not airborne(ctx, actor):
        tiles += sheltered(ctx, routes, target.tile, left, actor.tile, 4)
        tiles += sheltered(ctx, routes, target.tile, left, paths[0][-1] if paths[0] else liked, 3)
    return list(dict.fromkeys(tiles))


def best_position(
    ctx: GameContext, phase: PhaseStep, profile: Profile, weapon: Weapon | None, target: Actor, routes: Routes
) -> Tile:
    actor = ctx.world.actors[phase.actor]
    left = phases.metres_left(ctx, phase)
    seen = sides.seen_foes(ctx, sides.side_of(actor))
    foes = sorted(seen, key=lambda foe: math.dist(actor.tile, foe.tile))[:3]
    if all(
        ctx.metres(actor.tile, foe.tile) > max(threats.reach(ctx, actor), left + threats.reach(ctx, foe))
        for foe in (target, *foes)
    ) and profile.keep_range < ctx.metres(actor.tile, target.tile):
        # Nobody can hurt anybody yet, so there is nothing to weigh.
        liked = _liked(ctx, actor, profile, target)
        return (routes_for(ctx, actor, liked, left).towards(liked, left) or [actor.tile])[-1]
    guns = [(foe, threats.gun(ctx, foe)) for foe in foes]
    reaches = [(foe, threats.charge_reach(ctx, foe)) for foe in foes]
    chargers = [
        (foe, reach, threats.charge_worth(ctx, foe, actor))
        for foe, reach in reaches
        if ctx.metres(actor.tile, foe.tile) <= reach + 2 * left
    ]
    # Against a foe with no gun, distance is the whole advantage.
    outranges = threats.gun(ctx, target) is None
    idle = ctx.fight.round - ctx.fight.sides[sides.side_of(actor)].gained_round
    caution = profile.caution * max(0.0, 1 - IMPATIENCE * idle)
    stride = max(1, stats.run(ctx, actor))

    def score(tile: Tile, to_beat: float) -> float:
        gait = phases.gait(ctx, phase, routes.to(tile))
        with supposing([actor], tile):
            settled = threats.shot_worth(ctx, actor, weapon, target)
            now = (
                threats.shot_worth(ctx, actor, weapon, target, gait)
                if settled and gait != "still"
                else settled
            )
        charged = math.fsum(harm for foe, reach, harm in chargers if ctx.metres(tile, foe.tile) <= reach)
        if weapon and weapon.attack.reach == "mind" and gait != "still":
            now = 0
        metres = ctx.metres(tile, target.tile)
        if not settled:
            progress = -2.0 * metres
        else:
            gap = metres - profile.keep_range
            progress = 0 if outranges else -gap if gap > 0 else gap / 3
        clouded = any(
            ctx.content.status[c.status].harmful and ctx.metres(c.tile, tile) <= c.radius
            for c in ctx.fight.clouds
        )
        value = now + HORIZON * settled - caution * charged + PROGRESS * progress / stride
        value -= 10 * (clouded or routes.hazardous(tile)) + routes.to(tile) / 1000
        with supposing([actor], tile):
            for foe, theirs in guns if caution else ():
                if value > to_beat:
                    value -= (1 + HORIZON) * caution * threats.shot_worth(ctx, foe, theirs, actor)
        return value

    best, most = actor.tile, -math.inf
    for tile in _candidates(ctx, actor, profile, target, routes, left):
        if (value := score(tile, most)) > most:
            best, most = tile, value
    return best
