"""The names of items and weapons in the form that the world stores. See `game/state/words.py`."""

from game.content.schema.items import Item
from game.rules import wording
from game.rules.context import GameContext
from game.rules.items.weapons import IMPROVISED, Weapon
from game.rules.sentences import say
from game.state.characters.actor import ItemInstance
from game.state.words import ContentText, Words


def item_name(ctx: GameContext, item: ItemInstance) -> Words:
    name: Words = ContentText("item", item.kind)
    if ctx.content.item[item.kind].level_costs:
        name = say("numbered", name, item.level)
    return say("worn", name, item.wear) if item.wear else name


def attack_field(ctx: GameContext, weapon: Weapon, field: str) -> ContentText:
    """Points to a field of the weapon's attack."""
    if weapon.key == IMPROVISED:
        return ContentText("ruleset", "", ("combat", "improvised", field))
    source, attack = weapon.source, weapon.attack
    if isinstance(source.effect, Item) and attack is source.effect.attack:
        # Parts make a copy of an item's attack, and the words are in the original.
        attack = ctx.content.item[source.id].attack or attack
        if field == "name" and not attack.name:
            return ContentText(source.kind, source.id)
    return wording.field_of(ctx.content, source.kind, source.id, attack, field)


def weapon_name(ctx: GameContext, weapon: Weapon) -> Words:
    """An attack with no name of its own takes that of its action, or else that of its source."""
    source = weapon.source
    if weapon.attack.name:
        return attack_field(ctx, weapon, "name")
    for index, action in enumerate(source.effect.actions):
        if action.attack is weapon.attack:
            return ContentText(source.kind, source.id, ("actions", index, "name"))
    return ContentText(source.kind, source.id)
