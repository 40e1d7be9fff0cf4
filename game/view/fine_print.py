"""What a purchase or a lesson involves besides its price, worded so that it can be read before paying."""

from game.base.errors import Refusal
from game.base.words import counted
from game.content.schema.items import BodyChange, Item
from game.content.schema.traits import Power
from game.rules.campaign import facts
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope
from game.rules.items import body_changes, gear, market
from game.state.characters.actor import Actor, ItemInstance
from game.view.codex.items import duration, regard_words


def purchase(ctx: GameContext, buyer: Actor, item: ItemInstance) -> str:
    """What else the buyer would need before the item is of use."""
    kind = ctx.content.item[item.kind]
    if kind.change:
        return _change_terms(ctx, buyer, kind, kind.change)
    notes = []
    if kind.implant and not market.offers_service(ctx, "surgeon"):
        notes.append("It takes a surgeon to fit, and there is none here.")
    if kind.slot == "fitting" and not gear.hosts(ctx, buyer, item):
        notes.append(f"{buyer.name} has nothing that it fits.")
    skill = kind.skill or (kind.attack.skill if kind.attack else None)
    if skill and skill not in buyer.skills:
        notes.append(f"{buyer.name} lacks its skill, {ctx.content.skill[skill].name}.")
    if kind.reload_cost and not any(member.reloads.get(item.kind) for member in ctx.party):
        notes.append(f"It comes with no reloads, which list at {kind.reload_cost}C each.")
    town = facts.town_of(ctx, facts.here(ctx)) if ctx.world.campaign else None
    if town and any(tag in town.banned for tag in kind.tags):
        notes.append("It is banned here.")
    return " ".join(notes)


def _change_terms(ctx: GameContext, buyer: Actor, kind: Item, change: BodyChange) -> str:
    """The rest of a change's price, and who will mind."""
    way = ctx.content.ability[change.way]
    takes = [f"{change.xp} XP" if change.xp else "", duration(change.hours) if change.hours else ""]
    notes = [f"It takes {' and '.join(filter(None, takes))}." if any(takes) else "", way.price]
    lines = [" ".join(filter(None, notes))]
    if regards := body_changes.new_regard(ctx, buyer, kind):
        lines.append(f"You will be {way.name}. {regard_words(ctx.content, regards)}")
    return "\n".join(filter(None, lines))


def repairs(ctx: GameContext, actor: Actor) -> str:
    """Says how much a repair would mend and cost: one command mends all that can be paid for."""
    try:
        points, cost = market.check_repair(ctx, actor)
    except Refusal:
        return ""
    minutes = counted(points * ctx.content.road.repair_minutes, "minute")
    return f"Mends {points} LF for {cost}C in all, and takes {minutes}."


def fitting_cost(ctx: GameContext, actor: Actor, item: ItemInstance, host: ItemInstance) -> str:
    fee = market.fitting_price(ctx, actor, item, host)
    return f"{fee}C" if fee else ""


def power_lesson(ctx: GameContext, actor: Actor, power: Power, level: int) -> str:
    """A power's text, with how far it would reach at the level on offer."""

    def named(name: str) -> float:
        return level if name == "level" else Scope(ctx, actor)(name)

    ranges = [action.attack.range if action.attack else action.range for action in power.actions]
    reaches = [metres.value(named) for metres in ranges if "level" in metres.names]
    text = power.text or power.ruling
    return f"{text} At level {level} it reaches {max(reaches)} m." if reaches else text
