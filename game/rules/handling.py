"""Drawing, wearing, reloading, picking up and dropping, in a fight or out of one."""

from game.base.errors import Refusal
from game.base.geometry import adjacent
from game.base.words import common
from game.content.schema.items import HANDS
from game.content.schema.verbs import Roll
from game.protocol.commands import Equip, TakeReload
from game.protocol.events import Handled, Handling
from game.protocol.rolls import Term
from game.rules import gear
from game.rules.checks import Check, Contest, check
from game.rules.modifiers import Scope, max_lf
from game.rules.sources import in_use
from game.rules.table import Table
from game.state.actor import Actor, Possession


def owned(table: Table, actor: Actor, item_id: int) -> Possession:
    item = actor.item(item_id)
    if item is None:
        raise Refusal(f"{actor.name} does not have that item.")
    return item


def report(table: Table, actor: Actor, deed: Handling, item: Possession, credits: int = 0) -> None:
    event = Handled(table.who(actor), deed, gear.named(table, item), f"item.{item.kind}", credits, item.count)
    table.tell(event, actor)


def _implanted(table: Table, item: Possession) -> bool:
    return table.content.item[item.kind].implant and item.place != "pack"


def check_equip(table: Table, actor: Actor, command: Equip, surgeon: bool = False) -> Possession:
    item = owned(table, actor, command.item)
    kind, place = table.content.item[item.kind], command.place
    if table.has(actor, "handless"):
        raise Refusal(f"{actor.name} has no hands.")
    if (item.place, item.host) == (place, command.host):
        raise Refusal(f"You have the {common(kind.name)} there already.")
    if kind.implant and not surgeon:
        raise Refusal(f"It takes a surgeon to fit or remove the {common(kind.name)}.")
    if place == "fitted":
        if all(host.id != command.host for host in gear.hosts(table, actor, item)):
            raise Refusal(f"You cannot fit the {common(kind.name)} there.")
    elif place == "pack" and kind.slot == "ride":
        raise Refusal("It will not go in a pack. Dismount instead.")
    elif command.host is not None or (place != "pack" and place not in gear.places(table, actor, item)):
        both = place in HANDS and kind.slot == "hand"
        raise Refusal(f"The {common(kind.name)} {'needs both hands' if both else 'does not go there'}.")
    if table.world.fight and "body" in (place, item.place):
        raise Refusal("Armor takes longer than a round to change.")
    return item


def quick_draw(table: Table, actor: Actor, item: Possession, command: Equip) -> Contest | None:
    skill = table.content.item[item.kind].quick_draw
    if command.place not in HANDS or item.place != "pack" or skill not in actor.skills:
        return None
    return Contest(check(Scope(table, actor), Roll(skill=skill), ["quick_draw", "action"]))


def equip(table: Table, actor: Actor, item: Possession, command: Equip) -> None:
    gear.put(table, actor, item, command.place, command.host)
    actor.lf = min(actor.lf, max_lf(table, actor))
    report(
        table,
        actor,
        "stows" if command.place == "pack" else "draws" if command.place in HANDS else "equips",
        item,
    )


def can_resupply(table: Table, actor: Actor, item: Possession) -> bool:
    if table.switched("uncounted_reloads"):
        return item.supply != "out"
    return actor.reloads.get(item.kind, 0) > 0


def check_reload(table: Table, actor: Actor, item_id: int) -> Possession:
    item = owned(table, actor, item_id)
    name = common(table.content.item[item.kind].name)
    if item.loaded:
        raise Refusal(f"The {name} does not need reloading.")
    if table.world.fight and not in_use(table.content, actor, item):
        raise Refusal(f"Draw the {name} first.")
    if not can_resupply(table, actor, item):
        raise Refusal(f"There is no ammunition left for the {name}.")
    return item


def reload(table: Table, actor: Actor, item: Possession) -> None:
    if not table.switched("uncounted_reloads"):
        actor.reloads[item.kind] -= 1
    elif item.supply == "full":
        item = gear.change(actor, item, supply="low")
    elif Contest(Check(actor, (Term("Plain roll", 0),), frozenset())).resolve(table, "Ammunition") <= 0:
        gear.change(actor, item, supply="out")
        return
    report(table, actor, "reloads", gear.change(actor, item, loaded=True))


def resupply(table: Table, actor: Actor, kind: str, count: int) -> None:
    actor.reloads[kind] = actor.reloads.get(kind, 0) + count
    for item in actor.items:
        if item.kind == kind and count:
            gear.change(actor, item, supply="full")


