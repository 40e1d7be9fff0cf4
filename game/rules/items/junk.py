"""What counts as junk, for selling it all in one step."""

from collections.abc import Sequence

from game.content.schema.items import Item
from game.rules.context import GameContext
from game.rules.items import figures, inventory_actions
from game.state.characters.actor import Actor, ItemInstance

# The tag of an item that is good only for selling.
VALUABLE = "valuable"


def _purpose(kind: Item) -> str | None:
    """Spares compete with others of the same purpose. None for what is not a weapon or armor."""
    if kind.slot == "hand" and kind.attack:
        return kind.attack.reach
    return "armor" if kind.slot == "body" else None


def _is_plain(ctx: GameContext, item: ItemInstance, among: Sequence[ItemInstance]) -> bool:
    """Whether it is loose, the party's to sell at its full price, and not fitted with anything."""
    loose = item.place == "pack" and not figures.fitted_to(among, item)
    return loose and item.belongs_to is None and not item.stolen and not ctx.content.item[item.kind].find


def of_party(ctx: GameContext) -> list[tuple[Actor, ItemInstance]]:
    """The junk in the party's packs and among its spoils, each with whoever would sell it.

    Junk is valuables, and common spare weapons and armor other than the dearest of each purpose.
    """
    holders = [(actor, actor.items) for actor in ctx.party]
    holders.append((ctx.hero, inventory_actions.at_hand(ctx, ctx.hero)))
    loose = [(actor, item) for actor, items in holders for item in items if _is_plain(ctx, item, items)]
    junk, spared = [], set()
    for actor, item in sorted(loose, key=lambda pair: -figures.of(ctx.content, pair[1]).cost):
        kind = ctx.content.item[item.kind]
        purpose = _purpose(kind) if kind.tier else None
        if VALUABLE in kind.tags or purpose in spared:
            junk.append((actor, item))
        elif purpose:
            spared.add(purpose)
    return junk
