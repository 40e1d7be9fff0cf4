"""Foes as the party remembers them.

Whatever the player is told about a foe that is out of sight must come from the last sighting, and a foe that
has only been heard or sensed must not give away what it is.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from game.rules.combat import sides
from game.rules.context import GameContext
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY, Sighting

# Two tiles off the west edge, and so next to no tile of the map.
_AWAY = (-2, 0)


def identifies(sighting: Sighting) -> bool:
    """Whether the sighting tells what the foe is."""
    return sighting.noticed or sighting.sense == "sight"


def identified_foes(ctx: GameContext, side: int = PARTY) -> list[Actor]:
    """Returns the foes that a side has identified, whether or not they are in sight."""
    sightings = ctx.map.sides[side].sightings
    return [foe for foe, _ in sides.known_foes(ctx, side) if identifies(sightings[foe.id])]


def is_unidentified(ctx: GameContext, actor: Actor, other: Actor) -> bool:
    """Whether the player, acting for this actor, knows only that something is there."""
    sighting = sides.sighting_of(ctx, actor, other) if ctx.world.map and actor.commanded else None
    return sighting is not None and not identifies(sighting)


@contextmanager
def where_last_known(ctx: GameContext) -> Iterator[None]:
    """Within the block, unseen foes stand where the party last knew them to be, or off the map."""
    sightings = ctx.map.sides[PARTY].sightings
    true_tiles = {actor: actor.tile for actor in ctx.world.actors.values() if not ctx.shown(actor)}
    for actor in true_tiles:
        actor.tile = sightings[actor.id].tile if actor.id in sightings else _AWAY
    try:
        yield
    finally:
        for actor, tile in true_tiles.items():
            actor.tile = tile
