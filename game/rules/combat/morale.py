"""Ending a fight without killing everyone: morale, parley, surrender and breaking off."""

import math
from functools import partial

from game.base.errors import Refusal
from game.content.schema.effects import Compulsion
from game.content.schema.people import Faction
from game.protocol.events import Noted
from game.rules.checks import Contest, barred, check
from game.rules.combat import sides, slipping_away
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.effects.sources import Source
from game.rules.effects.triggers import queue_triggers
from game.rules.perception import recall, senses
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY


def _lf_fraction(ctx: GameContext, side: int) -> float:
    full = ctx.max_lf_totals.of(side, partial(max_lf, ctx), ctx.index.group("unsteady_max_lf"))
    return sides.side_lf(ctx, side) / max(1, full)


def nearest_foe(ctx: GameContext, actor: Actor) -> Actor | None:
    """The nearest active foe, whether or not the actor knows of it."""
    foes = ctx.index.foes_of(sides.side_of(actor))
    if not foes:
        return None
    # Look close by first, and twice as far each time that nobody is there.
    metres = ctx.rules.combat.surrender_distance + 1
    while not (found := sides.within(ctx, actor.tile, metres, among=foes)):
        metres *= 2
    return min(found, key=lambda foe: ctx.metres(actor.tile, foe.tile))


def check_morale(ctx: GameContext, actor: Actor) -> None:
    """Rolls morale if the actor or its side is badly hurt, or its leader is out of the fight.

    It rolls again only after the side's LF has changed. On a failure the actor flees or surrenders.
    """
    profile = ctx.content.profile[actor.profile]
    if not profile.breaks_at or not ctx.traits(actor).words.isdisjoint(("fearless", "routed", "controlled")):
        return
    if actor.nerve_tested_at == sides.side_lf(ctx, actor.side):
        return
    leaders = ctx.index.group("leaders", actor.side)
    led = any(sides.standing(ctx, leader) and not ctx.has(leader, "routed") for leader in leaders)
    hurt = min(actor.lf / max_lf(ctx, actor), _lf_fraction(ctx, actor.side)) <= profile.breaks_at
    if not (hurt or (leaders and not led)):
        return
    actor.nerve_tested_at = sides.side_lf(ctx, actor.side)
    made = check(Scope(ctx, actor), ctx.rules.checks.morale, ["led"] if led else [])
    if Contest(made).resolve(ctx, "Morale") <= 0:
        foe = nearest_foe(ctx, actor)
        near = foe and ctx.metres(actor.tile, foe.tile) <= ctx.rules.combat.surrender_distance
        roles = ctx.rules.roles
        statuses.apply(ctx, actor, roles.surrendered if profile.surrenders and near else roles.routed)


def _chief(ctx: GameContext, group: list[Actor]) -> Actor:
    return max(group, key=lambda a: (ctx.has(a, "leader"), not ctx.has(a, "speechless")))


def leader(ctx: GameContext, side: int) -> Actor:
    return _chief(ctx, sides.members(ctx, side))


def _identified(ctx: GameContext, side: int) -> list[Actor]:
    return [foe for foe in recall.identified_foes(ctx) if sides.side_of(foe) == side]


def spokesman(ctx: GameContext, side: int) -> Actor:
    """Returns who speaks for a side. Identified foes are preferred, so a hidden leader stays hidden."""
    return _chief(ctx, _identified(ctx, side) or sides.members(ctx, side))


def check_meetings(ctx: GameContext) -> None:
    """Queues each party member's "met" triggers, once a side, when its leader sees them at close range."""
    for number, side in enumerate(ctx.map.sides):
        if number == PARTY or not side.sightings or not ctx.index.count("members", number):
            continue
        met = set(side.met)
        strangers = [actor for actor in ctx.party if actor.id not in met]
        chief = leader(ctx, number) if strangers else None
        if chief is None or ctx.has(chief, "asleep"):
            continue
        for actor in strangers:
            near = ctx.metres(chief.tile, actor.tile) <= ctx.rules.combat.face_distance
            if near and sides.knows_of(ctx, chief, actor) and senses.can_see(ctx, chief, actor):
                side.met.append(actor.id)
                queue_triggers(ctx, actor, "met", chief)


def faction(ctx: GameContext, side: int) -> Faction | None:
    name = ctx.map.sides[side].faction
    return ctx.content.faction[name] if name else None


def opposing_side(ctx: GameContext, actor: Actor) -> int:
    """Returns the side that the actor would talk or surrender to, or raises Refusal if there is none."""
    sensed = sides.known_foes(ctx, sides.side_of(actor))
    made_out = recall.identified_foes(ctx, sides.side_of(actor))
    if sensed and not made_out:
        raise Refusal("Something unseen cannot be talked to.")
    known = [
        (foe, tile)
        for foe, tile in sensed
        if foe in made_out and foe.side != PARTY and not ctx.has(foe, "controlled")
    ]
    if not known:
        raise Refusal("You know of nobody to talk to.")
    talkers = [pair for pair in known if not ctx.has(pair[0], "speechless")]
    if not talkers or ctx.has(actor, "speechless"):
        raise Refusal(
            f"{known[0][0].name} cannot be talked to." if not talkers else f"{actor.name} cannot speak."
        )
    return min(talkers, key=lambda pair: ctx.metres(actor.tile, pair[1]))[0].side


