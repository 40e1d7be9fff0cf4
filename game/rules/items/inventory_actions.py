"""Drawing, wearing, reloading, picking up and dropping, in a fight or out of one."""

from game.base.errors import Refusal
from game.base.geometry import adjacent
from game.base.words import mid_sentence
from game.content.schema.items import HANDS
from game.content.schema.rolls import Roll
from game.protocol.commands import Equip, TakeReload
from game.protocol.events import Handled, Handling, Noted
from game.protocol.rolls import Term
from game.rules import timetable
from game.rules.checks import Check, Contest, check
from game.rules.context import GameContext
from game.rules.effects.modifiers import Scope, max_lf
from game.rules.effects.sources import in_use
from game.rules.items import body_changes, gear
from game.state.characters.actor import Actor, ItemInstance
from game.state.map.local_map import Pile
from game.state.steps import AftermathStep


def searching(ctx: GameContext) -> bool:
    """Whether a fight's summary is being shown, and the party is free to go through the spoils."""
    step = ctx.world.stack[-1] if ctx.world.stack else None
    return isinstance(step, AftermathStep) and step.summary is not None and not ctx.hero.gone


def _in_rounds(ctx: GameContext) -> bool:
    """Whether time is counted in rounds, so that only what is near and quick can be done."""
    return ctx.world.map is not None and not searching(ctx)


def owned(ctx: GameContext, actor: Actor, item_id: int) -> ItemInstance:
    item = actor.item(item_id)
    if item is None:
        raise Refusal(f"{actor.name} does not have that item.")
    return item


def report(ctx: GameContext, actor: Actor, handling: Handling, item: ItemInstance, credits: int = 0) -> None:
    event = Handled(
        ctx.who(actor),
        handling,
        gear.display_name(ctx, item, actor.items),
        f"item.{item.kind}",
        credits,
        item.count,
    )
    ctx.tell(event, actor)


def _implanted(ctx: GameContext, item: ItemInstance) -> bool:
    return ctx.content.item[item.kind].implant and item.place != "pack"


def _check_not_clinging(ctx: GameContext, item: ItemInstance) -> None:
    if item.place == "worn" and ctx.world.minutes < item.clings_until:
        raise Refusal("It clings to you until midnight.")


def check_equip(ctx: GameContext, actor: Actor, command: Equip, surgeon: bool = False) -> ItemInstance:
    item = owned(ctx, actor, command.item)
    kind, place = ctx.content.item[item.kind], command.place
    if ctx.has(actor, "handless"):
        raise Refusal(f"{actor.name} has no hands.")
    if (item.place, item.host) == (place, command.host):
        raise Refusal(f"You have the {mid_sentence(kind.name)} there already.")
    if kind.change:
        raise Refusal("That is part of you.")
    _check_not_clinging(ctx, item)
    if kind.implant and not surgeon:
        raise Refusal(f"It takes a surgeon to fit or remove the {mid_sentence(kind.name)}.")
    if kind.needs_bench and ctx.world.map:
        raise Refusal("Parts are fitted and stripped in camp, or at a workbench.")
    if kind.needs_bench and place == item.place == "fitted":
        raise Refusal(f"Strip the {mid_sentence(kind.name)} first.")
    if place == "fitted":
        if all(host.id != command.host for host in gear.hosts(ctx, actor, item)):
            raise Refusal(f"You cannot fit the {mid_sentence(kind.name)} there.")
    elif place == "pack" and kind.slot == "ride":
        raise Refusal("It will not go in a pack. Dismount instead.")
    elif command.host is not None or (place != "pack" and place not in gear.places(ctx, actor, item)):
        both = place in HANDS and kind.slot == "hand"
        raise Refusal(f"The {mid_sentence(kind.name)} {'needs both hands' if both else 'does not go there'}.")
    if _in_rounds(ctx) and "body" in (place, item.place):
        raise Refusal("Armor takes longer than a round to change.")
    return item


def quick_draw(ctx: GameContext, actor: Actor, item: ItemInstance, command: Equip) -> Contest | None:
    """Returns the roll to draw an item quickly, or None if that does not apply."""
    skill = ctx.content.item[item.kind].quick_draw
    if command.place not in HANDS or item.place != "pack" or skill not in actor.skills:
        return None
    return Contest(check(Scope(ctx, actor), Roll(skill=skill), ["quick_draw", "action"]))


