"""Layouts of underground sites: burrows, mines and hives."""

import numpy as np

from game.base.geometry import Tile
from game.base.masks import Mask, grown, shifted
from game.mapgen.rectangles import around, between, cells, middle_of
from game.mapgen.sites.plan import LOT, LevelPlan, links


def burrows(plan: LevelPlan) -> None:
    """Round chambers joined by winding tunnels."""
    materials, rng = plan.materials, plan.rng
    grid = cells(plan.whole.inset(2), plan.width // 11, plan.height // 11)
    junctions = {place: _jittered(plan, middle_of(cell), 3) for place, cell in grid.items()}
    wobble = plan.noise("wobble", 5)
    cost = (1 + (wobble + 1) ** 3 * 12) * plan.area(plan.whole.inset(2))
    hollow = np.zeros(plan.size, bool)
    for a, b in links(plan, list(grid), 45):
        run = plan.trail(junctions[a], junctions[b], cost)
        hollow |= run | shifted(run, 1, 0) | (shifted(run, 0, 1) & (wobble > -0.3))
    for junction in junctions.values():
        hollow |= plan.radius(junction) + wobble * 1.3 < rng.between(20, 40) / 10
    _hollow_out(plan, hollow | _caverns(plan))
    plan.lay(plan.open() & (plan.noise("filth", 8) > 0.55), materials.rough)
    plan.lay(plan.open() & (plan.noise("litter", 7) > 0.45), materials.path)


def galleries(plan: LevelPlan) -> None:
    """A mine: straight tunnels on a grid, and chambers where pillars of rock hold up the roof."""
    materials, rng = plan.materials, plan.rng
    grid = cells(plan.whole.inset(1), plan.width // 13, plan.height // 12)
    tunnels = np.zeros(plan.size, bool)
    for a, b in links(plan, list(grid), 30):
        tunnels |= plan.area(between(middle_of(grid[a]), middle_of(grid[b])))
    hollow = grown(tunnels) | (grown(tunnels, 2) & (plan.noise("overbreak", 5) > 0.4))
    pillars = (plan.x % 4 < 2) & (plan.y % 4 < 2)
    for cell in rng.shuffled(list(grid.values()))[: len(grid) // 3]:
        hollow |= plan.area(cell.inset(1)) & ~pillars
    caverns = _caverns(plan)
    _hollow_out(plan, hollow | caverns)
    plan.lay(plan.open() & (plan.noise("seepage", 9) > 0.55), materials.rough)
    lots = plan.area(*plan.lots)
    plan.lay(tunnels & ~lots, materials.path)
    beside = grown(tunnels) & ~tunnels & ~grown(lots) & grown(~plan.open())
    plan.lay(beside & ((plan.x + plan.y) % 6 == 0), materials.fitting)


def comb(plan: LevelPlan) -> None:
    """A honeycomb of six-sided cells that open into some of their neighbours."""
    materials, rng = plan.materials, plan.rng
    seeds = {
        (column, row): _jittered(plan, (6 + column * 10 + row % 2 * 5, 6 + row * 9), 1)
        for row in range((plan.height - 3) // 9)
        for column in range((plan.width - 2 - row % 2 * 5) // 10)
    }
    reach = np.sort([plan.radius(seed) for seed in seeds.values()], axis=0)
    hollow = (reach[1] - reach[0] > 2.1) & (reach[0] < 5.2)
    for a, b in links(plan, list(seeds), 25):
        span = plan.radius(seeds[a]) + plan.radius(seeds[b])
        hollow |= span < span.min() + 0.2
    _hollow_out(plan, hollow | _caverns(plan, 3))
    roughness = plan.noise("pools", 4)
    for seed in seeds.values():
        if rng.chance(60):
            plan.lay(
                plan.open() & (plan.radius(seed) + roughness < 2.2),
                rng.pick((materials.rough, materials.path)),
            )


def _jittered(plan: LevelPlan, tile: Tile, most: int) -> Tile:
    return tile[0] + plan.rng.between(-most, most), tile[1] + plan.rng.between(-most, most)


def _caverns(plan: LevelPlan, count: int = 4) -> Mask:
    """Adds a lot in `count` of the level's corners, and returns the rounded chambers around those lots."""
    hollow = np.zeros(plan.size, bool)
    roughness = plan.noise("caverns", 5)
    corners = [(x, y) for x in (9, plan.width - 10) for y in (8, plan.height - 9)]
    for corner in plan.rng.shuffled(corners)[:count]:
        lot = around(_jittered(plan, corner, 1), *LOT)
        plan.lots.append(lot)
        hollow |= plan.area(lot) | (plan.radius(middle_of(lot), 1.2) + roughness < 5.9)
    return hollow


def _hollow_out(plan: LevelPlan, hollow: Mask) -> None:
    """Fills the level with wall, and then lays floor on the mask, except at the level's edge."""
    plan.lay(plan.whole, plan.materials.wall)
    plan.lay(hollow & plan.area(plan.whole.inset(1)), plan.materials.floor)
