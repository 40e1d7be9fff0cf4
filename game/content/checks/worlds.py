"""Checks what world and map generation need from the content, without generating anything."""

from collections.abc import Iterator

from game.content.library import Content
from game.content.problems import Problem
from game.content.reading.files import KeyPath

_WALKED = ("ground", "floor", "path", "rough", "door")


def _floors(content: Content) -> Iterator[tuple[tuple[str, str], KeyPath, str | None]]:
    """Yields (entry, path, terrain id) for each field that must name a walkable terrain."""
    for name, biome in content.biome.items():
        yield from ((("biome", name), [part], getattr(biome, part)) for part in ("floor", "breach"))
    for name, site in content.site.items():
        yield from ((("site", name), ["materials", part], getattr(site.materials, part)) for part in _WALKED)


def problems(content: Content) -> Iterator[Problem]:
    for key, path, name in _floors(content):
        if name in content.terrain and not content.terrain[name].move_cost:
            yield content.problem(key, path, f"must be walkable, but '{name}' has move_cost = 0")
    for name, site in content.site.items():
        if (wall := content.terrain.get(site.materials.wall)) and wall.move_cost:
            yield content.problem(
                ("site", name), ["materials", "wall"], "must be a terrain with move_cost = 0"
            )
    hubs = [name for name, town in content.town.items() if town.hub and town.city and town.count]
    if len(hubs) > 1:
        yield content.problem(("town", hubs[-1]), ["hub"], f"a world has one hub, and '{hubs[0]}' is it")


def missing_essentials(content: Content) -> list[str]:
    """Lists whatever a game needs in order to start and this content does not have."""
    needs = {
        "[light]": content.light,
        "[weather] with a weight above 0": any(sky.weight for sky in content.weather.values()),
        "[encounter]": content.encounter,
        "[end_rule]": content.end_rule,
        "[template]": content.template,
        "[land]": content.land,
        "[town] with city = true and hub = true": any(
            t.hub and t.city and t.count for t in content.town.values()
        ),
    }
    return [need for need, met in needs.items() if not met]
