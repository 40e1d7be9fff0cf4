"""Generates the ground of an encounter from a biome's description."""

from collections.abc import Mapping

import numpy as np

from game.base.errors import GameError
from game.content.schema.combat.ground import Biome, Terrain
from game.mapgen.terrain.buildings import build, lay_streets, lone_plots
from game.mapgen.terrain.draft import MapDraft
from game.mapgen.terrain.landforms import raise_land
from game.mapgen.terrain.passages import make_walkable
from game.mapgen.terrain.surface import lay_patches, lay_slopes, scatter_objects
from game.state.map.ground import Ground

_SMALLEST_SIDE = 8


def generate(
    biome_id: str, biome: Biome, terrains: Mapping[str, Terrain], size: tuple[int, int], seed: int
) -> Ground:
    """A map whose walkable tiles all join edge to edge. The same arguments give the same map."""
    if min(size) < _SMALLEST_SIDE:
        raise GameError(f"A map needs at least {_SMALLEST_SIDE} tiles a side, not {size[0]} by {size[1]}.")
    draft = MapDraft(terrains, biome.floor, size, f"{biome_id} {seed}")
    breach = draft.code(biome.breach or biome.floor)
    for terrain_id in draft.palette:
        if draft.is_blocking(terrain_id):
            raise GameError(f"Biome '{biome_id}' needs a walkable floor and breach; '{terrain_id}' is not.")

    raise_land(draft, biome.relief)
    lay_patches(draft, biome.patches)
    plots = lay_streets(draft, biome.streets) if biome.streets else []
    if biome.buildings and not biome.streets:
        plots = lone_plots(draft, biome.buildings)
    lay_slopes(draft, biome.slopes)
    if biome.buildings:
        build(draft, biome.buildings, plots)
    scatter_objects(draft, biome.scatter, biome.floor)
    if draft.blocked().mean() > 0.9:
        raise GameError(f"Biome '{biome_id}' leaves almost nowhere to stand.")
    make_walkable(draft, breach)

    elevation = np.rint((draft.metres - draft.metres.min()) * 10).astype(np.int16)
    return Ground(biome_id, seed, draft.palette, draft.terrain, elevation)
