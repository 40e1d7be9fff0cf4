"""Warns of commands that are likely to drop a party member to 0 LF, using only what the player knows.

There are five kinds of danger: moving under fire, moving into a harmful substance, being caught in one's own
blast, an action that hurts its user, and marching without water. `danger_of` is the entry point.
"""

from collections.abc import Iterable
from math import fsum
from typing import Literal

from msgspec import Struct

from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent
from game.base.words import mid_sentence
from game.content.schema.verbs import Hurt, Verb
from game.protocol import commands as do
from game.protocol.commands import Command
from game.rules import clock, d20
from game.rules.campaign import calendar, facts, travel_routes
from game.rules.checks import best_party_roll
from game.rules.combat import legality, sides
from game.rules.combat.attacks import aim
from game.rules.combat.odds import NOTHING, Odds, attack_odds, combine_odds
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.modifiers import Scope
from game.rules.perception import recall
from game.rules.substances import harm
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.steps import PhaseStep
from game.view.combat.field import own_phase, viewer
from game.view.combat.odds import previews, spill_previews
from game.view.records import Preview

# The least chance that gets a warning, by kind. It is lowest for thirst, which comes back every night.
WARNING_CHANCE = {"fire": 0.5, "ground": 0.1, "blast": 0.1, "strain": 0.1, "thirst": 0.05}
# A move gets a warning only if it adds this much to the danger of staying put.
_MIN_ADDED_RISK = 0.25


class DangerWarning(Struct, frozen=True):
    kind: Literal["fire", "ground", "blast", "strain", "thirst"]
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
    """The chance that the attacks together deal at least `lf` damage.

    Only the totals that leave the target standing are carried forward, which keeps this fast for a crowd.
    """
    standing = NOTHING
    for attack in attacks:
        totals = combine_odds([standing, attack]).damage
        standing = Odds(0, {amount: chance for amount, chance in totals.items() if amount < lf})
    return max(0.0, 1 - fsum(standing.damage.values()))


def _parting_blows(ctx: GameContext, actor: Actor, tile: Tile) -> list[Odds]:
    """The odds of the free attacks that foes get if the actor breaks away to the tile."""
    blows = []
    for foe in sides.engaged_with(ctx, actor):
        if not adjacent(foe.tile, tile) and (blade := legality.best_melee_weapon(ctx, foe)):
            blows.append(attack_odds(ctx, aim(ctx, foe, blade, actor, tags=("break_away",)), False))
    return blows


def _move_danger(ctx: GameContext, actor: Actor, tile: Tile) -> DangerWarning | None:
    attacks = [*_parting_blows(ctx, actor, tile), *_under_fire(ctx, actor, tile)]
    chance = _chance_to_drop(attacks, actor.lf)
    if chance < WARNING_CHANCE["fire"]:
        return None
    now = _chance_to_drop(_under_fire(ctx, actor, actor.tile), actor.lf)
    if chance < now + _MIN_ADDED_RISK:
        return None
    count = "one attack" if len(attacks) == 1 else f"{len(attacks)} attacks"
    text = f"Going there lays {actor.name} open to {count}. Staying put, the chance is {now:.0%}."
    return DangerWarning("fire", chance, text)


def _ground_danger(ctx: GameContext, actor: Actor, command: Command) -> DangerWarning | None:
    """The danger of what lies on the way of a move or a charge."""
    if not ctx.map.layers or not isinstance(command, do.Move | do.Attack):
        return None
    preview = previews.preview(ctx, command)
    if not preview.crosses:
        return None
    chance = harm.of_way(ctx, actor, [actor.tile, *preview.path]).at_least(actor.lf)
    return DangerWarning(
        "ground", chance, f"That way leads into {preview.crosses}, and {actor.name} has {actor.lf} LF."
    )


def _reaction_danger(ctx: GameContext, phase: PhaseStep, command: Command) -> DangerWarning | None:
    """The danger of what the command sets off, such as gas, if it goes as it is meant to."""
    legality.check(ctx, phase, command)
    rehearsal = spill_previews.rehearse(ctx, phase, command)
    if rehearsal is None:
        return None
    actor, standing = ctx.world.actors[phase.actor], [member for member in ctx.party if member.conscious]
    chances = {
        each: harm.of_reactions(ctx, rehearsal.reactions, each, actor).at_least(each.lf) for each in standing
    }
    worst = max(standing, key=chances.__getitem__)
    names = (
        ctx.content.reaction[each.id].name
        for each in rehearsal.reactions
        if ctx.content.reaction[each.id].is_violent
    )
    text = f"If it is on target, {mid_sentence(next(names, ''))}, and {worst.name} is caught."
    return DangerWarning("blast", chances[worst], text)


