"""Commands that are likely to drop the one who gives them, judged from what the player can see."""

from collections.abc import Iterable
from math import fsum
from typing import Literal

from msgspec import Struct

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent
from game.content.schema.verbs import Hurt, Verb
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules import clock, d20
from game.rules.campaign import calendar, facts, travel_routes
from game.rules.checks import ablest
from game.rules.combat import legality, sides
from game.rules.combat.attacks import aim
from game.rules.combat.odds import NOTHING, Odds, attack_odds, together
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.modifiers import Scope
from game.rules.perception import recall
from game.state.characters.actor import Actor
from game.state.combat.fight import PARTY
from game.view.combat import previews
from game.view.combat.field import own_phase, viewer

# The chance that is worth a warning. Thirst gets one sooner, since it comes back every night.
LIKELY = {"fire": 0.5, "blast": 0.1, "strain": 0.1, "thirst": 0.05}
# A move is questioned only if it adds this much to the danger of staying put.
_WORSE = 0.25


class Peril(Struct, frozen=True):
    kind: Literal["fire", "blast", "strain", "thirst"]
    chance: float
    text: str


def _under_fire(ctx: GameContext, actor: Actor, tile: Tile) -> list[Odds]:
    """The worst attack of each foe that knows of the actor, were it on the tile.

    A foe that has gone out of sight counts from where it was last seen, until the party loses track of it.
    """
    foes = [
        foe
        for foe, _ in sides.known_foes(ctx, PARTY)
        if sides.knows_of(ctx, actor, foe) and sides.knows_of(ctx, foe, actor)
    ]
    with recall.where_last_known(ctx):
        threats = [previews.worst_attack(ctx, foe, actor, tile) for foe in foes]
    return [Odds(each.hit, each.damage) for threat in threats for each in threat.forecasts]


def _chance_to_drop(attacks: list[Odds], lf: int) -> float:
    """Only the totals that leave the target standing are carried on, which keeps a crowd quick to count."""
    standing = NOTHING
    for attack in attacks:
        totals = together([standing, attack]).damage
        standing = Odds(0, {amount: chance for amount, chance in totals.items() if amount < lf})
    return max(0.0, 1 - fsum(standing.damage.values()))


def _parting_blows(ctx: GameContext, actor: Actor, tile: Tile) -> list[Odds]:
    blows = []
    for foe in sides.engaged_with(ctx, actor):
        if not adjacent(foe.tile, tile) and (blade := legality.best_blade(ctx, foe)):
            blows.append(attack_odds(ctx, aim(ctx, foe, blade, actor, tags=("break_away",)), False))
    return blows


def _move(ctx: GameContext, actor: Actor, tile: Tile) -> Peril | None:
    attacks = [*_parting_blows(ctx, actor, tile), *_under_fire(ctx, actor, tile)]
    chance = _chance_to_drop(attacks, actor.lf)
    if chance < LIKELY["fire"]:
        return None
    now = _chance_to_drop(_under_fire(ctx, actor, actor.tile), actor.lf)
    if chance < now + _WORSE:
        return None
    count = "one attack" if len(attacks) == 1 else f"{len(attacks)} attacks"
    text = f"Going there lays {actor.name} open to {count}. Staying put, the chance is {now:.0%}."
    return Peril("fire", chance, text)


def _harm(scope: Scope, verbs: Iterable[Verb], own: bool) -> Odds:
    """What the verbs do to their user, past any armor. With `own`, the user is their target too."""
    hurts = [
        v for v in verbs if isinstance(v, Hurt) and not v.armor and (v.to == "self" or (own and not v.to))
    ]
    return together(Odds(1, hurt.amount.spread(scope)) for hurt in hurts if not scope.unmet(hurt.when))


def _use(ctx: GameContext, actor: Actor, command: do.Use) -> Peril | None:
    shown = previews.preview(ctx, command)
    if shown.reason:
        return None
    party = {member.id for member in ctx.party}
    if caught := [each for each in shown.forecasts if shown.radius and each.target in party]:
        worst = max(caught, key=lambda each: each.down)
        return Peril("blast", worst.down, f"{worst.name} may be caught in the blast.")
    deed, scope = actions.plan(ctx, actor, command)
    own, works = deed.action.target == "self", 1.0 if shown.chance is None else shown.chance
    chance = works * _harm(scope, deed.action.do, own).at_least(actor.lf)
    chance += (1 - works) * _harm(scope, deed.action.failure, own).at_least(actor.lf)
    return Peril("strain", chance, f"{deed.action.name} hurts its user, and {actor.name} has {actor.lf} LF.")


def _march(ctx: GameContext, command: do.Go) -> Peril | None:
    """A march stops at its first dry midnight, so only that one is counted."""
    hero, water = ctx.hero, calendar.water_left(ctx)
    if water is None or water > 0 or not ctx.has(hero, "living"):
        return None
    hours = range(travel_routes.plan(ctx, command.cell).minutes // clock.HOUR + 1)
    dusk = any(ctx.content.light[clock.light_at(ctx, hour)].camp for hour in hours)
    if ctx.world.hour + hours[-1] < 24 and (command.by_night or not dusk):
        return None
    needed = facts.campaign_state(ctx).dry_days + 1 - calendar.endurance(ctx, hero)
    search = ablest(ctx, facts.campaign_rules(ctx).finding_water)
    found = d20.spread(d20.d20(ctx), search.check.bonus) if search else {0: 1.0}
    dry = sum(chance for successes, chance in found.items() if max(0, successes) < needed)
    harm = together(
        _harm(Scope(ctx, hero, source=source), trigger.do, own=True)
        for source in ctx.traits(hero).sources
        for trigger in source.effect.triggers
        if trigger.on == "parched"
    )
    text = f"Your water is gone, and this march runs past midnight. {hero.name} has {hero.lf} LF."
    return Peril("thirst", dry * harm.at_least(hero.lf), text)


def _judge(ctx: GameContext, command: Command) -> Peril | None:
    if isinstance(command, do.Go):
        return _march(ctx, command) if ctx.world.campaign else None
    if (phase := own_phase(ctx)) is None:
        return None
    if isinstance(command, do.Use):
        return _use(ctx, viewer(ctx), command)
    if isinstance(command, do.Step):
        command = legality.meaning(ctx, phase, command)
    if isinstance(command, do.Move) and sides.hunted(ctx):
        way = previews.preview(ctx, command).path
        return _move(ctx, viewer(ctx), way[-1]) if way else None
    return None


def peril(ctx: GameContext, command: Command) -> Peril | None:
    try:
        found = _judge(ctx, command)
    except Refusal:
        return None
    return found if found and found.chance >= LIKELY[found.kind] else None
