"""Searching the field after a fight.

While a fight's summary is shown, the party can take any of the spoils, however far off they fell, and put
them to use. That costs no time.
"""

from game.base.errors import Refusal
from game.protocol import commands as do
from game.rules.context import GameContext
from game.rules.items import inventory_actions, market
from game.state.map.local_map import Pile

COMMANDS = (do.Take, do.Equip)


def lying(ctx: GameContext) -> list[Pile]:
    """The spoils and their fittings, each on its tile. A reward, which fell nowhere, is by the hero."""
    journey = ctx.world.journey
    if journey is None or not inventory_actions.searching(ctx):
        return []
    tiles = ctx.fight.spoil_tiles
    return [Pile(tiles.get(item.id, ctx.hero.tile), item) for item in journey.spoils]


def check(ctx: GameContext, command: do.Take | do.Equip) -> None:
    """Raises Refusal unless the command can be given during the search."""
    actor = market.member(ctx, command.by)
    if not actor.conscious:
        raise Refusal(f"{actor.name} is down.")
    if isinstance(command, do.Take):
        inventory_actions.check_take(ctx, actor, command.item)
    elif command.host is not None:
        raise Refusal("Fitting one thing to another must wait until you have moved on.")
    else:
        inventory_actions.check_equip(ctx, actor, command)
