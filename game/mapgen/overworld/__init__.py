"""Generates the overworld, the campaign's map of cells.

Each stage adds to one `OverworldDraft` (`draft.py`): cities first (`towns.py`), then the lands around them
(`regions.py`), settlements (`towns.py`), roads (`roads.py`) and sites (`sites.py`). The hub is the city at
the centre, and danger rises with the distance from it.
"""

import numpy as np

from game.content.library import Content
from game.mapgen.overworld.draft import SIZE, OverworldDraft
from game.mapgen.overworld.regions import lay_lands
from game.mapgen.overworld.roads import lay_roads
from game.mapgen.overworld.sites import scatter_sites
from game.mapgen.overworld.towns import place_cities, place_settlements
from game.state.campaign.atlas import Atlas

__all__ = ["generate_atlas"]


def generate_atlas(content: Content, seed: int) -> Atlas:
    """The same content and seed give the same world."""
    draft = OverworldDraft(content, seed)
    place_cities(draft)
    lay_lands(draft)
    place_settlements(draft)
    lay_roads(draft)
    scatter_sites(draft)
    return Atlas(
        seed=seed,
        palette=draft.palette,
        lands=draft.lands,
        roads=draft.roads.astype(np.uint8),
        seen=np.zeros(SIZE, np.uint8),
        places={place.id: place for place in draft.places},
    )