def is_hurt(ctx: GameContext, side: int) -> bool:
    """Whether a side is badly hurt, counting only the members that the party knows about."""
    sightings = ctx.map.sides[PARTY].sightings
    counted = [
        actor
        for actor in ctx.index.group("side", side)
        if side == PARTY or actor.gone or (actor.id in sightings and recall.identifies(sightings[actor.id]))
    ]
    counted += [actor for actor in _identified(ctx, side) if actor.bystander]
    left = sum(actor.lf for actor in sides.fighting(ctx, counted))
    return left / max(1, sum(max_lf(ctx, actor) for actor in counted)) <= ctx.rules.combat.hurt_share


def parley(ctx: GameContext, actor: Actor) -> tuple[int, Contest]:
    """Returns the side spoken to and the speaker's best roll, or raises Refusal if they will not listen."""
    side = opposing_side(ctx, actor)
    if ctx.map.sides[side].implacable:
        raise Refusal("They have come for you, and cannot be bought or talked down.")
    tried = ctx.map.sides[side].parleyed_at
    if tried is not None and tried <= sides.side_lf(ctx, side):
        raise Refusal("They have heard you out. Hurt them, and they may listen again.")
    ours, theirs = len(sides.members(ctx, PARTY)), len(_identified(ctx, side))
    leverage = {
        "outnumbering": ours > theirs,
        "outnumbered": theirs > ours,
        "foes_hurt": is_hurt(ctx, side),
        "party_hurt": is_hurt(ctx, PARTY),
        "has_the_drop": not ctx.map.sides[side].alert,
    }
    tags = [tag for tag, holds in leverage.items() if holds]
    scope = Scope(ctx, actor, spokesman(ctx, side))
    rolls = [roll for roll in ctx.rules.checks.parley if not barred(ctx, actor, roll)]
    best = max((check(scope, roll, tags) for roll in rolls), key=lambda made: made.bonus)
    mood = faction(ctx, side)
    if mood and mood.temper:
        best = best.plus(mood.name, mood.temper, f"faction.{ctx.map.sides[side].faction}")
    return side, Contest(best)


def check_surrender(ctx: GameContext, actor: Actor) -> Faction:
    """Returns the faction that would take the party prisoner, or raises Refusal."""
    victors = faction(ctx, opposing_side(ctx, actor))
    if victors is None or victors.victory == "kill":
        raise Refusal("They take no prisoners.")
    return victors


def _compulsions(ctx: GameContext, actor: Actor, act: str) -> list[tuple[Contest, Compulsion, Source]]:
    found = []
    for source in ctx.traits(actor).sources:
        scope = Scope(ctx, actor, source=source)
        for compulsion in source.effect.compulsions:
            if act in compulsion.against and not scope.unmet(compulsion.when):
                found.append((Contest(check(scope, compulsion.roll)), compulsion, source))
    return found


def willing_chance(ctx: GameContext, actor: Actor, act: str) -> float:
    """The chance that `willing` returns True."""
    return math.prod(contest.chance(ctx) for contest, _, _ in _compulsions(ctx, actor, act))


def willing(ctx: GameContext, actor: Actor, act: str) -> bool:
    """Rolls against each of the actor's compulsions that opposes an act. Returns whether all are overcome."""
    for contest, compulsion, source in _compulsions(ctx, actor, act):
        if contest.resolve(ctx, source.effect.name, source.page) <= 0:
            ctx.tell(Noted(compulsion.text.replace("{self}", actor.name), source.page))
            return False
    return True


def break_off(ctx: GameContext, actor: Actor, *extra: str) -> Contest:
    """Returns the roll to leave the fight, or raises Refusal.

    One roll takes the whole party away, so the member with the worst bonus makes it. If no foe is aware of
    the party, it is the Stealth roll from `slipping_away.py` instead.
    """
    checks = []
    for member in sides.members(ctx, sides.side_of(actor)):
        if sides.engaged_with(ctx, member):
            raise Refusal(f"{member.name} is in close combat, and must break away first.")
        if ctx.has(member, "held"):
            raise Refusal(f"{member.name} cannot get away.")
        known = sides.known_foes(ctx, sides.side_of(actor))
        foe, there = min(known, key=lambda pair: ctx.metres(member.tile, pair[1]), default=(None, None))
        tags = {*extra, *senses.sky_tags(ctx, member.tile)}
        if (
            foe
            and foe in recall.identified_foes(ctx, sides.side_of(actor))
            and ctx.content.profile[foe.profile].relentless
        ):
            tags.add("relentless")
        checks.append(check(Scope(ctx, member, tile=there), ctx.rules.checks.break_off, tags))
    if sides.side_of(actor) == PARTY and not sides.party_detected(ctx):
        return slipping_away.contest(ctx)
    return Contest(min(checks, key=lambda made: made.bonus))
