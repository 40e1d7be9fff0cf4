"""Places stalls, lamps, cover and usable objects, without ever blocking a route."""

from collections.abc import Sequence

import numpy as np

from game.base.errors import GameError
from game.base.geometry import Tile
from game.base.masks import Mask, grown, shifted
from game.mapgen.sites.plan import LevelPlan

_RING = (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)
_STALLS_APART = 3
_THINGS_APART = 3


def place_services(plan: LevelPlan, services: Sequence[str]) -> None:
    """Places each service near the middle of town, if possible just south of a wall, facing open ground."""
    clear = plan.safe() & ~plan.has(plan.materials.rough, plan.materials.door) & ~plan.reserved
    roomy, wall = ~grown(~clear) & plan.area(plan.whole.inset(2)), plan.has(plan.materials.wall)
    fronts = shifted(roomy, 0, -1) & shifted(wall, 0, 1) & clear
    wide = fronts & shifted(wall, 1, 1) & shifted(wall, -1, 1)
    score = plan.draft.noise.white("stalls") * 12 - plan.radius((plan.width // 2, plan.height // 2))
    free = np.ones(plan.size, bool)
    housed = sum(plan.content.feature[fixture.kind].role == "service" for fixture in plan.fixtures)
    for service in plan.rng.shuffled(services):
        among = next((mask & free for mask in (wide, fronts, roomy) if (mask & free).any()), None)
        if among is None:
            raise GameError(f"The site '{plan.site.name}' has no room for {housed + len(services)} services.")
        x, y = plan.best(score, among)
        if plan.materials.front and wall[x, y - 1]:
            plan.lay((x, y - 1), plan.materials.front)
        plan.put(service, (x, y))
        plan.reserved[plan.square((x, y + 1), 1).tiles] = True
        free[plan.square((x, y), _STALLS_APART).tiles] = False


def place_lamps(plan: LevelPlan) -> None:
    """Spaces lamps over the level, starting at the entrances so that nobody arrives in the dark."""
    clear, free = plan.open(), free_tiles(plan) & ~plan.has(plan.materials.rough)
    walled = grown(~clear)
    near_entrances = plan.area(*(plan.square(entrance, 3) for entrance in plan.entrances))
    free &= near_entrances | grown(walled | plan.has(plan.materials.path, plan.materials.floor))
    score = plan.draft.noise.white("lamps") + walled + near_entrances * 2
    while free.any():
        tile = plan.best(score, free)
        free[tile] = False
        if can_walk_round(clear, tile):
            plan.lay(tile, plan.materials.lamp)
            clear[tile] = False
            free &= plan.radius(tile) >= plan.site.lamps_apart


def place_clutter(plan: LevelPlan) -> None:
    """Scatters the site's clutter in short rows."""
    clear, free = plan.open(), free_tiles(plan)
    for clutter in plan.site.clutter:
        among = free & (plan.has(*clutter.on) if clutter.on else ~plan.has(plan.materials.rough))
        for _ in range(clutter.count):
            if (start := plan.random_tile(among)) is None:
                break
            dx, dy = plan.rng.pick(((1, 0), (1, 0), (0, 1)))
            for step in range(plan.rng.between((clutter.run + 2) // 2, clutter.run)):
                tile = start[0] + dx * step, start[1] + dy * step
                if not (among[tile] and can_walk_round(clear, tile)):
                    break
                plan.lay(tile, clutter.terrain)
                clear[tile], free[tile] = not plan.draft.is_blocking(clutter.terrain), False
            among[plan.square(start, 2).tiles] = False
            among &= free


def place_things(plan: LevelPlan) -> None:
    """Places the site's usable objects, beside walls or other obstacles where possible."""
    materials = plan.materials
    free = (
        plan.safe()
        & free_tiles(plan)
        & plan.has(materials.ground, materials.floor, materials.path)
        & ~plan.chokepoints()
    )
    by_obstacle = grown(~plan.open())
    if plan.site.dwellers:
        by_obstacle &= plan.has(materials.floor)
    for feature_id, most in plan.site.things.items():
        for _ in range(plan.rng.between((most + 1) // 2, most)):
            if tile := plan.random_tile(free & by_obstacle) or plan.random_tile(free):
                plan.put(feature_id, tile)
                free[plan.square(tile, _THINGS_APART).tiles] = False


def free_tiles(plan: LevelPlan) -> Mask:
    """The open tiles that are not reserved, next to a door or on the level's edge."""
    doors = plan.has(plan.materials.door) & plan.chokepoints()
    return plan.open() & ~plan.reserved & ~grown(doors) & plan.area(plan.whole.inset(1))


def can_walk_round(clear: Mask, tile: Tile) -> bool:
    """Whether blocking the tile is harmless: its open neighbours form one unbroken arc of three or more."""
    ring = [bool(clear[tile[0] + dx, tile[1] + dy]) for dx, dy in _RING]
    return sum(ring) >= 3 and sum(ring[n] != ring[n - 1] for n in range(len(ring))) <= 2
