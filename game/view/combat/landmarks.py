"""Names the landmarks of a battlefield, as places that the player can go to with one command."""

from functools import partial
from typing import NamedTuple

from game.base.geometry import COMPASS, Tile, bearing
from game.rules.combat import sides
from game.rules.context import GameContext
from game.state.characters.actor import Actor
from game.state.map.local_map import PARTY

# A gully has a landmark at each end, and the party's comes first.
_GULLY_ENDS = ("near end", "far end")


class Destination(NamedTuple):
    name: str
    tile: Tile
    metres: int
    summary: str  # how far off it is, and its cover
    text: str  # how it lies to the nearest foe, and its description


def destinations(ctx: GameContext, actor: Actor) -> list[Destination]:
    """The landmarks that the actor is not at, nearest first."""
    foes = [tile for _, tile in sides.known_foes(ctx, PARTY)]
    found, ends = [], iter(_GULLY_ENDS)
    for landmark in ctx.map.ground.landmarks:
        scenery, tile = ctx.content.scenery[landmark.scenery], landmark.tile
        name = scenery.name
        if scenery.place == "gully" and (end := next(ends, "")):
            name += f", {end}"
        if metres := ctx.metres(actor.tile, tile):
            summary, text = f"{metres} m {COMPASS[bearing(actor.tile, tile)]}", scenery.text
            if foes:
                foe = min(foes, key=partial(ctx.metres, tile))
                summary += f" · {_shelter(ctx, foe, tile)}"
                text = f"{ctx.metres(foe, tile)} m from the nearest foe. {text}"
            found.append(Destination(name, tile, metres, summary, text))
    return sorted(found, key=lambda destination: destination.metres)


def _shelter(ctx: GameContext, foe: Tile, tile: Tile) -> str:
    if not ctx.grid.clear(foe, tile):
        return "out of sight"
    cover = ctx.grid.cover(foe, tile)
    return "no cover" if cover == "none" else f"{cover} cover"
