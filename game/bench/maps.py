"""Times the generation of the overworld, and of the largest battlefield in each open biome."""

from collections.abc import Sequence
from functools import partial
from statistics import median

from game.bench import Figures
from game.bench.timing import milliseconds
from game.content.loading import load_content
from game.flow.new_game import MAX_RANGE
from game.mapgen.overworld import generate_atlas
from game.mapgen.terrain.battlefield import lay_out

SEEDS = range(5)


def measure(mods: Sequence[str]) -> Figures:
    content = load_content(mods)
    tiles = MAX_RANGE / content.ruleset.scale.tile

    fields = [
        median(milliseconds(partial(lay_out, content, name, tiles, seed)) for seed in SEEDS)
        for name, biome in content.biome.items()
        if not (biome.enclosed or biome.indoors)
    ]
    return {
        "field_ms": median(fields),
        "field_slowest_biome_ms": max(fields),
        "overworld_ms": median(milliseconds(partial(generate_atlas, content, seed)) for seed in SEEDS),
    }