def equip(ctx: GameContext, actor: Actor, item: ItemInstance, command: Equip) -> None:
    if host := actor.item(command.host):
        gear.put_on(ctx, actor, item, host)
    else:
        gear.put(ctx, actor, item, command.place)
    if ctx.content.item[item.kind].relic and command.place == "worn":
        # Otherwise a relic could be worn only while it helps, and its drawback would never apply.
        gear.change(actor, item, clings_until=timetable.end_of_day(ctx.world.day))
    actor.lf = min(actor.lf, max_lf(ctx, actor))
    report(
        ctx,
        actor,
        "stows" if command.place == "pack" else "draws" if command.place in HANDS else "equips",
        item,
    )


def can_resupply(ctx: GameContext, actor: Actor, item: ItemInstance) -> bool:
    if ctx.switched("uncounted_reloads"):
        return item.supply != "out"
    return actor.reloads.get(item.kind, 0) > 0


def check_reload(ctx: GameContext, actor: Actor, item_id: int) -> ItemInstance:
    item = owned(ctx, actor, item_id)
    name = mid_sentence(ctx.content.item[item.kind].name)
    if item.loaded:
        raise Refusal(f"The {name} does not need reloading.")
    if ctx.world.map and not in_use(ctx.content, actor, item):
        raise Refusal(f"Draw the {name} first.")
    if not can_resupply(ctx, actor, item):
        raise Refusal(f"There is no ammunition left for the {name}.")
    return item


def reload(ctx: GameContext, actor: Actor, item: ItemInstance) -> None:
    if not ctx.switched("uncounted_reloads"):
        actor.reloads[item.kind] -= 1
    elif item.supply == "full":
        item = gear.change(actor, item, supply="low")
    elif Contest(Check(actor, (Term("Plain roll", 0),), frozenset())).resolve(ctx, "Ammunition") <= 0:
        gear.change(actor, item, supply="out")
        return
    report(ctx, actor, "reloads", gear.change(actor, item, loaded=True))


def resupply(ctx: GameContext, actor: Actor, kind: str, count: int) -> None:
    actor.reloads[kind] = actor.reloads.get(kind, 0) + count
    for item in actor.items:
        if item.kind == kind and count:
            gear.change(actor, item, supply="full")


def collect_reloads(ctx: GameContext, actor: Actor) -> None:
    """Gives the actor the reloads for its guns that other party members hold but have no gun for."""
    if actor.id not in ctx.world.party:
        return
    piles = ctx.map.piles if ctx.world.map else []
    for other in ctx.party:
        # Someone who has dropped a gun in a fight will want it back.
        kept = {item.kind for item in other.items} | {p.item.kind for p in piles if p.owner == other.id}
        for item in actor.items:
            if item.kind not in kept and other.reloads.get(item.kind):
                actor.reloads[item.kind] = actor.reloads.get(item.kind, 0) + other.reloads.pop(item.kind)


def check_take_reload(ctx: GameContext, actor: Actor, command: TakeReload) -> Actor:
    """Returns the giver."""
    if command.giver == actor.id or command.giver not in ctx.world.party:
        raise Refusal("A reload can only be taken from another member of the party.")
    if ctx.switched("uncounted_reloads"):
        raise Refusal("Reloads are not counted in this game.")
    if all(item.kind != command.weapon for item in actor.items):
        raise Refusal(f"{actor.name} carries no such gun.")
    giver = ctx.world.actors[command.giver]
    if not giver.reloads.get(command.weapon):
        raise Refusal(f"{giver.name} has no reload for it.")
    return giver


def check_not_personal(ctx: GameContext, items: list[ItemInstance], taker: Actor | None = None) -> None:
    """Refuses to let a companion's own kit go to anybody else. With no taker, it is being sold."""
    for item in items:
        if item.belongs_to is not None and (taker is None or taker.id != item.belongs_to):
            owner = ctx.world.actors.get(item.belongs_to)
            name = mid_sentence(gear.display_name(ctx, item))
            whose = f"{owner.name}'s" if owner else "a former companion's"
            raise Refusal(f"That is {whose} own kit, and not yours to {'take' if taker else 'sell'}: {name}.")


def at_hand(ctx: GameContext, actor: Actor) -> list[ItemInstance]:
    """Returns the loose items that the actor can pick up: adjacent piles on a map, or else the spoils."""
    if _in_rounds(ctx):
        if not ctx.traits(actor).words.isdisjoint(("high", "underground")):
            return []
        return [pile.item for pile in ctx.map.piles if adjacent(pile.tile, actor.tile)]
    return ctx.world.journey.spoils if ctx.world.journey else []


