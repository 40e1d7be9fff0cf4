"""Where a shooter should stand, weighing cover, a clear shot, flanking and its preferred range.

`best_way` lists a few tiles worth a look, and ranks them by a rough guess at the shots that would be fired
from and at each. Only the best two get a real path and exact odds.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.ai import threats
from game.base.geometry import DIRECTIONS, Tile, bearing
from game.content.schema.people import Profile
from game.rules.characters import stats
from game.rules.combat import sides, turn_limits
from game.rules.context import GameContext
from game.rules.items import weapons
from game.rules.items.weapons import Weapon
from game.rules.map.line_of_sight import COVERS, Cover
from game.rules.map.pathfinding import airborne
from game.rules.map.positioning import as_if_at
from game.rules.map.straight_paths import STAY, Walker, Way
from game.rules.perception import senses
from game.state.characters.actor import Actor
from game.state.steps import Gait, PhaseStep

# A position is judged over this many rounds after the one spent reaching it.
HORIZON = 3
# What a full run towards the preferred range is worth, in LF.
PROGRESS = 1.5
# Caution falls by this share for each round in which the side neither attacks nor comes closer.
IMPATIENCE = 0.12
# What it costs to stand in a harmful cloud or on a hazard, in LF.
HAZARD = 10
FLANKS = (-70, -35, 35, 70)  # degrees around the target
# A grade of cover is worth going this many tiles out of the way for.
COVER_DETOUR = 4
# For a rough guess, a shot keeps this share of its worth for each handicap: soft cover or a walk counts as
# one, and hard cover, a run or long range as two.
HANDICAP = 0.65
_GAIT_HANDICAPS: dict[Gait, int] = {"still": 0, "walked": 1, "ran": 2}


def tiles_with_cover(ctx: GameContext, walker: Walker, threat: Tile, near: Tile) -> Iterator[Tile]:
    """Yields free tiles with cover from the threat that lie within the walker's move, the best first.

    Better cover and a shorter distance to `near` both make a tile better. There may be no way to a tile.
    """
    (x, y), grid, radius = walker.start, ctx.grid, walker.metres // ctx.rules.scale.tile + 1
    dx, dy = DIRECTIONS[bearing(walker.start, threat)]
    left, top = max(0, x - radius), max(0, y - radius)
    grades = grid.cover_grade[left : x + radius + 1, top : y + radius + 1]
    across, down = grades.nonzero()
    if not across.size:
        return
    # The place to stand is one step back from each obstacle.
    left, top = left - dx, top - dy
    distances = np.sqrt((across + (left - near[0])) ** 2 + (down + (top - near[1])) ** 2)
    order = (distances - COVER_DETOUR * grades[across, down]).argsort(kind="stable")
    for tile in zip((across[order] + left).tolist(), (down[order] + top).tolist(), strict=True):
        if walker.least_metres(tile) <= walker.metres and tile not in walker.taken and grid.walkable(tile):
            if grid.cover(threat, tile) != "none":
                yield tile


def _rotated(centre: Tile, tile: Tile, degrees: int) -> Tile:
    x, y, turn = tile[0] - centre[0], tile[1] - centre[1], math.radians(degrees)
    cos, sin = math.cos(turn), math.sin(turn)
    return round(centre[0] + x * cos - y * sin), round(centre[1] + x * sin + y * cos)


def preferred_tile(ctx: GameContext, actor: Actor, profile: Profile, target: Actor) -> Tile:
    """Returns the tile on the way to the target that is at the profile's preferred range."""
    return threats.short_of(ctx, actor.tile, target.tile, max(profile.keep_range, 2 * ctx.rules.scale.tile))


