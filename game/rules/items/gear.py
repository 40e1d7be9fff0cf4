"""Basic inventory operations: issuing, placing, stacking, dropping and pricing items."""

from collections.abc import Sequence
from math import fsum
from typing import Any

from msgspec.structs import replace

from game.base.errors import Refusal
from game.base.geometry import Tile
from game.content.schema.items import ARMS, HANDS, LEGS, Item, Kit, Place
from game.protocol.rolls import total
from game.rules.characters.stats import carry_terms, modified_stat
from game.rules.context import GameContext
from game.rules.effects.modifiers import hands_for, load
from game.rules.items import figures
from game.state.characters.actor import Actor, ItemInstance
from game.state.map.local_map import Pile

# Whatever has items: an actor, or a loose list such as spoils or a trader's stock.
Holder = Actor | list[ItemInstance]


def display_name(ctx: GameContext, item: ItemInstance, among: Sequence[ItemInstance] = ()) -> str:
    """Its name. If `among` holds parts that are fitted to it, the name shows them."""
    kind = ctx.content.item[item.kind]
    name = f"{kind.name} {item.level}" if kind.level_costs else kind.name
    name = figures.prefixed(
        name, (ctx.content.item[each.kind].part for each in figures.fitted_to(among, item))
    )
    if item.stolen:
        name += " (stolen)"
    return f"{name} (wear {item.wear})" if item.wear else name


def price(kind: Item, level: int = 0) -> int:
    return kind.cost + sum(kind.level_costs[:level])


def main_hand(actor: Actor) -> Place:
    return "right_hand" if actor.hand == "right" else "left_hand"


def off_hand(actor: Actor) -> Place:
    return "left_hand" if actor.hand == "right" else "right_hand"


def places(ctx: GameContext, actor: Actor, item: ItemInstance) -> list[Place]:
    """Where an item can be put to use, apart from being fitted to another."""
    kind = ctx.content.item[item.kind]
    match kind.slot:
        case "hand":
            found = [main_hand(actor), off_hand(actor)][: 3 - hands_for(ctx, actor, item)]
            ranged = kind.attack is not None and kind.attack.reach == "ranged"
            return [*found, "shoulder"] if ranged and modified_stat(ctx, actor, "shoulder_mounts") else found
        case "arm":
            return list(ARMS)
        case "leg":
            return list(LEGS)
        case "pack" | "fitting":
            return []
        case slot:
            return [slot]


def hosts(ctx: GameContext, actor: Actor, item: ItemInstance) -> list[ItemInstance]:
    """Returns the actor's items that this one could be fitted to. A host takes one fitting of each kind."""
    kind = ctx.content.item[item.kind]
    return [
        host
        for host in actor.items
        if host.id != item.id
        and host.host != item.id
        and kind.goes_on(ctx.content.item[host.kind])
        and not any(other.host == host.id and other.kind == item.kind for other in actor.items)
    ]


def displaced(ctx: GameContext, actor: Actor, item: ItemInstance, place: Place) -> list[ItemInstance]:
    """Returns the items that must be stowed for this one to go in a place."""
    others = [other for other in actor.items if other.id != item.id]
    if place in HANDS:
        both = hands_for(ctx, actor, item) > 1
        return [
            o
            for o in others
            if o.place in HANDS and (both or o.place == place or hands_for(ctx, actor, o) > 1)
        ]
    there = [other for other in others if other.place == place]
    if place == "worn":
        return [other for other in there if other.kind == item.kind]
    if place == "shoulder":
        return there[: max(0, len(there) + 1 - modified_stat(ctx, actor, "shoulder_mounts"))]
    return [] if place in ("pack", "fitted") else there


def change(actor: Actor, item: ItemInstance, **changes: Any) -> ItemInstance:
    """Replaces one of the actor's items with a changed copy, and returns the copy."""
    changed = replace(actor.item(item.id) or item, **changes)
    actor.items = [changed if other.id == item.id else other for other in actor.items]
    return changed


def put(ctx: GameContext, actor: Actor, item: ItemInstance, place: Place, host: int | None = None) -> None:
    for other in displaced(ctx, actor, item, place):
        change(actor, other, place="pack")
    change(actor, item, place=place, host=host)
    stow_unsupported(ctx, actor)


def in_socket(ctx: GameContext, actor: Actor, item: ItemInstance, host: ItemInstance) -> list[ItemInstance]:
    """The host's parts that must come off for this one to go on."""

    def socket(each: ItemInstance) -> str:
        part = ctx.content.item[each.kind].part
        return part.socket if part else ""

    fitted = figures.fitted_to(actor.items, host)
    return [
        other for other in fitted if other.id != item.id and socket(item) and socket(other) == socket(item)
    ]


