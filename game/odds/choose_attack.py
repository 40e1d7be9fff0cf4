"""Finding the attack that the user names, and giving the attacker the item or power that it needs."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.base.errors import Refusal, UnknownId, suggestion
from game.content.library import as_id
from game.content.schema.items import Kit
from game.rules.context import GameContext
from game.rules.effects import actions
from game.rules.effects.actions import OwnedAction
from game.rules.items import gear, weapons
from game.rules.items.weapons import Weapon
from game.state.characters.actor import Actor


@dataclass(frozen=True)
class ChosenAttack:
    """A ready weapon; an action that makes an attack; or, with no weapon, something thrown at a tile."""

    name: str
    weapon: Weapon | None
    deed: OwnedAction | None = None


def _attacks_by_name(ctx: GameContext, actor: Actor) -> Iterator[tuple[str, ChosenAttack]]:
    """Yields each attack that the actor can make, once for every name that it goes by."""
    for weapon in weapons.ready(ctx, actor):
        chosen = ChosenAttack(weapon.name, weapon)
        if weapon.key in (weapons.UNARMED, weapons.IMPROVISED):
            yield weapon.key, chosen
        if weapon.source.kind == "item" and weapon.key != weapons.IMPROVISED:
            yield weapon.source.id, chosen
        yield as_id(weapon.name), chosen
    for deed in actions.available_actions(ctx, actor):
        if deed.weapon or deed.action.thrown:
            chosen = ChosenAttack(
                deed.weapon.name if deed.weapon else deed.source.effect.name, deed.weapon, deed
            )
            if deed.source.kind in ("item", "power"):
                yield deed.source.id, chosen
            yield as_id(chosen.name), chosen


def _find_by_name(ctx: GameContext, actor: Actor, wanted: str) -> ChosenAttack | None:
    return next((chosen for name, chosen in _attacks_by_name(ctx, actor) if name == wanted), None)


def arm(ctx: GameContext, actor: Actor, typed: str | None) -> ChosenAttack:
    """Returns the attack named `typed`, giving it to the actor if need be. By default, its main weapon."""
    wanted, content = as_id(typed or ""), ctx.content
    if not wanted:
        # An action that a rule gives to everyone, such as a grab, is never the main weapon.
        own = (m for _, m in _attacks_by_name(ctx, actor) if not (m.deed and m.deed.source.kind == "rule"))
        if chosen := next(own, None):
            return chosen
        raise Refusal(f"{actor.name} has no attack of its own: name a weapon or a power.")
    if chosen := _find_by_name(ctx, actor, wanted):
        return chosen
    if wanted in content.item:
        name = content.item[wanted].name
        _ready_item(ctx, actor, wanted)
    elif wanted in content.power:
        name = content.power[wanted].name
        actor.powers = {**actor.powers, wanted: actor.powers.get(wanted, 1)}
    else:
        names = [name for name, _ in _attacks_by_name(ctx, actor)]
        hint = suggestion(wanted, [*names, *content.item, *content.power])
        raise UnknownId(f"There is no item, power or attack of {actor.name}'s called '{typed}'.{hint}")
    if chosen := _find_by_name(ctx, actor, wanted):
        return chosen
    raise Refusal(f"{name} gives {actor.name} no attack to roll.")


def _ready_item(ctx: GameContext, actor: Actor, name: str) -> None:
    """Gives the actor the item if it has none, and equips it or fits it to a host."""
    kind = ctx.content.item[name]
    if kind.slot == "hand" and ctx.has(actor, "handless"):
        raise Refusal(f"{actor.name} has no hands to hold the {kind.name.lower()}.")
    item = next((item for item in actor.items if item.kind == name), None)
    item = item or gear.issue(ctx, actor, Kit(item=name, level=int(bool(kind.level_costs))))
    if places := gear.places(ctx, actor, item):
        gear.put(ctx, actor, item, places[0])
    elif hosts := gear.hosts(ctx, actor, item):
        gear.put(ctx, actor, item, "fitted", hosts[0].id)
    elif kind.slot == "fitting" and (kind.attack or kind.attacks):
        raise Refusal(f"{actor.name} has nothing to fit the {kind.name.lower()} to.")
