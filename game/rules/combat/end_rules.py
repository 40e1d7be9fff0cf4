"""Whether a fight is over. The answer comes from an `[end_rule]` in the content, or else from its objective.

This is asked several times in every phase, so each figure that a rule can test is read from the actor index.
Only a case with `foe` conditions looks at the foes one by one.
"""

from game.content.schema.end_rules import EndCase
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
    figures = _Figures(ctx, fight)
    for case in ctx.content.end_rule[fight.end_rule or ctx.content.usual_end_rule].cases:
        if (case.test is None or case.test.value(figures)) and _conditions_hold(ctx, case):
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


class _Figures:
    """Gives the value of each name in a case's `test`."""

    def __init__(self, ctx: GameContext, fight: Fight) -> None:
        self._ctx, self._fight = ctx, fight
        self._sides_left = _sides_left(ctx, fight)

    def __call__(self, name: str) -> float:
        ctx, fight = self._ctx, self._fight
        match name:
            case "party_beaten":
                return PARTY not in self._sides_left
            case "foes_beaten":
                return self._sides_left <= {PARTY}
            case "hero_dead":
                return ctx.hero.gone == "dead" and ctx.hero.commanded
            case "hero_fled":
                return ctx.hero.gone == "fled" and ctx.hero.commanded
            case "rounds":
                return fight.rounds_finished
            case "foes_down":
                count = ctx.index.count
                return sum(count("side", side) - count("standing", side) for side in fight.foe_sides)
        raise KeyError(name)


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
