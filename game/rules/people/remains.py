"""What the fallen carry, and what becomes of the fire, smoke and spills on a level that the party leaves."""

import numpy as np
from msgspec.structs import replace

from game.protocol.events import Noted
from game.rules.campaign import facts
from game.rules.combat import sides
from game.rules.context import GameContext
from game.rules.effects.modifiers import max_lf
from game.rules.items import gear, inventory_actions
from game.rules.people import names
from game.rules.towns import townsfolk
from game.state.campaign.ledger import Ledger
from game.state.characters.actor import Actor, ItemInstance
from game.state.map.layers import Layers
from game.state.map.local_map import PARTY, Pile

_MOST_BLOOD = 60  # tiles on one level; the oldest stains go first


def take_purse(ctx: GameContext, body: Actor) -> tuple[int, int]:
    """Gives the party a body's credits and reloads, and returns how many of each there were."""
    credits, reloads = body.credits, sum(body.reloads.values())
    ctx.hero.credits += credits
    if ledger := _law_over(ctx, body):
        ledger.to_return += credits
    for kind, count in body.reloads.items():
        keepers = (a for a in ctx.party if not a.gone and any(item.kind == kind for item in a.items))
        inventory_actions.resupply(ctx, next(keepers, ctx.hero), kind, count)
    body.credits, body.reloads = 0, {}
    return credits, reloads


def strip(ctx: GameContext, body: Actor) -> list[list[ItemInstance]]:
    """Takes everything of value off a body. Each inner list is an item and its fittings."""
    taken = []
    for item in [item for item in body.items if item.host is None]:
        kind = ctx.content.item[item.kind]
        if gear.price(kind, item.level) and not kind.implant:
            taken.append(gear.remove_with_fittings(body, item))
    if _law_over(ctx, body):
        return [[replace(item, stolen=True) for item in items] for items in taken]
    return taken


def mark_dropped(ctx: GameContext) -> None:
    """Marks as stolen whatever a town's own people have let fall in a fight."""
    for pile in ctx.map.piles if townsfolk.town_ledger(ctx) else ():
        owner = ctx.world.actors.get(pile.owner or 0)
        if owner and _law_over(ctx, owner):
            pile.item = replace(pile.item, stolen=True)


def _law_over(ctx: GameContext, body: Actor) -> Ledger | None:
    """The ledger of the town whose guards will want back what is taken from this body, if any."""
    return townsfolk.town_ledger(ctx) if body.peaceful and body.schedule else None


def search_beside_hero(ctx: GameContext) -> None:
    """Goes through the beaten whom the hero has come up to, and lays their gear out where they are.

    The peaceful are left alone while they live, since that would be theft.
    """
    for body in ctx.index.near(ctx.hero.tile, 1):
        beaten = body.gone == "dead" or not (body.gone or body.peaceful or sides.standing(ctx, body))
        if not beaten or body.side == PARTY:
            continue
        credits, reloads = take_purse(ctx, body)
        items = [item for each in strip(ctx, body) for item in each]
        tile = body.tile if ctx.grid.walkable(body.tile) else ctx.hero.tile
        ctx.map.piles += [Pile(tile, item if item.host else replace(item, place="pack")) for item in items]
        found = [gear.display_name(ctx, item) for item in items if item.host is None]
        if credits:
            found.append(f"{credits}C")
        if reloads:
            found.append("ammunition")
        if found:
            names.learn(ctx, body)
            ctx.tell(Noted(f"You search {body.name}: {', '.join(found)}."))


def mark_blood(ctx: GameContext, fought: list[Actor]) -> None:
    """Leaves blood on the open level under each living thing that a fight has felled or badly hurt."""
    if level := facts.level_inside(ctx):
        hurt = [
            a.tile for a in fought if a.gone != "fled" and 2 * a.lf <= max_lf(ctx, a) and ctx.has(a, "living")
        ]
        level.blood = list(dict.fromkeys([*level.blood, *hurt]))[-_MOST_BLOOD:]


def aged(layers: Layers, rounds: int) -> Layers:
    """What is left of the layers after that many rounds. Nothing spreads on a map that is closed."""
    left = []
    for layer in layers:
        if (lasting := layer.rounds.astype(np.int64) > rounds).any():
            older = layer.rounds[lasting] - np.uint16(rounds)
            left.append(replace(layer, keys=layer.keys[lasting], rounds=older))
    return tuple(left)
