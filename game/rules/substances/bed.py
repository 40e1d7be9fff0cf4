"""The ground as substances find it: what holds them, what stops them, what it is made of, and the wind."""

from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.base.geometry import Tile, span
from game.base.masks import Mask, regions
from game.base.streams import derive_seed
from game.rules.context import GameContext
from game.rules.map import materials, roofs
from game.rules.map.line_of_sight import EYE, TerrainGrid
from game.rules.substances.tile_sets import NO_KEYS, SIDES
from game.state.map.ground import Ground
from game.state.map.layers import STRIDE, Keys, coordinates, key_of

# A spilled liquid covers ground up to this many decimetres above where it fell.
SPLASH = 5


def wind_side(ctx: GameContext) -> int:
    """The index in `SIDES` that the wind blows towards. It is the same for as long as a map is open."""
    return derive_seed(ctx.map.ground.seed, "wind") % len(SIDES)


def wind_strength(ctx: GameContext) -> int:
    local_map, content = ctx.map, ctx.content
    return 0 if content.biome[local_map.ground.biome].indoors else content.weather[local_map.weather].wind


def _with_changes(ground: Ground, changed: Mapping[Tile, str]) -> Ground:
    palette, terrain = list(dict.fromkeys((*ground.palette, *changed.values()))), ground.terrain.copy()
    for tile, name in changed.items():
        terrain[tile] = palette.index(name)
    return replace(ground, palette=palette, terrain=terrain)


class Bed:
    """Answers for many tiles at once. Whatever stands at eye height, such as a door, is a barrier."""

    def __init__(
        self, ctx: GameContext, grid: TerrainGrid, changed: Mapping[Tile, str] | None = None
    ) -> None:
        """`changed` gives some tiles another terrain than the grid's."""
        content, ground = ctx.content, _with_changes(grid.ground, changed) if changed else grid.ground
        self.ground, self._tile_metres = ground, ctx.rules.scale.tile
        self.wind, self.wind_side = wind_strength(ctx), wind_side(ctx)
        self._indoors = content.biome[ground.biome].indoors
        self._rooms = roofs.rooms(ctx, grid)
        kinds = [content.terrain[name] for name in ground.palette]
        self._tags = [materials.material_of(content, kind).tags for kind in kinds]
        # Each table has one more entry than the palette, for what lies off the map.
        self._open = np.array([*(kind.height * 10 < EYE for kind in kinds), False])
        self._walkable = np.array([*(kind.move_cost > 0 for kind in kinds), False])

    def codes(self, keys: Keys) -> NDArray[np.intp]:
        """The index in the palette of each tile's terrain, or the palette's length if it is off the map."""
        (xs, ys), (width, height) = coordinates(keys), self.ground.size
        inside = (xs >= 0) & (xs < width) & (ys < height)
        # Reading a flattened array by one index is several times quicker than reading it by two.
        codes = self.ground.terrain.take(xs * height + ys, mode="clip").astype(np.intp)
        codes[~inside] = len(self._tags)
        return codes

    def tagged(self, tag: str) -> Mask | None:
        """For each code, whether its material has the tag. None if no terrain on this map has it."""
        found = [tag in tags for tags in self._tags]
        return np.array([*found, False]) if any(found) else None

    def holds(self, keys: Keys, form: str) -> Mask:
        """Which of the tiles a substance of that form can come onto. A liquid keeps off obstacles."""
        return self._holders(form)[self.codes(keys)]

    def _holders(self, form: str) -> Mask:
        return self._open & self._walkable if form == "liquid" else self._open

    def roofed(self, keys: Keys) -> Mask:
        if self._indoors or self._rooms is None:
            return np.full(len(keys), self._indoors)
        return self._rooms[coordinates(keys)]

    def heights(self, keys: Keys) -> NDArray[np.int16]:
        return self.ground.elevation[coordinates(keys)]

    def off_the_wall(self, tile: Tile, towards: Tile) -> Tile | None:
        """Where something that falls on a tile comes to rest. From a wall it drops on the near side."""
        code = self.ground.terrain.item(tile)
        if self._open[code] or self._walkable[code]:
            return tile
        beside = [(tile[0] + dx, tile[1] + dy) for dx, dy in SIDES]
        near_side = [
            each
            for each in beside
            if self.ground.holds(each)
            and self._open[self.ground.terrain.item(each)]
            and (towards == tile or span(each, towards) < span(tile, towards))
        ]
        return min(near_side, key=lambda each: span(each, towards), default=None)

    def reached(self, centre: Tile, metres: int, form: str) -> Keys:
        """The tiles within some metres of the centre that a spill reaches without crossing a barrier."""
        (x, y), radius = centre, metres // self._tile_metres
        left, top = max(0, x - radius), max(0, y - radius)
        window = np.s_[left : x + radius + 1, top : y + radius + 1]
        codes, middle = self.ground.terrain[window], (x - left, y - top)
        across, down = np.ogrid[left - x : left - x + codes.shape[0], top - y : top - y + codes.shape[1]]
        free = self._holders(form)[codes] & ((across**2 + down**2) * self._tile_metres**2 <= metres**2)
        if form == "liquid":
            free &= self.ground.elevation[window] <= self.ground.elevation.item(centre) + SPLASH
        # It runs off whatever it fell on, and lies there too if someone could stand there, as in a doorway.
        lies_there = free[middle] or self._walkable[codes[middle]]
        free[middle] = True
        parts = regions(free)
        joined = parts == parts[middle]
        joined[middle] = lies_there
        xs, ys = np.nonzero(joined)
        return (xs * STRIDE + ys + key_of((left, top))).astype(np.int32) if len(xs) else NO_KEYS