def collect_reloads(table: Table, actor: Actor) -> None:
    """Reloads follow the gun: the actor gets any that others in the party hold but have no gun for."""
    if actor.id not in table.world.party:
        return
    piles = table.fight.piles if table.world.fight else []
    for other in table.party:
        # Someone who has dropped a gun in a fight will want it back.
        kept = {item.kind for item in other.items} | {p.item.kind for p in piles if p.owner == other.id}
        for item in actor.items:
            if item.kind not in kept and other.reloads.get(item.kind):
                actor.reloads[item.kind] = actor.reloads.get(item.kind, 0) + other.reloads.pop(item.kind)


def check_take_reload(table: Table, actor: Actor, command: TakeReload) -> Actor:
    """Returns the giver."""
    if command.giver == actor.id or command.giver not in table.world.party:
        raise Refusal("A reload can only be taken from another member of the party.")
    if table.switched("uncounted_reloads"):
        raise Refusal("Reloads are not counted in this game.")
    if all(item.kind != command.weapon for item in actor.items):
        raise Refusal(f"{actor.name} carries no such gun.")
    giver = table.world.actors[command.giver]
    if not giver.reloads.get(command.weapon):
        raise Refusal(f"{giver.name} has no reload for it.")
    return giver


def check_not_personal(table: Table, items: list[Possession], taker: Actor | None = None) -> None:
    """Refuses to let a companion's own kit go to anybody else. With no taker, it is being sold."""
    for item in items:
        if item.belongs_to is not None and (taker is None or taker.id != item.belongs_to):
            owner = table.world.actors.get(item.belongs_to)
            name = common(gear.named(table, item))
            whose = f"{owner.name}'s" if owner else "a former companion's"
            raise Refusal(f"That is {whose} own kit, and not yours to {'take' if taker else 'sell'}: {name}.")


def at_hand(table: Table, actor: Actor) -> list[Possession]:
    """What lies within reach."""
    if table.world.fight:
        if not table.traits(actor).words.isdisjoint(("high", "underground")):
            return []
        return [pile.item for pile in table.fight.piles if adjacent(pile.tile, actor.tile)]
    return table.world.journey.spoils if table.world.journey else []


def check_room(table: Table, actor: Actor, items: list[Possession]) -> None:
    """Whether the actor can take on an item, given first, and its fittings."""
    if table.has(actor, "handless"):
        raise Refusal(f"{actor.name} has no hands.")
    if table.content.item[items[0].kind].slot != "ride":
        gear.check_load(table, actor, items)
    elif any(item.place == "ride" for item in actor.items):
        raise Refusal(f"{actor.name} is already mounted.")


def check_take(table: Table, actor: Actor, item_id: int) -> list[Possession]:
    near = at_hand(table, actor)
    item = next((item for item in near if item.id == item_id and item.host is None), None)
    if item is None:
        raise Refusal("That item is not within reach.")
    items = gear.lift(list(near), item)
    check_not_personal(table, items, actor)
    check_room(table, actor, items)
    return items


def receive(table: Table, actor: Actor, items: list[Possession]) -> None:
    """A ride is mounted, and a weapon, armor or gear goes into use if its place is free."""
    item, *_ = [gear.add(table, actor.items, each) for each in items]
    kind = table.content.item[item.kind]
    slow = table.world.fight and kind.slot == "body"
    for place in [] if kind.implant or slow else gear.places(table, actor, item)[:1]:
        if not gear.displaced(table, actor, item, place):
            gear.put(table, actor, item, place)
    collect_reloads(table, actor)


def take(table: Table, actor: Actor, items: list[Possession]) -> None:
    ids = {item.id for item in items}
    if table.world.fight:
        table.fight.piles = [pile for pile in table.fight.piles if pile.item.id not in ids]
    elif table.world.journey:
        table.world.journey.spoils = [item for item in table.world.journey.spoils if item.id not in ids]
    receive(table, actor, items)
    report(table, actor, "takes", items[0])


def check_drop(table: Table, actor: Actor, item_id: int) -> Possession:
    item = owned(table, actor, item_id)
    if _implanted(table, item):
        raise Refusal("That is implanted.")
    if table.world.fight and item.place == "body":
        raise Refusal("Armor takes longer than a round to change.")
    return item


def drop(table: Table, actor: Actor, item: Possession) -> None:
    if table.world.fight:
        gear.let_fall(table, actor, item, actor.tile)
    elif table.world.journey:
        for lifted in gear.lift(actor.items, item):
            gear.add(table, table.world.journey.spoils, lifted)
        gear.rehang(table, actor)
    report(table, actor, "drops", item)


def has_room(table: Table, actor: Actor, items: list[Possession]) -> bool:
    try:
        check_room(table, actor, items)
    except Refusal:
        return False
    return True
