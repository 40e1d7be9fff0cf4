"""Runs effect verbs, such as `damage` and `apply`, and the triggers that are queued in `ctx.pending`.

The verbs' records are in `content/schema/verbs.py`. Story verbs run in `rules/campaign/story/verbs.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import assert_never

from msgspec.structs import replace as changed

from game.base.geometry import Tile, along, span
from game.base.words import mid_sentence
from game.content.schema import verbs
from game.content.schema.conditions import Who
from game.content.schema.items import HANDS
from game.content.schema.verbs import Verb
from game.protocol.events import Handled, Harmed, Noted
from game.protocol.rolls import total
from game.rules import wording
from game.rules.campaign import shortage
from game.rules.campaign.story import naming
from game.rules.characters import create, wounds
from game.rules.characters.stats import armor_terms
from game.rules.checks import Check, check, contest, roll_check
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import displacing, statuses
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.effects.triggers import queue_triggers
from game.rules.items import gear, relics, weapons, wear
from game.rules.machines import operating
from game.rules.map import breakage, changes, positioning
from game.rules.map.pathfinding import free_tile
from game.rules.people import hostility
from game.rules.perception import detection, senses
from game.rules.stealth import alertness
from game.rules.substances import spilling, table
from game.state.characters.actor import Actor
from game.state.steps import AttackStep
from game.state.words import ContentText

# Content can make effects that set each other off for ever. This many verbs may follow from one action.
MAX_CHAIN = 2000
MAX_ACTORS = 500

# These happen once, at a place, however many people an action catches.
AT_A_PLACE = (verbs.CloudVerb, verbs.Spill, verbs.Noise, verbs.Travel, verbs.Summon, verbs.Spend, verbs.Note)
_NEED_A_MAP = (
    *(verbs.Strike, verbs.Shove, verbs.Disarm, verbs.Dismount, verbs.Reveal, verbs.Study),
    *(verbs.Vanish, verbs.CloudVerb, verbs.Spill, verbs.Blast, verbs.Travel, verbs.Noise, verbs.Summon),
    *(verbs.Operate, verbs.Swap, verbs.ExtraPhase, verbs.Alarm, verbs.Unlock, verbs.Energise),
    verbs.Shatter,
)


def run_triggers(ctx: GameContext) -> None:
    """Runs the queued triggers, and any that they set off, until none is left."""
    while ctx.pending:
        trigger, scope = ctx.pending.popleft()
        if scope.unmet(trigger.when):
            continue
        if not trigger.drains or relics.drain(ctx, scope.actor, scope.source.item if scope.source else None):
            run(trigger.do, scope, "self")


def _chain_too_long(scope: Scope) -> bool:
    """Counts one more verb, and returns whether the chain has passed `MAX_CHAIN`. Warns once."""
    ctx, source = scope.ctx, scope.source
    ctx.chain += 1
    if ctx.chain == MAX_CHAIN + 1:
        cause = f"{source.effect.name} ({source.page})" if source else wording.text(ctx.content, scope.cause)
        text = f"A chain of effects was cut off after {MAX_CHAIN:,} steps, at {cause}. It may set itself off."
        ctx.tell(Noted(text, source.page if source else "", warning=True))
    return ctx.chain > MAX_CHAIN


def run(script: Sequence[Verb], scope: Scope, default: Who) -> None:
    """Runs a list of verbs. `default` says whom a verb acts on when it has no `to` of its own."""
    for verb in script:
        if _chain_too_long(scope):
            return
        to = verb.to or default
        subject = scope.actor if to == "self" else scope.other
        if subject is None and isinstance(verb, (*AT_A_PLACE, verbs.Reveal)):
            subject = scope.actor
        if subject is None or (scope.ctx.world.map is None and isinstance(verb, _NEED_A_MAP)):
            continue
        if not scope.unmet(verb.when):
            _do(verb, scope, subject, to)


def _do(verb: Verb, scope: Scope, subject: Actor, to: Who) -> None:
    ctx, actor = scope.ctx, scope.actor
    counterpart = scope.other if to == "self" else actor
    match verb:
        case verbs.Hurt():
            _hurt(verb, scope, subject, counterpart)
        case verbs.Heal():
            wounds.heal(ctx, subject, scope.value(verb.amount))
        case verbs.Apply():
            rounds = scope.value(verb.rounds) if verb.rounds else None
            spot = subject.tile if verb.marks_spot else None
            statuses.apply(ctx, subject, verb.status, rounds, scope.value(verb.level), counterpart, spot)
        case verbs.Remove():
            for status in subject.statuses:
                if status.kind == verb.status or verb.tag in ctx.content.status[status.kind].tags:
                    statuses.remove(ctx, subject, status.kind)
        case verbs.CheckVerb():
            _check(verb, scope, subject, counterpart, to)
        case verbs.Strike():
            _strike(verb, scope)
        case verbs.Wear():
            wear.spread(ctx, subject, wear.pieces(verb, scope, subject), scope.value(verb.amount))
        case verbs.Lookup():
            faces = [row for row in verb.rows for _ in range(row.weight)]
            run(faces[ctx.die(len(faces)) - 1].do, scope, to)
        case verbs.Shove():
            # A grenade, or an object that bursts, pushes away from its own tile.
            origin = scope.tile or (counterpart or actor).tile
            positioning.shove(ctx, subject, origin, scope.value(verb.metres), counterpart)
        case verbs.Disarm():
            tiles = min(scope.value(verb.metres) / ctx.rules.scale.tile, span(subject.tile, actor.tile))
            _knock_loose(ctx, subject, HANDS, along(subject.tile, actor.tile, tiles))
        case verbs.Dismount():
            _knock_loose(ctx, subject, ("ride",), subject.tile)
        case verbs.Pursue():
            if (journey := ctx.world.journey) and verb.creature not in journey.trackers:
                journey.trackers.append(verb.creature)
        case verbs.CallCaravan():
            if (journey := ctx.world.journey) and journey.camp:
                journey.camp.called = True
        case verbs.Reveal():
            _reveal(verb, scope, subject)
        case verbs.Study():
            studied = ctx.map.sides[sides.side_of(actor)].studied
            studied += [subject.id] if subject.id not in studied else []
        case verbs.Vanish():
            for number, side in enumerate(ctx.map.sides):
                if sighting := side.sightings.get(subject.id):
                    senses.set_sighting(ctx, number, subject, changed(sighting, noticed=False, seen=False))
        case verbs.CloudVerb() | verbs.Spill():
            if (rounds := scope.value(verb.rounds)) > 0 or isinstance(verb, verbs.Spill):
                laid = table.status_laid(ctx.content, verb)
                spilling.lay(ctx, laid, scope.tile or subject.tile, verb.radius, rounds, actor)
        case verbs.Blast():
            for victim in positioning.within(ctx, actor.tile, verb.radius):
                kind = "foes" if sides.hostile(actor, victim) else "allies"
                if victim is not actor and verb.affects in ("all", kind):
                    run(verb.do, replace(scope, other=victim), "other")
            if verb.affects == "all":
                changes.carry_out(ctx, breakage.of_blast(scope, verb.do, actor.tile, verb.radius), actor)
        case verbs.Travel():
            displacing.travel(verb, scope)
        case verbs.Swap():
            if counterpart and counterpart is not subject:
                displacing.swap(ctx, actor, counterpart if subject is actor else subject)
        case verbs.ExtraPhase():
            displacing.extra_phase(ctx, subject)
        case verbs.Alarm():
            _alarm(ctx, actor)
        case verbs.Unlock():
            operating.unlock(ctx, actor.tile, verb.radius)
        case verbs.Shatter():
            struck = breakage.tiles_within(ctx, scope.tile or subject.tile, verb.radius)
            changes.damage_tiles(ctx, struck, verb.force, (), actor)
        case verbs.Energise():
            operating.energise(ctx, actor)
        case verbs.Sustain():
            shortage.sustain(ctx, verb.days)
        case verbs.Identify():
            relics.identify(ctx, actor, scope.source.item if scope.source else None, verb)
        case verbs.Noise():
            detection.noise(ctx, actor, verb.metres, at=scope.tile)
        case verbs.Summon():
            _summon(verb, scope)
        case verbs.Spend():
            if item := next((item for item in actor.items if item.kind == verb.item), None):
                gear.take_one(ctx, actor, item)
                if scope.source is None:  # only in a scene; an action reports its own use
                    name = mid_sentence(ctx.content.item[item.kind].name)
                    ctx.tell(Noted(f"You part with the {name}.", f"item.{item.kind}", loss=True))
        case verbs.Operate():
            operating.carry_out(ctx, verb, actor)
        case verbs.Note():
            _note(verb, scope, actor)
            if verb.warning and ctx.world.map:
                ctx.map.standing_order = None
        case _:
            assert_never(verb)


def _note(verb: verbs.Note, scope: Scope, actor: Actor) -> None:
    """Tells a line of text. The player's copy does not name anyone who is out of sight."""
    ctx, other = scope.ctx, scope.other

    def worded(name_of: Callable[[Actor], str]) -> Noted:
        text = verb.text.replace("{self}", name_of(actor)).replace("{other}", name_of(other) if other else "")
        return Noted(text, scope.source.page if scope.source else "", verb.warning)

    noticed = verb.warning or ctx.shown(actor) or ctx.shown(other or actor)
    glimpse = worded(ctx.seen_name) if noticed else None
    ctx.tell_in_part(worded(lambda each: each.name), glimpse, actor, other or actor)


