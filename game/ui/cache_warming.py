"""Loads code and art in idle moments, so that the first fight or town does not keep the player waiting."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages

from game.ui.context import AppContext

_PACKAGES = (
    "render.ground",
    "render.vista",
    "render.atlas",
    "render.effects",
    "widgets",
    "screens.character",
    "screens.camp",
    "screens.campaign",
    "screens.fight",
)


def warm_caches(app: AppContext) -> Iterator[object]:
    """Does one short piece of the loading each time the iterator is advanced."""
    yield import_module("game.ui.routing")
    for package in _PACKAGES:
        name = f"game.ui.{package}"
        for module in walk_packages(import_module(name).__path__, f"{name}."):
            yield import_module(module.name)
    from game.ui.render.atlas.looks import load_atlas_looks
    from game.ui.render.ground.looks import load_looks
    from game.ui.render.vista.looks import load_vistas

    for load in (load_looks, load_vistas, load_atlas_looks):
        yield load(app.assets)
    yield app.sprites.icon("")
