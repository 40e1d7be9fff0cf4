"""Most of a window test's time is set-up that gives the same result each time, so that is done once."""

import gc
from copy import deepcopy
from functools import cache, lru_cache

import pytest

from game.flow.campaign import enter_leave, succession
from game.flow.combat import fight_setup
from game.ui import engine_thread
from game.ui.render import title_scene
from game.ui.render.sprites import library
from game.ui.screens.campaign import chart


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
    return [
        (library, "read_sprite_files", _own_sheets_once(library.read_sprite_files)),
        (succession, "generate_atlas", _generated_once(succession.generate_atlas, content)),
        (enter_leave, "generate_level", _generated_once(enter_leave.generate_level, content)),
        (fight_setup, "lay_out", _generated_once(fight_setup.lay_out, content)),
        (chart, "_painting", _painted_once(chart._painting)),
        (title_scene, "_art", lru_cache(8)(title_scene._art.__wrapped__)),
    ]


@pytest.fixture(autouse=True)
def set_up_once(shortcuts, monkeypatch):
    # The driver collects before it opens a window, and need look only through what this test has made.
    gc.collect()
    gc.freeze()
    # Commands still run on their own thread, but the frames that a test draws must not depend on the clock.
    monkeypatch.setattr(engine_thread, "QUICK_SECONDS", None)
    for shortcut in shortcuts:
        monkeypatch.setattr(*shortcut)
