"""Most of a window test's time is set-up that gives the same result each time, so that is done once."""

import gc
from copy import deepcopy
from functools import cache, lru_cache

import pytest

from game.flow import staging
from game.flow.campaign import succession, visits
from game.ui import title_scene
from game.ui.art import sprites
from game.ui.campaign import chart


def _own_sheets_once(read):
    """A mod's sprites are read afresh, since tests rewrite them."""
    own = cache(read)
    return lambda modded: read(modded) if modded else own()


def _painted_once(painting):
    """One picture serves every chart of its size. The painter has tests of its own."""
    painted = {}

    def shared(world, looks):
        if (key := (world.chart.lands.shape, looks)) not in painted:
            painted[key] = painting(world, looks)
        return painted[key]

    return shared


def _generated_once(generate, shared):
    """For maps of the shared content. Each test gets a copy of its own."""
    made = {}

    def copy(content, *recipe):
        if content is not shared:
            return generate(content, *recipe)
        if repr(recipe) not in made:
            made[repr(recipe)] = generate(content, *recipe)
        return deepcopy(made[repr(recipe)])

    return copy


@pytest.fixture(scope="session")
def shortcuts(content):
    generate = staging.generate
    ground = _generated_once(
        lambda kinds, name, *rest: generate(name, content.biome[name], kinds, *rest), content.terrain
    )

    def field(name, biome, terrains, *rest):
        return (
            ground(terrains, name, *rest)
            if biome is content.biome.get(name)
            else generate(name, biome, terrains, *rest)
        )

    return [
        (sprites, "read_sheets", _own_sheets_once(sprites.read_sheets)),
        (succession, "generate_atlas", _generated_once(succession.generate_atlas, content)),
        (visits, "generate_level", _generated_once(visits.generate_level, content)),
        (staging, "generate", field),
        (chart, "_painting", _painted_once(chart._painting)),
        (title_scene, "_art", lru_cache(8)(title_scene._art.__wrapped__)),
    ]


@pytest.fixture(autouse=True)
def set_up_once(shortcuts, monkeypatch):
    # The driver collects before it opens a window, and need look only through what this test has made.
    gc.collect()
    gc.freeze()
    for shortcut in shortcuts:
        monkeypatch.setattr(*shortcut)
