"""Who carries the key to a level's locks."""

from game.base.geometry import span
from game.rules.context import GameContext
from game.rules.items import gear
from game.state.characters.actor import Actor, ItemInstance
from game.state.map.level import Level


def hand_out(ctx: GameContext, level: Level, people: list[Actor]) -> None:
    """Gives one of each key that the level has a lock for to the dweller with hands who is nearest to one."""
    holders = [each for each in people if not each.peaceful and not ctx.has(each, "handless")]
    locks = [
        (f.tile, key) for f in level.fixtures if not f.spent and (key := ctx.content.feature[f.kind].key)
    ]
    for key in dict.fromkeys(key for _, key in locks) if holders else ():
        tiles = [tile for tile, fits in locks if fits == key]
        holder = min(holders, key=lambda each: min(span(each.tile, tile) for tile in tiles))
        gear.add(ctx, holder, ItemInstance(ctx.world.new_id(), key))
