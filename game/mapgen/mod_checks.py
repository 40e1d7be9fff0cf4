"""Generates the maps that mods have changed, so that one which cannot be generated is reported before play.

The generators are imported late, because they bring in numpy and tcod, and most mods change no map.
"""

from collections.abc import Callable, Iterator
from functools import partial

from game.base.errors import GameError
from game.content.library import Content
from game.content.loading import LoadResult
from game.content.problems import Problem

# A layout that is only just too small fails on some seeds and not on others.
SEEDS = 4
_OVERWORLD_KINDS = ("land", "town", "site")

# Generates one map from a seed, or raises GameError.
Trial = Callable[[int], object]


def _field(content: Content, name: str, seed: int) -> None:
    from game.mapgen.terrain.battlefield import lay_out

    biome, scale = content.biome[name], content.ruleset.scale
    tiles = max(1, min((scale.enclosed_range if biome.enclosed else scale.open_range).spread()) / scale.tile)
    lay_out(content, name, tiles, seed)


def _site(content: Content, name: str, services: list[str], seed: int) -> None:
    from game.mapgen.sites import generate_level

    for depth in range(content.site[name].levels):
        generate_level(content, name, depth, seed, 1, services)


def _world(content: Content, seed: int) -> None:
    from game.mapgen.overworld import generate_atlas

    generate_atlas(content, seed)


def _trials(content: Content, kind: str, name: str) -> Iterator[Trial]:
    if kind == "biome":
        yield partial(_field, content, name)
    elif kind == "town":
        yield partial(_site, content, content.town[name].district, content.town[name].services)
    elif kind == "site":
        service_lists = [town.services for town in content.town.values() if town.district == name]
        yield from (partial(_site, content, name, services) for services in service_lists or [[]])


def _failure(trial: Trial) -> str:
    """The message of the first error over several seeds, or "" if they all succeed."""
    try:
        for seed in range(SEEDS):
            trial(seed)
    except GameError as error:
        return str(error)
    return ""


def problems(loading: LoadResult) -> Iterator[Problem]:
    """Checks mods that have loaded without errors. The base game's own maps are left to its tests."""
    content, drafts = loading.content, loading.merge.drafts
    assert content is not None
    changed = [key for key in loading.entries if drafts[key].layers[-1].mod is not loading.mods[0]]
    for key in changed:
        if failure := next(filter(None, map(_failure, _trials(content, key[0], key[-1]))), ""):
            yield content.problem(key, [], f"its map cannot be made. {failure}")
    overworld_keys = [key for key in changed if key[0] in _OVERWORLD_KINDS]
    if overworld_keys and (failure := _failure(partial(_world, content))):
        yield content.problem(overworld_keys[-1], [], f"the world cannot be made. {failure}")
