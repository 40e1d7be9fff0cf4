"""Losing and regaining life force."""

from collections.abc import Collection

from game.protocol.events import Fell, Healed
from game.rules.checks import contest
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects import statuses
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.effects.triggers import queue_triggers
from game.rules.sentences import MID_SENTENCE, say
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY
from game.state.words import Words


def immune(ctx: GameContext, actor: Actor, tags: Collection[str]) -> bool:
    traits = ctx.traits(actor)
    if not traits.immune.isdisjoint(tags):
        return True
    return bool(traits.harmed_only_by) and traits.harmed_only_by.isdisjoint(tags)


def wound(ctx: GameContext, actor: Actor, damage: int, cause: Words | None, by: Actor | None = None) -> None:
    if damage <= 0 or not actor.conscious:
        return
    actor.lf = max(0, actor.lf - damage)
    if local_map := ctx.world.map:
        local_map.note_progress()
        objective = local_map.fight.objective if local_map.fight else None
        if objective and by and by.commanded and actor.side not in (by.side, *objective.struck):
            objective.struck.append(actor.side)
        if local_map.fight and by and by.side != actor.side:
            queue_triggers(ctx, by, "drew_blood", actor)
            if not actor.lf:
                queue_triggers(ctx, by, "felled", actor)
    statuses.remove_granting(ctx, actor, "asleep")
    if actor.lf:
        if local_map and not (local_map.fight and local_map.fight.outcome):
            queue_triggers(ctx, actor, "wounded", by)
        return
    actor.felled_by = cause
    if local_map and (fight := local_map.fight):
        fight.lost_to_rivals = [number for number in fight.lost_to_rivals if number != actor.id]
        if by and PARTY not in (actor.side, by.side, sides.side_of(by)):
            fight.lost_to_rivals.append(actor.id)
    ctx.tell(Fell(ctx.who(actor), "unconscious"), actor)
    queue_triggers(ctx, actor, "downed", by)
    statuses.release(ctx, actor)


def kill(ctx: GameContext, actor: Actor, cause: Words | None = None) -> None:
    ctx.tell(Fell(ctx.who(actor), "dead"), actor)
    actor.lf, actor.gone = 0, "dead"
    actor.felled_by = cause or actor.felled_by
    statuses.release(ctx, actor)


def heal(ctx: GameContext, actor: Actor, amount: int) -> None:
    gained = min(amount, max_lf(ctx, actor) - actor.lf)
    if gained <= 0 or actor.gone:
        return
    actor.lf += gained
    ctx.tell(Healed(ctx.who(actor), gained), actor)
    if actor.lf == gained:
        ctx.tell(Fell(ctx.who(actor), "woke"), actor)


def death_roll(ctx: GameContext, actor: Actor, *, wakes: bool = True) -> None:
    """Rolls for a fallen actor. It dies on a failure, and with `wakes` regains LF on a success."""
    successes = contest(Scope(ctx, actor), ctx.rules.checks.death_roll).resolve(ctx, "Death roll")
    if successes <= 0:
        kill(ctx, actor)
    elif wakes:
        heal(ctx, actor, successes)


def blame(by: Actor | None, means: Words | None) -> Words | None:
    """A cause of death, for the obituary."""
    return say("blame", by.called, say(MID_SENTENCE, means or say("nothing"))) if by else means