def check_room(ctx: GameContext, actor: Actor, items: list[ItemInstance]) -> None:
    """Refuses unless the actor can carry or mount `items`, which is an item followed by its fittings."""
    if ctx.has(actor, "handless"):
        raise Refusal(f"{actor.name} has no hands.")
    kind = ctx.content.item[items[0].kind]
    if kind.change:
        body_changes.check(ctx, actor, kind)
    elif kind.slot != "ride":
        gear.check_load(ctx, actor, items)
    elif any(item.place == "ride" for item in actor.items):
        raise Refusal(f"{actor.name} is already mounted.")


def check_take(ctx: GameContext, actor: Actor, item_id: int) -> list[ItemInstance]:
    near = at_hand(ctx, actor)
    item = next((item for item in near if item.id == item_id and item.host is None), None)
    if item is None:
        raise Refusal("That item is not within reach.")
    items = gear.remove_with_fittings(list(near), item)
    check_not_personal(ctx, items, actor)
    check_room(ctx, actor, items)
    return items


def receive(ctx: GameContext, actor: Actor, items: list[ItemInstance]) -> None:
    """Gives the actor an item and its fittings, and equips or mounts it if its place is free."""
    if ctx.content.item[items[0].kind].change:
        body_changes.undergo(ctx, actor, items[0])
        return
    item, *_ = [gear.add(ctx, actor, each) for each in items]
    kind = ctx.content.item[item.kind]
    slow = _in_rounds(ctx) and kind.slot == "body"
    for place in [] if kind.implant or slow else gear.places(ctx, actor, item)[:1]:
        if not gear.displaced(ctx, actor, item, place):
            gear.put(ctx, actor, item, place)
    collect_reloads(ctx, actor)


def take(ctx: GameContext, actor: Actor, items: list[ItemInstance]) -> None:
    ids = {item.id for item in items}
    if _in_rounds(ctx):
        ctx.map.piles = [pile for pile in ctx.map.piles if pile.item.id not in ids]
    elif ctx.world.journey:
        ctx.world.journey.spoils = [item for item in ctx.world.journey.spoils if item.id not in ids]
    receive(ctx, actor, items)
    report(ctx, actor, "takes", items[0])


def check_drop(ctx: GameContext, actor: Actor, item_id: int) -> ItemInstance:
    item = owned(ctx, actor, item_id)
    if _implanted(ctx, item):
        raise Refusal("That is implanted.")
    if item.place == "fitted" and ctx.content.item[item.kind].needs_bench:
        raise Refusal("Strip it first.")
    _check_not_clinging(ctx, item)
    if ctx.world.map and item.place == "body":
        raise Refusal("Armor takes longer than a round to change.")
    return item


def drop(ctx: GameContext, actor: Actor, item: ItemInstance) -> None:
    if ctx.world.map:
        gear.drop_on_tile(ctx, actor, item, actor.tile)
    elif ctx.world.journey:
        for lifted in gear.remove_with_fittings(actor, item):
            gear.add(ctx, ctx.world.journey.spoils, lifted)
        gear.stow_unsupported(ctx, actor)
    report(ctx, actor, "drops", item)


def has_room(ctx: GameContext, actor: Actor, items: list[ItemInstance]) -> bool:
    try:
        check_room(ctx, actor, items)
    except Refusal:
        return False
    return True


def give(ctx: GameContext, item: ItemInstance) -> None:
    """Gives the hero an item. If it cannot be carried, it is left on the ground."""
    hero = ctx.hero
    if has_room(ctx, hero, [item]):
        receive(ctx, hero, [item])
        report(ctx, hero, "takes", item)
        return
    if ctx.content.item[item.kind].change:
        ctx.tell(Noted(f"{gear.display_name(ctx, item)} does not take on you.", loss=True))
        return
    if ctx.world.map:
        ctx.map.piles.append(Pile(hero.tile, item))
    elif ctx.world.journey:
        gear.add(ctx, ctx.world.journey.spoils, item)
    ctx.tell(
        Noted(
            f"You cannot carry the {mid_sentence(gear.display_name(ctx, item))}. It lies here.",
            f"item.{item.kind}",
            loss=True,
        )
    )
