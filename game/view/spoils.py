"""The spoils of the fight that has just ended, with who can take each and how it compares."""

from msgspec import Struct

from game.base.errors import Refusal
from game.base.geometry import Tile
from game.protocol import commands as do
from game.rules.context import GameContext
from game.rules.items import fallen_gear, gear
from game.state.characters.actor import Actor, ItemInstance
from game.view import sheets
from game.view.comparisons import Comparison, compare
from game.view.records import ItemView, Offer


class Taker(Struct, frozen=True):
    """What one member of the party could do with one of the spoils."""

    member: int
    take: Offer
    equip: do.Equip | None  # puts a weapon or armor to use, once it has been taken
    comparison: Comparison | None  # with what the member has for the same purpose


class SpoilView(Struct, frozen=True):
    """One thing left on the field. `takers` has each living member of the party, the hero first."""

    item: ItemView
    tile: Tile
    takers: tuple[Taker, ...]


def _taker(ctx: GameContext, actor: Actor, item: ItemInstance) -> Taker:
    command, kind, reason = do.Take(item.id, actor.id), ctx.content.item[item.kind], ""
    try:
        fallen_gear.check(ctx, command)
    except Refusal as refusal:
        reason = str(refusal)
    usable = kind.slot in ("hand", "body") and not kind.implant
    places = gear.places(ctx, actor, item) if usable else []
    equip = do.Equip(item.id, places[0], by=actor.id) if places else None
    return Taker(
        actor.id, Offer("Take", command, "take", reason), equip, compare(ctx, actor, item.kind, item.id)
    )


def spoils(ctx: GameContext) -> list[SpoilView]:
    """The dearest first, so that taking them in order leaves only the cheapest when packs are full."""
    living = [actor for actor in ctx.party if not actor.gone]
    piles = fallen_gear.lying(ctx)
    found = [
        SpoilView(
            sheets.item_view(ctx, pile.item, among=[each.item for each in piles]),
            pile.tile,
            tuple(_taker(ctx, actor, pile.item) for actor in living),
        )
        for pile in piles
        if pile.item.host is None
    ]
    return sorted(found, key=lambda spoil: (-spoil.item.price, spoil.item.page))