def blast_dodge(ctx: GameContext, victim: Actor, thrower: Actor | None) -> Check | None:
    """Returns the victim's check to dodge a blast, or None if it is caught unaware."""
    if not sides.aware(ctx, victim, thrower or victim):
        return None
    return check(Scope(ctx, victim, thrower), ctx.rules.checks.dodge, ("defence", "blast"))


def _hurt(verb: verbs.Hurt, scope: Scope, victim: Actor, by: Actor | None) -> None:
    ctx = scope.ctx
    if victim.gone or wounds.immune(ctx, victim, verb.tags):
        return
    source = scope.source
    cause, page = (ContentText(source.kind, source.id), source.page) if source else (scope.cause, "")
    amount, dice = ctx.roll(verb.amount, scope)
    dodging = blast_dodge(ctx, victim, by) if verb.dodged else None
    dodge = roll_check(ctx, dodging) if dodging else None
    armor = armor_terms(ctx, victim, frozenset(verb.tags)) if verb.armor else ()
    damage = max(0, amount - max(0, dodge.successes if dodge else 0) - total(armor))
    if not victim.conscious:
        if verb.armor and damage:
            wounds.kill(ctx, victim, cause)
        return
    told = source.effect.name if source else naming.told(ctx, cause)
    ctx.tell(Harmed(ctx.who(victim), told, page, dice, amount, dodge, armor, damage), victim)
    wounds.wound(ctx, victim, damage, wounds.blame(by if by is not victim else None, cause), by)
    if verb.lasting:
        victim.burnt_lf += damage
        victim.lf = min(victim.lf, max_lf(ctx, victim))