def _self_harm(scope: Scope, verbs: Iterable[Verb], own: bool) -> Odds:
    """The odds of damage that the verbs do to their user, counting only damage that ignores armor.

    With `own`, the user is also their default target.
    """
    hurts = [
        v for v in verbs if isinstance(v, Hurt) and not v.armor and (v.to == "self" or (own and not v.to))
    ]
    return combine_odds(Odds(1, hurt.amount.spread(scope)) for hurt in hurts if not scope.unmet(hurt.when))


def _blast_danger(ctx: GameContext, preview: Preview) -> DangerWarning | None:
    party = (
        {member.id for member in ctx.party} if preview.radius or preview.blast or preview.breaks else set()
    )
    caught = [each for each in preview.forecasts if each.target in party]
    worst = max(caught, key=lambda each: each.down, default=None)
    return DangerWarning("blast", worst.down, f"{worst.name} may be caught in the blast.") if worst else None


def _use_danger(ctx: GameContext, actor: Actor, command: do.Use) -> DangerWarning | None:
    preview = previews.preview(ctx, command)
    if preview.reason:
        return None
    if blast := _blast_danger(ctx, preview):
        return blast
    owned, scope = actions.plan(ctx, actor, command)
    own, works = owned.action.target == "self", 1.0 if preview.chance is None else preview.chance
    chance = works * _self_harm(scope, owned.action.do, own).at_least(actor.lf)
    chance += (1 - works) * _self_harm(scope, owned.action.failure, own).at_least(actor.lf)
    return DangerWarning(
        "strain", chance, f"{owned.action.name} hurts its user, and {actor.name} has {actor.lf} LF."
    )


def _march_danger(ctx: GameContext, command: do.Go) -> DangerWarning | None:
    """The danger of thirst on a march. It stops at the first midnight without water, so only that counts."""
    hero, water = ctx.hero, calendar.water_left(ctx)
    if water is None or water > 0 or not ctx.has(hero, "living"):
        return None
    hours = range(travel_routes.plan(ctx, command.cell).minutes // clock.HOUR + 1)
    dusk = any(ctx.content.light[clock.light_at(ctx, hour)].camp for hour in hours)
    if ctx.world.hour + hours[-1] < 24 and (command.by_night or not dusk):
        return None
    needed = facts.campaign_state(ctx).dry_days + 1 - calendar.endurance(ctx, hero)
    search = best_party_roll(ctx, facts.campaign_rules(ctx).finding_water)
    found = d20.spread(d20.d20(ctx), search.check.bonus) if search else {0: 1.0}
    dry = sum(chance for successes, chance in found.items() if max(0, successes) < needed)
    thirst = combine_odds(
        _self_harm(Scope(ctx, hero, source=source), trigger.do, own=True)
        for source in ctx.traits(hero).sources
        for trigger in source.effect.triggers
        if trigger.on == "parched"
    )
    text = f"Your water is gone, and this march runs past midnight. {hero.name} has {hero.lf} LF."
    return DangerWarning("thirst", dry * thirst.at_least(hero.lf), text)


def _judge(ctx: GameContext, command: Command) -> DangerWarning | None:
    if isinstance(command, do.Go):
        return _march_danger(ctx, command) if ctx.world.campaign else None
    if (phase := own_phase(ctx)) is None:
        return None
    if isinstance(command, do.Step):
        command = legality.interpret_step(ctx, phase, command)
    for found in (_ground_danger(ctx, viewer(ctx), command), _reaction_danger(ctx, phase, command)):
        if found and found.chance >= WARNING_CHANCE[found.kind]:
            return found
    if isinstance(command, do.Use):
        return _use_danger(ctx, viewer(ctx), command)
    if isinstance(command, do.AttackTile | do.Work | do.Hurl):
        return _blast_danger(ctx, previews.preview(ctx, command))
    if isinstance(command, do.Move) and sides.party_detected(ctx):
        way = previews.preview(ctx, command).path
        return _move_danger(ctx, viewer(ctx), way[-1]) if way else None
    return None


def danger_of(ctx: GameContext, command: Command) -> DangerWarning | None:
    """The command's danger, if that is likely enough to warn of. None for a command that would be refused."""
    try:
        found = _judge(ctx, command)
    except Refusal:
        return None
    return found if found and found.chance >= WARNING_CHANCE[found.kind] else None
