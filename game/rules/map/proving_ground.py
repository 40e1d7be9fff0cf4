"""Two fighters on flat ground, set up as a real fight so that the real rules give their odds."""

import numpy as np

from game.base.errors import GameError, Refusal
from game.base.geometry import Tile, bearing
from game.content.library import Content
from game.rules.context import GameContext
from game.rules.map.line_of_sight import EYE, Cover
from game.rules.perception import senses
from game.state.characters.actor import Actor
from game.state.combat.fight import Fight
from game.state.map.ground import Ground
from game.state.map.local_map import LocalMap, Side

MARGIN = 48  # tiles around the two, for a grenade to scatter into
START = (MARGIN, MARGIN)


def face_off(
    ctx: GameContext,
    first: Actor,
    second: Actor,
    metres: int,
    cover: Cover = "none",
    light: str | None = None,
    weather: str | None = None,
) -> None:
    """Starts a fight with the two that far apart, aware of each other, and the second behind the cover."""
    content, there = ctx.content, _tile_at(ctx, metres)
    size = (there[0] + MARGIN, there[1] + MARGIN)
    biome = min(content.biome, key=lambda name: content.biome[name].indoors)
    palette = [_terrain(content, "none"), _terrain(content, cover)]
    ground = Ground(biome, 0, palette, np.zeros(size, np.uint8), np.zeros(size, np.int16))
    ground.terrain[there[0] - 1, there[1]] = 1
    ctx.world.map = LocalMap(
        ground,
        content.find(light or content.brightest_light, "light")[1],
        content.find(weather or content.usual_weather, "weather")[1],
        [Side(alert=True), Side(alert=True)],
        Fight([1]),
    )
    first.tile, first.facing = START, bearing(START, there)
    second.tile, second.facing = there, bearing(there, START)
    if ctx.grid.cover(START, there) != cover:
        raise Refusal(f"At {ctx.metres(START, there)} m there is no room for cover between the two.")
    senses.record_sighting(ctx, first.side, second, "sight", notice=True)
    senses.record_sighting(ctx, second.side, first, "sight", notice=True)


def _tile_at(ctx: GameContext, metres: int) -> Tile:
    """Due east, or a little south of it for a range that is not a whole number of tiles."""
    x = START[0] + max(1, metres // ctx.rules.scale.tile)
    tiles = [(x, START[1] + y) for y in range(x - START[0] + 1)]
    return min(tiles, key=lambda tile: abs(ctx.metres(START, tile) - metres))


def _terrain(content: Content, cover: Cover) -> str:
    """Finds a terrain that gives this cover and has no other effect, such as blocking sight or glowing."""
    for name, kind in content.terrain.items():
        inert = not (kind.glow or kind.modifiers or kind.grants or kind.marks or kind.triggers)
        shaped = kind.move_cost == 1 and not kind.height if cover == "none" else 0 < kind.height * 10 < EYE
        if kind.cover == cover and inert and shaped:
            return name
    wanted = "open ground" if cover == "none" else f"low {cover} cover"
    raise GameError(f"No terrain in this content is plain {wanted}.")
