"""Where a shooter should stand, weighing cover, a clear shot, flanking and its preferred range.

`best_way` lists a few tiles worth a look, and ranks them by a rough guess at the attacks that would be made
from and on each. Only the best two get a real path and exact odds.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.ai.actions import threats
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
# What it costs to stand on hazardous terrain, in LF.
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
        free = walker.least_metres(tile) <= walker.metres and tile not in walker.taken and grid.walkable(tile)
        if free and grid.cover(threat, tile) != "none" and walker.welcomes(tile):
            yield tile


def rotated(centre: Tile, tile: Tile, degrees: int) -> Tile:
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
        ways += [walker.towards(rotated(target.tile, preferred, degrees)) for degrees in FLANKS]
    found: dict[Tile, Way | None] = {actor.tile: STAY}
    for way in ways:
        if way.tiles and way.tiles[-1] not in walker.taken and walker.welcomes(way.tiles[-1]):
            found.setdefault(way.tiles[-1], way)
    if profile.caution and not airborne(ctx, actor):
        ahead = onward.tiles[-1] if onward.tiles else preferred
        for near, count in ((actor.tile, 4), (ahead, 3)):
            for tile in islice(tiles_with_cover(ctx, walker, target.tile, near), count):
                found.setdefault(tile, None)
    return found


class _Matchup:
    """An attacker with its weapon and its mark, and the figures for its attacks that hold on every tile."""

    def __init__(self, ctx: GameContext, attacker: Actor, weapon: Weapon, mark: Actor) -> None:
        self.ctx, self.attacker, self.weapon, self.mark = ctx, attacker, weapon, mark
        if weapon.close:
            self._reach = threats.charge_reach(ctx, attacker)
        else:
            self._reach = min(
                weapons.max_range(ctx, attacker, weapon), senses.sight_limit(ctx, attacker, mark.tile)
            )
            self._long_range = weapons.long_range(ctx, attacker, weapon)
            self._overhead = ctx.has(attacker, "high") or ctx.has(mark, "high")

    @cached_property
    def rough_worth(self) -> float:
        return threats.rough_worth(self.ctx, self.attacker, self.weapon, self.mark)

    def attack(self, origin: Tile, end: Tile) -> "_Attack | None":
        """Describes a charge or a standing shot between two tiles. Returns None if there is plainly none."""
        metres, grid = self.ctx.metres(origin, end), self.ctx.grid
        if metres > self._reach:
            return None
        if self.weapon.close:
            return _Attack(self)
        if not (self._overhead or grid.clear(origin, end)):
            return None
        if self.weapon.attack.reach == "mind":
            return _Attack(self)
        return _Attack(self, "none" if self._overhead else grid.cover(origin, end), metres > self._long_range)


class _Attack(NamedTuple):
    """What in an attack depends on where the actor stands. Equal attacks count as equally good."""

    matchup: _Matchup
    cover: Cover = "none"
    long_range: bool = False
    gait: Gait = "still"

    def rough_worth(self) -> float:
        handicaps = COVERS.index(self.cover) + 2 * self.long_range + _GAIT_HANDICAPS[self.gait]
        return self.matchup.rough_worth * HANDICAP**handicaps

    def exact_worth(self) -> float:
        """Values the attack by its exact odds, with everyone where they stand."""
        matchup = self.matchup
        if matchup.weapon.close:
            return threats.charge_worth(matchup.ctx, matchup.attacker, matchup.mark)
        return threats.shot_worth(matchup.ctx, matchup.attacker, matchup.weapon, matchup.mark, self.gait)


class _Prospect(NamedTuple):
    """What standing on a tile would bring."""

    tile: Tile
    worth: float  # in LF, leaving out the attacks
    attacks: dict[_Attack, float]  # how many times each counts, which is negative for one on the actor

    def rough_worth(self) -> float:
        return self.worth + math.fsum(
            [times * attack.rough_worth() for attack, times in self.attacks.items()]
        )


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
        caution = profile.caution * max(0.0, 1 - IMPATIENCE * idle)
        self.own = _Matchup(ctx, actor, weapon, target)
        # A foe's gun counts for every round in view, and its charge only once.
        self.dangers: list[tuple[_Matchup, float]] = []
        for foe in foes if caution else ():
            if (gun := threats.gun(ctx, foe)) and not gun.empty:
                self.dangers.append((_Matchup(ctx, foe, gun, actor), (1 + HORIZON) * caution))
            if blade := threats.charge_weapon(ctx, foe):
                self.dangers.append((_Matchup(ctx, foe, blade, actor), caution))
        # Against a foe with no gun, distance is the whole advantage.
        self.outranges = threats.gun(ctx, target) is None
        self.stride = max(1, stats.run(ctx, actor))
        self.grounded = not airborne(ctx, actor)

    def prospect(self, tile: Tile, moved: int) -> _Prospect:
        """Describes a tile that takes `moved` metres to reach."""
        ctx, attacks = self.ctx, dict[_Attack, float]()
        metres = ctx.metres(tile, self.target.tile)
        if shot := self.own.attack(tile, self.target.tile):
            attacks[shot] = HORIZON
            gait = turn_limits.gait(ctx, self.phase, moved)
            if gait == "still":
                attacks[shot] += 1
            elif self.own.weapon.attack.reach != "mind":
                attacks[_Attack(self.own, shot.cover, shot.long_range, gait)] = 1
            gap = metres - self.profile.keep_range
            progress = 0 if self.outranges else -gap if gap > 0 else gap / 3
        else:
            progress = -2.0 * metres
        worth = PROGRESS * progress / self.stride - moved / 1000
        if self.grounded and ctx.grid.hazard[tile]:
            worth -= HAZARD
        for matchup, times in self.dangers:
            if attack := matchup.attack(matchup.attacker.tile, tile):
                attacks[attack] = -times
        return _Prospect(tile, worth, attacks)

    def exact_worth(self, prospect: _Prospect, rival: _Prospect) -> float:
        """Values a prospect by exact odds, leaving out the attacks that count the same for its rival."""
        differing = [
            (attack, times)
            for attack, times in prospect.attacks.items()
            if rival.attacks.get(attack) != times
        ]
        if not differing:
            return prospect.worth
        with as_if_at([self.actor], prospect.tile):
            return prospect.worth + math.fsum(times * attack.exact_worth() for attack, times in differing)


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