def _candidates(ctx: GameContext, walker: Walker, profile: Profile, target: Actor) -> dict[Tile, Way | None]:
    """Returns the few tiles worth a look: here, nearer, farther, on a flank or behind cover.

    Each comes with the way there, or with None if nobody has looked for one yet.
    """
    actor, grid = walker.actor, ctx.grid
    preferred, walk = preferred_tile(ctx, actor, profile, target), stats.walk(ctx, actor)
    onward = walker.towards(preferred)
    ways = [onward, walker.clipped(onward, walk, preferred)]
    metres = ctx.metres(actor.tile, target.tile)
    if not grid.clear(actor.tile, target.tile):
        # From far off, the way to the target starts like the way to the preferred tile.
        way = onward if metres > profile.keep_range + walker.metres else walker.towards(target.tile)
        first = next((i for i, tile in enumerate(way.tiles) if grid.clear(tile, target.tile)), len(way.tiles))
        ways.append(way.first(first + 1))
    if metres < max(profile.keep_range, threats.charge_reach(ctx, target)):
        back = walker.away([target.tile])
        ways += [back, walker.clipped(back, walk)]
    # From far off, the way to either flank starts like the way to the front.
    if (
        profile.flanks
        and ctx.metres(actor.tile, preferred) <= 3 * walker.metres
        and grid.cover(actor.tile, target.tile) != "none"
    ):
        ways += [walker.towards(_rotated(target.tile, preferred, degrees)) for degrees in FLANKS]
    found: dict[Tile, Way | None] = {actor.tile: STAY}
    for way in ways:
        if way.tiles and way.tiles[-1] not in walker.taken:
            found.setdefault(way.tiles[-1], way)
    if profile.caution and not airborne(ctx, actor):
        ahead = onward.tiles[-1] if onward.tiles else preferred
        for near, count in ((actor.tile, 4), (ahead, 3)):
            for tile in islice(tiles_with_cover(ctx, walker, target.tile, near), count):
                found.setdefault(tile, None)
    return found


class _Gunner:
    """A shooter with its weapon and its mark, and the figures for their shots that hold on every tile."""

    def __init__(self, ctx: GameContext, shooter: Actor, weapon: Weapon, mark: Actor) -> None:
        self.ctx, self.shooter, self.weapon, self.mark = ctx, shooter, weapon, mark
        self._range = min(
            weapons.max_range(ctx, shooter, weapon), senses.sight_limit(ctx, shooter, mark.tile)
        )
        self._long_range = weapons.long_range(ctx, shooter, weapon)
        self._overhead = ctx.has(shooter, "high") or ctx.has(mark, "high")

    @cached_property
    def rough_worth(self) -> float:
        return threats.rough_worth(self.ctx, self.shooter, self.weapon, self.mark)

    def shot(self, origin: Tile, end: Tile) -> "_Shot | None":
        """Describes a standing shot between two tiles, or returns None if there is plainly none."""
        metres, grid = self.ctx.metres(origin, end), self.ctx.grid
        if metres > self._range or not (self._overhead or grid.clear(origin, end)):
            return None
        if self.weapon.attack.reach == "mind":
            return _Shot(self, "none", False, "still")
        return _Shot(
            self, "none" if self._overhead else grid.cover(origin, end), metres > self._long_range, "still"
        )


class _Shot(NamedTuple):
    """The things about a shot that depend on where the actor stands. Equal shots have equal odds."""

    gunner: _Gunner
    cover: Cover
    long_range: bool
    gait: Gait

    def rough_worth(self) -> float:
        handicaps = COVERS.index(self.cover) + 2 * self.long_range + _GAIT_HANDICAPS[self.gait]
        return self.gunner.rough_worth * HANDICAP**handicaps


class _Prospect(NamedTuple):
    """What standing on a tile would bring."""

    tile: Tile
    worth: float  # in LF, leaving out the shots
    shots: dict[_Shot, float]  # how many times each counts, which is negative for a shot at the actor

    def rough_worth(self) -> float:
        return self.worth + math.fsum([times * shot.rough_worth() for shot, times in self.shots.items()])


