"""A duel's odds: worked out exactly, or counted from attacks made with real dice."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace

from msgspec import structs

from game.flow.combat import attack_steps, defence_steps
from game.flow.combat.reaction_prompts import DECLINE
from game.odds.duel import Duel
from game.protocol.events import Attacked, Harmed, Thrown
from game.protocol.rolls import Terms
from game.rules.combat import odds, throws
from game.rules.combat.odds import Odds
from game.rules.effects import actions, verbs
from game.rules.map import positioning
from game.state.characters.actor import Actor
from game.state.steps import AttackStep, DefenceStep, RerollStep, StuntStep


@dataclass(frozen=True)
class OddsBreakdown:
    """The labelled terms behind the odds."""

    modifiers: Terms
    defence: str
    defence_modifiers: Terms
    rating: str = ""
    bonus: Terms = ()
    armor: Terms = ()


def odds_breakdown(duel: Duel) -> OddsBreakdown:
    if duel.chosen_attack.weapon:
        aim, defence = duel.aim(), duel.defence()
        return OddsBreakdown(
            aim.check.terms,
            defence.label if defence else "",
            defence.check.terms if defence else (),
            str(aim.blow.rating or ""),
            aim.blow.bonus,
            aim.blow.armor,
        )
    _, scope = actions.plan(duel.ctx, duel.attacker, duel.use)
    dodge = verbs.blast_dodge(duel.ctx, duel.defender, duel.attacker)
    throw = throws.throw_check(scope, duel.defender.tile, duel.setup.gait)
    return OddsBreakdown(throw.terms, "Dodge" if dodge else "", dodge.terms if dodge else ())


def exact(duel: Duel) -> Odds:
    if duel.chosen_attack.weapon:
        defence = duel.defence()
        aim = replace(duel.aim(), defences=(defence,) if defence else ())
        return odds.attack_odds(duel.ctx, aim, duel.burst)
    deed, scope = actions.plan(duel.ctx, duel.attacker, duel.use)
    return throws.throw_odds(scope, deed.action, duel.defender.tile, duel.setup.gait, duel.defender)


def simulated(duel: Duel, attacks: Iterable[object]) -> Odds:
    """Rolls one attack for each element of `attacks`. All but the dice are reset between attacks."""
    ctx, world, local_map = duel.ctx, duel.ctx.world, duel.ctx.map
    hits, damage = 0, Counter[int]()
    for _ in attacks:
        world.actors = {actor.id: _copy_actor(actor) for actor in (duel.attacker, duel.defender)}
        sides = [
            structs.replace(side, sightings=dict(side.sightings), studied=[]) for side in local_map.sides
        ]
        world.map = structs.replace(local_map, sides=sides, piles=[], layers=(), defended={})
        ctx.chain = 0
        ctx.events.clear()
        ctx.feed.happenings.clear()
        hit, amount = _strike(duel) if duel.chosen_attack.weapon else _throw(duel)
        hits += hit
        damage[amount] += 1
        world.stack.clear()
        ctx.pending.clear()
    world.actors, world.map = {actor.id: actor for actor in (duel.attacker, duel.defender)}, local_map
    count = damage.total()
    return Odds(hits / count, {amount: damage[amount] / count for amount in sorted(damage)})


def _copy_actor(actor: Actor) -> Actor:
    fields = structs.asdict(actor).items()
    twin = structs.replace(actor, **{name: copy(old) for name, old in fields if isinstance(old, list | dict)})
    twin.name = actor.name
    return twin


def _strike(duel: Duel) -> tuple[bool, int]:
    """Rolls one weapon attack, declining any reaction. Returns whether it hit, and the damage."""
    ctx, weapon, wanted = duel.ctx, duel.chosen_attack.weapon, duel.setup.defence
    assert weapon is not None
    attack = AttackStep(duel.attacker.id, weapon.key, [duel.defender.id], duel.burst, duel.setup.gait)
    ctx.push(attack)
    attack_steps.attack(ctx, attack)
    if isinstance(failed := ctx.world.stack[-1], RerollStep):
        attack_steps.reroll(ctx, failed, DECLINE)
    defence = ctx.world.stack[-1]
    assert isinstance(defence, DefenceStep)
    defence_steps.defend(ctx, defence, None if wanted == "best" else wanted)
    if isinstance(stunt_step := ctx.world.stack[-1], StuntStep):
        defence_steps.stunt(ctx, stunt_step, DECLINE)
    report = next(event for event in ctx.events if isinstance(event, Attacked))
    return report.outcome not in ("miss", "defended"), report.damage


def _throw(duel: Duel) -> tuple[bool, int]:
    """Rolls one throw. Returns whether the blast caught the defender, and the damage."""
    ctx = duel.ctx
    deed, scope = actions.plan(ctx, ctx.world.actors[duel.attacker.id], duel.use)
    actions.perform(deed, scope, duel.setup.gait)
    thrown = next(event for event in ctx.events if isinstance(event, Thrown))
    caught = any(
        victim.id == duel.defender.id for victim in positioning.within(ctx, thrown.landed, thrown.radius)
    )
    harm = [event for event in ctx.events if isinstance(event, Harmed) and event.who.id == duel.defender.id]
    return caught, sum(event.damage for event in harm)
