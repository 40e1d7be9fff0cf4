"""Whether a fight is over. The answer comes from an `[end_rule]` in the content, or else from its objective.

This is asked several times in every phase, so each figure that a rule can test is read from the actor index.
Only a case with `foe` conditions looks at the foes one by one.
"""

from functools import lru_cache
from typing import NamedTuple

from game.content.library import Content
from game.content.schema.combat.end_rules import EndCase
from game.protocol.events import Outcome
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.objectives import progress
from game.state.characters.actor import Actor
from game.state.combat.fight import Fight
from game.state.map.local_map import PARTY


def outcome(ctx: GameContext) -> Outcome | None:
    """Returns the fight's outcome, or None if it goes on or there is no fight."""
    fight = ctx.map.fight
    if fight is None:
        return None
    if fight.outcome:
        return fight.outcome
    for case in _passing(ctx.content, fight.end_rule or ctx.content.usual_end_rule, _figures(ctx, fight)):
        if _conditions_hold(ctx, case):
            return case.outcome
    if (now := progress.standing(ctx)) and (deciding := now.case()):
        return deciding.ends
    return None


def foes(ctx: GameContext) -> list[Actor]:
    """Everyone on the fight's other sides, standing or not. People who have no part in it are left out."""
    return ctx.index.in_order({a for side in ctx.fight.foe_sides for a in ctx.index.group("side", side)})


def _conditions_hold(ctx: GameContext, case: EndCase) -> bool:
    if Scope(ctx, ctx.hero).unmet(case.when):
        return False
    return not case.foe or any(not Scope(ctx, foe, ctx.hero).unmet(case.foe) for foe in foes(ctx))


class _Figures(NamedTuple):
    """The value of each name in a case's `test`."""

    party_beaten: bool
    foes_beaten: bool
    hero_dead: bool
    hero_fled: bool
    rounds: int
    foes_down: int


def _figures(ctx: GameContext, fight: Fight) -> _Figures:
    left, hero, count = _sides_left(ctx, fight), ctx.hero, ctx.index.count
    gone = hero.gone if hero.commanded else None
    down = sum([count("side", side) - count("standing", side) for side in fight.foe_sides])
    return _Figures(
        PARTY not in left, left <= {PARTY}, gone == "dead", gone == "fled", fight.rounds_finished, down
    )


@lru_cache(maxsize=2)
def _passing(content: Content, rule: str, figures: _Figures) -> list[EndCase]:
    """The rule's cases whose tests pass. The figures seldom change from one phase to the next."""
    names = figures._asdict().__getitem__
    return [case for case in content.end_rule[rule].cases if case.test is None or case.test.value(names)]


def _sides_left(ctx: GameContext, fight: Fight) -> set[int]:
    """The sides still in the fight. If foes control everyone on the last one, it is their sides instead."""
    left = {side for side in (PARTY, *fight.foe_sides) if ctx.index.count("standing", side)}
    # Someone in the party's care does not fight on alone.
    in_care = ctx.world.campaign.onstage if ctx.world.campaign else []
    if in_care and all(actor.id in in_care for actor in ctx.index.group("standing", PARTY)):
        left.discard(PARTY)
    if len(left) != 1:
        return left
    masters = {sides.controlling_side(ctx, actor) for actor in ctx.index.group("standing", *left)}
    return masters if masters.isdisjoint(left) else left
