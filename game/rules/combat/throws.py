"""Throwing at a tile: the roll, the scatter, and the exact odds for whoever is near."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache, reduce

import numpy as np

from game.base.geometry import DIRECTIONS, Tile, along, shifted
from game.base.memory import for_place
from game.content.schema.effects import Action
from game.content.schema.verbs import Hurt
from game.protocol.rolls import total
from game.rules import d20
from game.rules.characters import wounds
from game.rules.characters.stats import armor_terms
from game.rules.checks import Check, check
from game.rules.combat.odds import Odds
from game.rules.context import GameContext
from game.rules.d20 import Spread
from game.rules.effects.modifiers import Scope
from game.rules.effects.verbs import blast_dodge
from game.rules.map.line_of_sight import TerrainGrid
from game.rules.perception import senses
from game.state.characters.actor import Actor
from game.state.steps import Gait


def throw_check(scope: Scope, tile: Tile, gait: Gait) -> Check:
    tags = {"attack", "ranged", "thrown", gait, *senses.sky_tags(scope.ctx, tile)}
    return check(replace(scope, other=None), scope.ctx.rules.checks.throw, tags)


def landing(ctx: GameContext, aimed: Tile, failures: int, direction: int) -> Tile:
    """Where a miss comes down. It stops short of the map's edge and of anything that blocks a line."""
    return _landings(ctx, aimed, ctx.rules.combat.scatter.given(failures=failures))[direction]


def _landings(ctx: GameContext, aimed: Tile, metres: int) -> tuple[Tile, ...]:
    """Where a throw that scatters that far comes down, for each direction."""
    return _scattered(ctx.grid, ctx.grid.revision, aimed, metres // ctx.rules.scale.tile)


@for_place
@lru_cache(maxsize=64)
def _scattered(grid: TerrainGrid, _revision: int, aimed: Tile, tiles: int) -> tuple[Tile, ...]:
    """The odds for everyone near a throw ask for the same tiles, so they are cached."""

    def end(direction: int) -> Tile:
        for count in range(tiles, 0, -1):
            tile = along(aimed, shifted(aimed, direction), count)
            if grid.ground.holds(tile) and grid.clear(aimed, tile):
                return tile
        return aimed

    return tuple(map(end, range(len(DIRECTIONS))))


def _catch_chance(ctx: GameContext, made: Check, aimed: Tile, radius: int, victim: Actor) -> float:
    """The chance that the blast reaches the victim, whether the throw is on target or scatters."""

    def reaches(tile: Tile) -> bool:
        return ctx.metres(tile, victim.tile) <= radius and ctx.grid.clear(tile, victim.tile)

    on_target, scatter = reaches(aimed), ctx.rules.combat.scatter
    farthest = radius + ctx.metres(aimed, victim.tile) + ctx.rules.scale.tile
    by_failures: dict[int, float] = {}
    chance = 0.0
    for successes, share in d20.spread(d20.d20(ctx), made.bonus).items():
        if successes > 0:
            if on_target:
                chance += share
            continue
        metres = scatter.given(failures=-successes)
        if metres > farthest:
            continue
        if metres not in by_failures:
            by_failures[metres] = sum(map(reaches, _landings(ctx, aimed, metres))) / len(DIRECTIONS)
        chance += share * by_failures[metres]
    return chance


def _sum_of(one: Spread, other: Spread) -> Spread:
    """The chance of each sum of two amounts, which is never below 0.

    A mod's dice can give millions of pairs, so this works on arrays.
    """
    sums = np.add.outer(np.fromiter(one, np.int64), np.fromiter(other, np.int64)).clip(0).ravel()
    chances = np.outer(np.fromiter(one.values(), float), np.fromiter(other.values(), float)).ravel()
    if sums.max() <= sums.size:
        # The sums lie close together, so they can be tallied without sorting.
        tally = np.bincount(sums, chances)
        amounts = np.flatnonzero(tally)
        totals = tally[amounts]
    else:
        amounts, places = np.unique(sums, return_inverse=True)
        totals = np.bincount(places, chances)
    return dict(zip(amounts.tolist(), totals.tolist(), strict=True))


def harm_spread(scope: Scope, action: Action, victim: Actor) -> Spread:
    """Returns the chance of each amount of damage that an action's `hurt` verbs do to a victim."""
    ctx, scope = scope.ctx, replace(scope, other=victim)
    harms: list[Spread] = []
    for verb in action.do:
        if not isinstance(verb, Hurt) or verb.to == "self" or scope.unmet(verb.when):
            continue
        if wounds.immune(ctx, victim, verb.tags):
            continue
        dodge = blast_dodge(ctx, victim, scope.actor) if verb.dodged else None
        dodges = d20.spread(d20.d20(ctx), dodge.bonus) if dodge else {0: 1.0}
        armor = total(armor_terms(ctx, victim, frozenset(verb.tags))) if verb.armor else 0
        taken_off: Spread = defaultdict(float)
        for dodged, share in dodges.items():
            taken_off[d20.net(0, dodged) - armor] += share
        harms.append(_sum_of(verb.amount.spread(scope), taken_off))
    return reduce(_sum_of, harms) if harms else {0: 1.0}


def throw_odds(scope: Scope, action: Action, aimed: Tile, gait: Gait, victim: Actor) -> Odds:
    caught = _catch_chance(scope.ctx, throw_check(scope, aimed, gait), aimed, action.radius, victim)
    damage = {amount: chance * caught for amount, chance in harm_spread(scope, action, victim).items()}
    damage[0] = damage.get(0, 0) + 1 - caught
    return Odds(caught, dict(sorted(damage.items())))