def put_on(ctx: GameContext, actor: Actor, item: ItemInstance, host: ItemInstance) -> None:
    for other in in_socket(ctx, actor, item, host):
        put(ctx, actor, other, "pack")
    put(ctx, actor, item, "fitted", host.id)


def stow_unsupported(ctx: GameContext, actor: Actor) -> None:
    """Stows weapons that the actor can no longer mount or hold, as after taking off a powered suit."""
    for item in [item for item in actor.items if item.place == "shoulder"][
        modified_stat(ctx, actor, "shoulder_mounts") :
    ]:
        change(actor, item, place="pack")
    held = [item for item in actor.items if item.place in HANDS]
    if sum(hands_for(ctx, actor, item) for item in held) > len(HANDS):
        change(actor, next(item for item in held if item.place == off_hand(actor)), place="pack")


def stacks(ctx: GameContext, item: ItemInstance) -> bool:
    return ctx.content.item[item.kind].slot == "pack"


def _items_of(holder: Holder) -> list[ItemInstance]:
    return list(holder.items if isinstance(holder, Actor) else holder)


def _set_items(holder: Holder, items: list[ItemInstance]) -> None:
    if isinstance(holder, Actor):
        holder.items = items
    else:
        holder[:] = items


def add(ctx: GameContext, holder: Holder, item: ItemInstance) -> ItemInstance:
    """Adds an item, merging it into a matching stack if it stacks. Returns the holder's entry for it."""
    items = _items_of(holder)
    for index, other in enumerate(items):
        alike = (other.kind, other.level, other.belongs_to) == (item.kind, item.level, item.belongs_to)
        if alike and other.stolen == item.stolen and stacks(ctx, item):
            items[index] = replace(other, count=other.count + item.count)
            _set_items(holder, items)
            return items[index]
    _set_items(holder, [*items, item])
    return item


def remove_with_fittings(holder: Holder, item: ItemInstance) -> list[ItemInstance]:
    """Removes an item and its fittings, and returns them with the item first."""
    items = _items_of(holder)
    fittings = [other for other in items if other.host == item.id]
    lifted = [replace(item, place="pack", host=None), *fittings]
    for fitting in fittings:
        lifted += [other for other in items if other.host == fitting.id]
    gone = {other.id for other in lifted}
    _set_items(holder, [other for other in items if other.id not in gone])
    return lifted


def take_one(ctx: GameContext, holder: Holder, item: ItemInstance) -> list[ItemInstance]:
    """Like `remove_with_fittings`, but takes only one item from a stack."""
    if item.count == 1:
        return remove_with_fittings(holder, item)
    items = _items_of(holder)
    items[items.index(item)] = replace(item, count=item.count - 1)
    _set_items(holder, items)
    return [replace(item, id=ctx.world.new_id(), count=1)]


def drop_on_tile(ctx: GameContext, actor: Actor, item: ItemInstance, tile: Tile) -> None:
    ctx.map.piles += [Pile(tile, lifted, actor.id) for lifted in remove_with_fittings(actor, item)]
    stow_unsupported(ctx, actor)


def issue(ctx: GameContext, actor: Actor, kit: Kit, host: ItemInstance | None = None) -> ItemInstance:
    """Gives an item, and puts it to use if nothing is in its way. The off hand stays empty unless named."""
    item = ItemInstance(ctx.world.new_id(), kit.item, level=kit.level)
    if stacks(ctx, item):
        return add(ctx, actor, replace(item, count=kit.count))
    actor.items = [*actor.items, item]
    options = places(ctx, actor, item)
    options = options[:1] if ctx.content.item[kit.item].slot == "hand" else options
    free: Place = next((place for place in options if not displaced(ctx, actor, item, place)), "pack")
    put(ctx, actor, item, "fitted" if host else kit.place or free, host.id if host else None)
    for fitting in kit.fittings:
        issue(ctx, actor, fitting, item)
    if kit.count > 1:
        issue(ctx, actor, kit.model_copy(update={"count": kit.count - 1, "place": None}))
    return actor.item(item.id) or item


def check_load(ctx: GameContext, actor: Actor, items: list[ItemInstance]) -> None:
    added = fsum(ctx.content.item[item.kind].weight * item.count for item in items)
    limit = total(carry_terms(ctx, actor))
    if added and load(ctx, actor) + added > limit:
        raise Refusal(f"Too heavy: {actor.name} can carry {limit} kg, and has {load(ctx, actor):.0f} kg.")
