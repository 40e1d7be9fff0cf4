"""Changes to body or technique, and demons' pacts: who can take one, what it costs, and who minds.

A change is an item that is never in the pack. It takes hold as it is received, and cannot be taken out.
Its `way` is an ability that all changes of one kind share, and which says how each faction regards it.
"""

from game.base.errors import Refusal
from game.base.words import mid_sentence
from game.content.schema.items import Item
from game.content.schema.traits import Regard
from game.protocol.events import Noted
from game.rules import timetable
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.effects.triggers import queue_triggers
from game.rules.items import gear
from game.state.characters.actor import Actor, ItemInstance
from game.state.steps import DelayStep


def ways_of(ctx: GameContext, actor: Actor) -> list[str]:
    changes = (ctx.content.item[item.kind].change for item in actor.items)
    return list(dict.fromkeys(change.way for change in changes if change))


def new_regard(ctx: GameContext, actor: Actor, kind: Item) -> list[Regard]:
    """How factions would react to this change. They react only to the first of each way."""
    if kind.change is None or kind.change.way in ways_of(ctx, actor):
        return []
    return ctx.content.ability[kind.change.way].regard


def markup(ctx: GameContext) -> int:
    """The percent that this town's shops add for what the hero has become."""
    town = facts.town_of(ctx, facts.here(ctx))
    regards = (each for way in ways_of(ctx, ctx.hero) for each in ctx.content.ability[way].regard)
    return sum(each.markup for each in regards if town and each.faction in (None, town.faction))


def check(ctx: GameContext, actor: Actor, kind: Item) -> None:
    """Raises Refusal unless the actor can take this change."""
    change = kind.change
    assert change is not None
    if actor is not ctx.hero:
        raise Refusal(f"{actor.name} will not be changed for wages.")
    for owned in (ctx.content.item[item.kind] for item in actor.items):
        if owned is kind:
            raise Refusal("You have that already.")
        if change.seat and owned.change and owned.change.seat == change.seat:
            raise Refusal(
                f"It needs your {change.seat}, which you have given to the {mid_sentence(owned.name)}."
            )
    born_with = {s.id: s.level for s in ctx.traits(actor).sources if s.kind == "ability"}
    for name, level in kind.abilities.items():
        if born_with.get(name, 0) >= level:
            raise Refusal(f"You have {ctx.content.ability[name].name} already.")
    if unmet := Scope(ctx, actor).unmet(change.needs):
        raise Refusal(unmet.reason or "It would not take on you.")
    if change.xp > actor.xp:
        raise Refusal(f"That costs {change.xp} XP, and you have {actor.xp}.")


def undergo(ctx: GameContext, actor: Actor, item: ItemInstance) -> None:
    """Makes a change that has been checked, and takes all of its price but the credits."""
    kind = ctx.content.item[item.kind]
    change = kind.change
    assert change is not None
    actor.xp -= change.xp
    gear.put(ctx, actor, gear.add(ctx, actor, item), "worn")
    actor.lf = min(actor.lf, max_lf(ctx, actor))
    if change.told:
        ctx.tell(Noted(change.told, f"item.{item.kind}"))
    own = (f"item.{item.kind}", f"ability.{change.way}")
    queue_triggers(ctx, actor, "gained", sources=[s for s in ctx.traits(actor).sources if s.page in own])
    if change.hours:
        ctx.push(DelayStep(change.hours * timetable.HOUR))
