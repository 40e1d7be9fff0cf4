"""Layouts that were dug, gnawed or grown."""

import numpy as np

from game.base.geometry import Tile
from game.mapgen.noise import Mask, grown, moved
from game.mapgen.rectangles import around, between, cells, middle_of
from game.mapgen.sites.plan import LOT, LevelPlan, links


def burrows(plan: LevelPlan) -> None:
    """Hollows on a tangle of winding runs."""
    made, luck = plan.made, plan.luck
    grid = cells(plan.whole.inset(2), plan.width // 11, plan.height // 11)
    knots = {place: _jogged(plan, middle_of(cell), 3) for place, cell in grid.items()}
    wobble = plan.noise("wobble", 5)
    cost = (1 + (wobble + 1) ** 3 * 12) * plan.area(plan.whole.inset(2))
    hollow = np.zeros(plan.size, bool)
    for a, b in links(plan, list(grid), 45):
        run = plan.trail(knots[a], knots[b], cost)
        hollow |= run | moved(run, 1, 0) | (moved(run, 0, 1) & (wobble > -0.3))
    for knot in knots.values():
        hollow |= plan.radius(knot) + wobble * 1.3 < luck.between(20, 40) / 10
    _hollow_out(plan, hollow | _caverns(plan))
    plan.lay(plan.open() & (plan.noise("filth", 8) > 0.55), made.rough)
    plan.lay(plan.open() & (plan.noise("litter", 7) > 0.45), made.path)


def galleries(plan: LevelPlan) -> None:
    """Boarded drifts on the square, and workings where pillars of rock were left to hold the roof."""
    made, luck = plan.made, plan.luck
    grid = cells(plan.whole.inset(1), plan.width // 13, plan.height // 12)
    drifts = np.zeros(plan.size, bool)
    for a, b in links(plan, list(grid), 30):
        drifts |= plan.area(between(middle_of(grid[a]), middle_of(grid[b])))
    hollow = grown(drifts) | (grown(drifts, 2) & (plan.noise("overbreak", 5) > 0.4))
    pillars = (plan.x % 4 < 2) & (plan.y % 4 < 2)
    for cell in luck.shuffled(list(grid.values()))[: len(grid) // 3]:
        hollow |= plan.area(cell.inset(1)) & ~pillars
    caverns = _caverns(plan)
    _hollow_out(plan, hollow | caverns)
    plan.lay(plan.open() & (plan.noise("seepage", 9) > 0.55), made.rough)
    lots = plan.area(*plan.lots)
    plan.lay(drifts & ~lots, made.path)
    beside = grown(drifts) & ~drifts & ~grown(lots) & grown(~plan.open())
    plan.lay(beside & ((plan.x + plan.y) % 6 == 0), made.fitting)


def comb(plan: LevelPlan) -> None:
    """Six-sided cells that open into some of their neighbours."""
    made, luck = plan.made, plan.luck
    seeds = {
        (column, row): _jogged(plan, (6 + column * 10 + row % 2 * 5, 6 + row * 9), 1)
        for row in range((plan.height - 3) // 9)
        for column in range((plan.width - 2 - row % 2 * 5) // 10)
    }
    reach = np.sort([plan.radius(seed) for seed in seeds.values()], axis=0)
    hollow = (reach[1] - reach[0] > 2.1) & (reach[0] < 5.2)
    for a, b in links(plan, list(seeds), 25):
        span = plan.radius(seeds[a]) + plan.radius(seeds[b])
        hollow |= span < span.min() + 0.2
    _hollow_out(plan, hollow | _caverns(plan, 3))
    rag = plan.noise("pools", 4)
    for seed in seeds.values():
        if luck.chance(60):
            plan.lay(plan.open() & (plan.radius(seed) + rag < 2.2), luck.pick((made.rough, made.path)))


def _jogged(plan: LevelPlan, tile: Tile, most: int) -> Tile:
    return tile[0] + plan.luck.between(-most, most), tile[1] + plan.luck.between(-most, most)


def _caverns(plan: LevelPlan, count: int = 4) -> Mask:
    """A rounded chamber about a lot, in each of that many corners."""
    hollow = np.zeros(plan.size, bool)
    rag = plan.noise("caverns", 5)
    corners = [(x, y) for x in (9, plan.width - 10) for y in (8, plan.height - 9)]
    for corner in plan.luck.shuffled(corners)[:count]:
        lot = around(_jogged(plan, corner, 1), *LOT)
        plan.lots.append(lot)
        hollow |= plan.area(lot) | (plan.radius(middle_of(lot), 1.2) + rag < 5.9)
    return hollow


def _hollow_out(plan: LevelPlan, hollow: Mask) -> None:
    plan.lay(plan.whole, plan.made.wall)
    plan.lay(hollow & plan.area(plan.whole.inset(1)), plan.made.floor)
