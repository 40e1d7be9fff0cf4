"""Generates the overworld: cities first, then the lands around them, settlements, roads and sites."""

import numpy as np

from game.content.library import Content
from game.mapgen.overworld.draft import SIZE, OverworldDraft
from game.mapgen.overworld.regions import lay_lands
from game.mapgen.overworld.roads import lay_roads
from game.mapgen.overworld.sites import scatter_sites
from game.mapgen.overworld.towns import found_cities, found_settlements
from game.state.campaign.atlas import Atlas

__all__ = ["generate_atlas"]


def generate_atlas(content: Content, seed: int) -> Atlas:
    """The same content and seed give the same world."""
    chart = OverworldDraft(content, seed)
    found_cities(chart)
    lay_lands(chart)
    found_settlements(chart)
    lay_roads(chart)
    scatter_sites(chart)
    return Atlas(
        seed=seed,
        palette=chart.palette,
        lands=chart.lands,
        roads=chart.roads.astype(np.uint8),
        seen=np.zeros(SIZE, np.uint8),
        places={place.id: place for place in chart.places},
    )