def _check(verb: verbs.CheckVerb, scope: Scope, roller: Actor, counterpart: Actor | None, to: Who) -> None:
    if not roller.conscious:
        return
    made = contest(replace(scope, actor=roller, other=counterpart), verb.roll, verb.against)
    margin = made.resolve(scope.ctx, verb.label, scope.source.page if scope.source else "")
    run(verb.success if margin > 0 else verb.failure, replace(scope, successes=max(0, margin)), to)


def _strike(verb: verbs.Strike, scope: Scope) -> None:
    if verb.attack is None:
        fit = [weapon for weapon in weapons.ready(scope.ctx, scope.actor) if weapon.close]
    else:
        fit = (
            [w for w in weapons.special_attacks(scope.source) if w.attack is verb.attack]
            if scope.source
            else []
        )
    if fit and scope.other:
        step = AttackStep(scope.actor.id, fit[0].key, [scope.other.id], tags=("reflex",), spares=True)
        scope.ctx.push(step)


def _knock_loose(ctx: GameContext, actor: Actor, places: Sequence[str], tile: Tile) -> None:
    for item in [item for item in actor.items if item.place in places]:
        gear.drop_on_tile(ctx, actor, item, tile)
        ctx.tell(Handled(ctx.who(actor), "loses", gear.display_name(ctx, item), f"item.{item.kind}"), actor)


def _reveal(verb: verbs.Reveal, scope: Scope, subject: Actor) -> None:
    ctx, actor = scope.ctx, scope.actor
    for other in sides.active(ctx):
        if verb.radius:
            found = ctx.metres(actor.tile, other.tile) <= scope.value(verb.radius)
        else:
            found = other.side == subject.side
        if found and (verb.only is None or ctx.has(other, verb.only)):
            senses.record_sighting(ctx, sides.side_of(actor), other, "psi", notice=True)


def _alarm(ctx: GameContext, actor: Actor) -> None:
    for other in list(ctx.world.actors.values()):
        if other.bystander and other.conscious and hostility.is_hostile(ctx, other):
            alertness.stir(ctx, other, actor.tile, "alarm", "searching")


def _summon(verb: verbs.Summon, scope: Scope) -> None:
    ctx, actor = scope.ctx, scope.actor
    for _ in range(min(scope.value(verb.count), MAX_ACTORS - len(ctx.world.actors))):
        tile = free_tile(ctx, scope.tile or actor.tile)
        called = create.spawn(ctx, verb.creature)
        called.side, called.tile = actor.side, tile
        for number, side in enumerate(ctx.map.sides):
            if actor.id in side.sightings and side.sightings[actor.id].seen:
                senses.record_sighting(ctx, number, called, "sight", notice=True)
        queue_triggers(ctx, called, "fight_start")
