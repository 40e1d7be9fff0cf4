"""The odds of an attack whose hits set off reactions, as a flamer's does in gas.

What goes off depends on which hits land, and the targets of one attack share its roll. So the odds are summed
over every set of hits that lay something.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum

from msgspec.structs import replace

from game.rules.combat.odds import Odds, combine_odds, joint_odds
from game.rules.combat.targeting import AttackPlan
from game.rules.context import GameContext
from game.rules.d20 import Spread
from game.rules.effects.modifiers import Scope
from game.rules.substances import harm
from game.rules.substances.forecasts import Rehearsal, spills_in
from game.rules.substances.mixture import Reacting
from game.state.characters.actor import Actor
from game.view.records import Forecast

# The hits that lay something, each as an attack's place in the routine and its target.
_Hits = tuple[tuple[int, Actor], ...]
# One attack's ways to fall: the hits, their chance, and the odds of each target that is hit.
_Fall = tuple[_Hits, float, dict[Actor, Spread]]
# Outcomes this unlikely are left out, since a burst over a crowd has very many of them.
_NEGLIGIBLE = 1e-9


def _falls(plan: AttackPlan, index: int, chance: float, odds: list[Odds]) -> list[_Fall]:
    """Splits one fall of the shared dice by who is hit. It gives each target's damage in that case."""
    spills = bool(spills_in(plan.routine[index][0].attack.on_hit))
    falls: list[_Fall] = [((), chance, {})]
    for target, own in zip(plan.victims(index), odds, strict=True):
        if not spills:
            falls = [(hits, share, damage | {target: own.damage}) for hits, share, damage in falls]
        elif own.hit:
            landed = {n: max(0.0, p - (0 if n else 1 - own.hit)) / own.hit for n, p in own.damage.items()}
            struck = [
                ((*hits, (index, target)), share * own.hit, damage | {target: landed})
                for hits, share, damage in falls
            ]
            missed = [(hits, share * (1 - own.hit), damage) for hits, share, damage in falls]
            falls = [fall for fall in (*struck, *missed) if fall[1] > _NEGLIGIBLE]
    return falls


def _direct(attacks: list[list[_Fall]], victim: Actor) -> dict[_Hits, Spread]:
    """The chance of each set of hits together with each amount that the weapons do to the victim."""
    found: dict[_Hits, Spread] = {(): {0: 1.0}}
    for falls in attacks:
        this: dict[_Hits, Spread] = defaultdict(lambda: defaultdict(float))
        for hits, chance, damage in falls:
            for amount, share in damage.get(victim, {0: 1.0}).items():
                this[hits][amount] += chance * share
        found = {
            (*earlier, *hits): combine_odds([Odds(1, before), Odds(1, damage)]).damage
            for earlier, before in found.items()
            for hits, damage in this.items()
        }
    return found


def _set_off(ctx: GameContext, plan: AttackPlan, hits: _Hits) -> list[Reacting]:
    rehearsal = Rehearsal(Scope(ctx, plan.actor))
    for index, target in hits:
        rehearsal.run(plan.routine[index][0].attack.on_hit, target.tile)
    return [each for each in rehearsal.reactions if ctx.content.reaction[each.id].is_violent]


def _attacks(ctx: GameContext, plan: AttackPlan) -> Iterator[list[_Fall]]:
    for index, aims in enumerate(plan.aims(ctx)):
        shared = joint_odds(ctx, aims, plan.routine[index][1])
        yield [fall for chance, odds in shared for fall in _falls(plan, index, chance, odds)]


def forecasts(ctx: GameContext, plan: AttackPlan, plain: Sequence[Forecast]) -> tuple[Forecast, ...]:
    """Returns the targets' forecasts with the reactions' damage added, and then those of others caught."""
    attacks, found = list(_attacks(ctx, plan)), []
    reactions = {hits: _set_off(ctx, plan, hits) for hits in _direct(attacks, plan.actor)}
    caught = {hits: harm.victims(ctx, each) for hits, each in reactions.items()}
    targets = {ctx.world.actors[each.target]: each for each in plain}
    for victim in dict.fromkeys([*targets, *(each for there in caught.values() for each in there)]):
        damage: Spread = defaultdict(float)
        direct = _direct(attacks, victim)
        for hits, own in direct.items():
            more = harm.of_reactions(ctx, reactions[hits], victim, plan.actor)
            for amount, chance in combine_odds([Odds(1, own), more]).damage.items():
                damage[amount] += chance
        reached = fsum(fsum(own.values()) for hits, own in direct.items() if victim in caught[hits])
        odds = Odds(reached, dict(sorted(damage.items())))
        basis = targets.get(victim) or Forecast(victim.id, victim.name, victim.lf, reached, 0, 0, {})
        down = odds.at_least(max(1, victim.lf))
        found.append(replace(basis, mean=odds.mean, down=down, damage=odds.damage))
    return tuple(found)