class _Judge:
    """Values tiles for one shooter, against its target and the foes nearest to it."""

    def __init__(
        self,
        ctx: GameContext,
        phase: PhaseStep,
        profile: Profile,
        weapon: Weapon,
        target: Actor,
        foes: list[Actor],
    ) -> None:
        self.ctx, self.phase, self.profile, self.target = ctx, phase, profile, target
        self.actor = actor = ctx.world.actors[phase.actor]
        idle = ctx.map.round - ctx.map.sides[sides.side_of(actor)].gained_round
        self.caution = profile.caution * max(0.0, 1 - IMPATIENCE * idle)
        feared = foes if self.caution else []
        self.own = _Gunner(ctx, actor, weapon, target)
        guns = [(foe, threats.gun(ctx, foe)) for foe in feared]
        self.gunners = [_Gunner(ctx, foe, gun, actor) for foe, gun in guns if gun and not gun.empty]
        self.chargers = [(foe, threats.charge_reach(ctx, foe)) for foe in feared]
        self._charge_worths: dict[Actor, float] = {}
        # Against a foe with no gun, distance is the whole advantage.
        self.outranges = threats.gun(ctx, target) is None
        self.stride = max(1, stats.run(ctx, actor))
        self.clouds = [cloud for cloud in ctx.map.clouds if ctx.content.status[cloud.status].harmful]
        self.grounded = not airborne(ctx, actor)

    def prospect(self, tile: Tile, moved: int) -> _Prospect:
        """Describes a tile that takes `moved` metres to reach."""
        ctx, shots = self.ctx, dict[_Shot, float]()
        metres = ctx.metres(tile, self.target.tile)
        if shot := self.own.shot(tile, self.target.tile):
            shots[shot] = HORIZON
            gait = turn_limits.gait(ctx, self.phase, moved)
            if gait == "still":
                shots[shot] += 1
            elif self.own.weapon.attack.reach != "mind":
                shots[_Shot(self.own, shot.cover, shot.long_range, gait)] = 1
            gap = metres - self.profile.keep_range
            progress = 0 if self.outranges else -gap if gap > 0 else gap / 3
        else:
            progress = -2.0 * metres
        worth = PROGRESS * progress / self.stride - moved / 1000
        if self._is_hazardous(tile):
            worth -= HAZARD
        for foe, reach in self.chargers:
            if ctx.metres(tile, foe.tile) <= reach:
                worth -= self.caution * self._charge_worth(foe)
        for gunner in self.gunners:
            if shot := gunner.shot(gunner.shooter.tile, tile):
                shots[shot] = -(1 + HORIZON) * self.caution
        return _Prospect(tile, worth, shots)

    def exact_worth(self, prospect: _Prospect, rival: _Prospect) -> float:
        """Values a prospect by exact odds, leaving out the shots that count the same for its rival."""
        worth = prospect.worth
        if shots := [
            (shot, times) for shot, times in prospect.shots.items() if rival.shots.get(shot) != times
        ]:
            with as_if_at([self.actor], prospect.tile):
                for (gunner, _, _, gait), times in shots:
                    worth += times * threats.shot_worth(
                        self.ctx, gunner.shooter, gunner.weapon, gunner.mark, gait
                    )
        return worth

    def _is_hazardous(self, tile: Tile) -> bool:
        if self.grounded and self.ctx.grid.hazard[tile]:
            return True
        return any(self.ctx.metres(cloud.tile, tile) <= cloud.radius for cloud in self.clouds)

    def _charge_worth(self, foe: Actor) -> float:
        if foe not in self._charge_worths:
            self._charge_worths[foe] = threats.charge_worth(self.ctx, foe, self.actor)
        return self._charge_worths[foe]


def best_way(
    ctx: GameContext, phase: PhaseStep, walker: Walker, weapon: Weapon, target: Actor, foes: list[Actor]
) -> Way:
    """Returns the way to the best tile from which to shoot at the target, which may be to stay put.

    `foes` are the few whose fire and charges are taken into account.
    """
    actor = walker.actor
    profile, walk = ctx.content.profile[actor.profile], stats.walk(ctx, actor) - phase.moved
    own_reach = threats.reach(ctx, actor)
    if profile.keep_range < ctx.metres(actor.tile, target.tile) and all(
        ctx.metres(actor.tile, foe.tile) > max(own_reach, walker.metres + threats.reach(ctx, foe))
        for foe in (target, *foes)
    ):
        # Nobody can hurt anybody yet, so there is nothing to weigh.
        return walker.towards(preferred_tile(ctx, actor, profile, target))
    judge, ways = _Judge(ctx, phase, profile, weapon, target, foes), _candidates(ctx, walker, profile, target)
    guesses = [
        judge.prospect(tile, way.metres if way else walker.least_metres(tile)) for tile, way in ways.items()
    ]
    finalists: list[tuple[_Prospect, Way]] = []
    for prospect in sorted(guesses, key=_Prospect.rough_worth, reverse=True):
        tile = prospect.tile
        if way := ways[tile]:
            finalists.append((prospect, way))
        elif way := walker.to(tile, walk) or walker.to(tile, walker.metres):
            finalists.append((judge.prospect(tile, way.metres), way))
        if len(finalists) == 2:
            (first, first_way), (second, second_way) = finalists
            return (
                second_way
                if judge.exact_worth(second, first) > judge.exact_worth(first, second)
                else first_way
            )
    return finalists[0][1]
