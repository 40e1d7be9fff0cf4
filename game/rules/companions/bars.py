"""Seats the companions who are for hire in a town's bar, as its map opens."""

from game.base.geometry import bearing, span
from game.rules.campaign.story import persons
from game.rules.companions import hiring
from game.rules.context import GameContext
from game.rules.map.pathfinding import free_tile
from game.rules.towns import townsfolk
from game.state.characters.vigil import Vigil
from game.state.map.level import Level


def seat_hires(ctx: GameContext, level: Level) -> None:
    features = ctx.content.feature
    bars = [f for f in level.fixtures if (shop := features[f.kind].counter) and "hires" in shop.offers]
    if not bars:
        return
    hires = [hiring.meet(ctx, name) for name in hiring.dealt(ctx)]
    keeper = townsfolk.keeper_of(ctx, bars[0].kind)
    if keeper is None or bars[0] not in townsfolk.counters(level):
        return  # a stall has no room to sit in
    room = townsfolk.room_of(level, bars[0])
    counter = bars[0].tile
    # A small bar has too few stools, so the rest stand in the corners that are farthest from the counter.
    standing = sorted(room.tiles, key=lambda tile: -span(tile, counter))
    places = [(seat.tile, seat.faces) for seat in room.spots_for("seat")]
    places += [(tile, counter) for tile in standing if ctx.grid.walkable(tile)]
    for actor in hires:
        free = (place for place in places if not ctx.index.at(place[0]))
        tile, faces = next(free, None) or (free_tile(ctx, counter), counter)
        actor.faction, actor.peaceful, actor.vigil = keeper.faction, True, Vigil()
        actor.facing = bearing(tile, faces)
        persons.bring_on(ctx, actor, tile, keeper.side)
