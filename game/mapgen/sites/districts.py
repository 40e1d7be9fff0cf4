"""Layouts of the streets of towns. A solid block of wall stands for a roofed building.

Each layout leaves `plan.inmost` for the town's landmark, with nothing to walk to just north of it, since the
landmark is drawn over that ground.
"""

import numpy as np

from game.base.masks import Mask, grown
from game.mapgen.rectangles import Plot, around, between, cells, middle_of
from game.mapgen.sites.plan import LevelPlan

_SHED_INDENTS = (0, 0, 3, 3)  # tiles by which each column of sheds stands east, to clear the parade road


def plaza(plan: LevelPlan) -> None:
    """Towers on a grid of streets, round a square with a pool."""
    materials, rng = plan.materials, plan.rng
    plan.lay(plan.whole, materials.path)
    for place, cell in cells(plan.whole.inset(-2), 3, 3).items():
        plan.lay(cell.inset(1), materials.ground)
        if place != (1, 1):
            block = cell.inset(2)
            for tower in block.halves(7, 0):
                plan.lay(tower._replace(height=tower.height - rng.between(0, 1)), materials.wall)
    x, y = middle_of(plan.whole)
    plan.lay(plan.radius((x, y), 1.3) < 5.3, materials.floor)
    _pool(plan, plan.radius((x, y - 1), 1.3) < 3.3)
    plan.lay((x, y), materials.fitting)
    plan.inmost = around((x, y + 1), 5, 3)


def ranks(plan: LevelPlan) -> None:
    """Identical sheds drawn up on both sides of a parade road, which ends in a furnace."""
    materials, rng = plan.materials, plan.rng
    axis = plan.width // 2
    for (column, row), cell in cells(plan.whole, 4, 3).items():
        shed = Plot(cell.x + _SHED_INDENTS[column], cell.y, cell.width - 3, cell.height - 5)
        plan.lay(Plot(cell.x, cell.y + cell.height - 3, cell.width, 2), materials.floor)
        if row == 1 and column % 2 and not plan.site.populace and rng.chance(60):
            plan.lay(shed.inset(1), materials.rough)
            plan.lay(plan.area(shed) & ~plan.area(shed.inset(1)) & ((plan.x + plan.y) % 3 > 0), materials.low)
        else:
            plan.lay(shed, materials.wall)
    plan.lay(Plot(axis - 3, 0, 6, plan.height), materials.path)
    plan.lay(((plan.x == axis - 3) | (plan.x == axis + 2)) & (plan.y % 5 == 2), materials.fitting)
    if materials.gulf:
        # A runnel of melt runs down the road, and is bridged at the cross streets.
        furnace = plan.height // 2 - 2
        plan.lay(Plot(axis - 1, 0, 3, furnace - 7), materials.gulf)
        plan.lay(Plot(axis - 1, furnace - 5, 3, 5), materials.gulf)
        plan.lay(Plot(axis, furnace + 9, 1, plan.height), materials.gulf)
        plan.inmost = Plot(axis - 2, furnace, 5, 3)


def pods(plan: LevelPlan) -> None:
    """Organic domes among pools and winding paths."""
    materials, rng = plan.materials, plan.rng
    plan.lay(plan.noise("lawns", 11) > 0.15, materials.floor)
    plan.lay(np.abs(plan.noise("paths", 22)) < 0.16, materials.path)
    for place, cell in cells(plan.whole, 5, 3).items():
        x, y = middle_of(cell)
        if place == (2, 1):
            _pool(plan, plan.radius((x, y - 1)) + plan.noise("shore", 5) < 3.6)
            plan.inmost = around((x, y + 2), 5, 3)
        else:
            y -= rng.between(0, 1)
            plan.lay((plan.radius((x, y - 1)) < 4.3) & (plan.y <= y + 3), materials.wall)
            plan.lay(Plot(x - 3, y - 1, 7, 5), materials.wall)


def canal(plan: LevelPlan) -> None:
    """Halls along a bridged canal, with a garden in the middle of its north bank."""
    materials, rng = plan.materials, plan.rng
    axis, halls = plan.height // 2, 5
    from_axis = np.abs(plan.y - axis)
    plan.lay(from_axis <= 4, materials.path)
    plan.lay(from_axis <= 1, materials.gulf or materials.rough)
    plan.lay((from_axis == 2) & (plan.x % 5 == 3), materials.fitting)
    for (column, row), cell in cells(plan.whole, halls, 2).items():
        if column:
            plan.lay(Plot(cell.x - 1, 0, 2, plan.height), materials.path)
            plan.lay(Plot(cell.x - 1, axis - 2, 2, 5), materials.door)
        left, width = cell.x + 1, cell.width - 2
        if row:
            plan.lay(Plot(left, axis + 4, width, rng.between(7, 8)), materials.wall)
            plan.lay(Plot(left, plan.height - 2, width, 2), materials.floor)
        elif column == halls // 2:
            garden = Plot(left, 2, width, axis - 6)
            plan.inmost = Plot(left + width // 2 - 2, axis - 6, 5, 3)
            plan.lay(garden, materials.floor)
        else:
            plan.lay(Plot(left, 1, width, 5), materials.wall)
            plan.lay(Plot(left, 6, width, 2), materials.floor)
            plan.lay(Plot(left, 8, width, axis - 11), materials.wall)


def decks(plan: LevelPlan) -> None:
    """Eight-sided platforms in the open air, joined by gangways."""
    materials = plan.materials
    plan.lay(plan.whole, materials.gulf or materials.rough)
    grid = {place: middle_of(cell) for place, cell in cells(plan.whole, 4, 3).items()}
    grid = {place: (x, y + plan.rng.between(-1, 0)) for place, (x, y) in grid.items()}
    for (column, row), (x, y) in grid.items():
        if column:
            plan.lay(between((x, y + 2), (grid[column - 1, row][0], y + 3)), materials.path)
        if row:
            plan.lay(between((x + 4, y), (x + 5, grid[column, row - 1][1])), materials.path)
    for (column, row), (x, y) in grid.items():
        across, down = np.abs(plan.x - x), np.abs(plan.y - y)
        deck = (across <= 5) & (down <= 4) & (across + down <= 8)
        plan.lay(deck, materials.ground)
        plan.lay(~grown(~deck), materials.floor)
        if (column, row) == (1, 1):
            plan.inmost = around((x, y), 3, 2)
        else:
            plan.lay(Plot(x - 3, y - 3, 7, 5), materials.wall)


def shacks(plan: LevelPlan) -> None:
    """Makeshift huts on both sides of a crooked lane."""
    materials, rng = plan.materials, plan.rng
    lane = np.abs(plan.y - plan.height / 2 + plan.noise("lane", 24) * 5) < 2
    plan.lay(plan.noise("puddles", 7) > 0.62, materials.rough)
    plan.lay(lane, materials.path)
    x = plan.width // 2
    plan.inmost = Plot(x - 1, int(lane[x].argmax()) - 2, 3, 2)
    _huts(plan, ~lane & ~plan.area(plan.inmost.inset(-1)), 40)
    for _ in range(6):
        if fence := plan.room_for(rng.between(2, 4), 1, plan.open() & ~lane):
            plan.lay(fence, materials.low)


def fort(plan: LevelPlan) -> None:
    """Blockhouses inside a wall with corner towers, and one road through."""
    materials, rng = plan.materials, plan.rng
    walls, axis = plan.whole.inset(2), plan.height // 2
    plan.lay(walls, materials.wall)
    plan.lay(plan.area(walls) & ((plan.x + plan.y) % 5 == 3) & (plan.y > walls.y), materials.low)
    plan.lay(walls.inset(1), materials.ground)
    for x in (walls.x, walls.x + walls.width - 1):
        for y in (walls.y, walls.y + walls.height - 1):
            plan.lay(plan.square((x, y), 1), materials.wall)
    plan.lay(around(middle_of(plan.whole), 12, 7), materials.floor)
    plan.lay(Plot(0, axis - 1, plan.width, 3), materials.path)
    for (_, row), cell in cells(walls.inset(2), 4, 2).items():
        top = cell.y + (4 if row else rng.between(0, 1))
        plan.lay(Plot(cell.x + 1, top, cell.width - 1, 7), materials.wall)
    plan.inmost = Plot(plan.width // 2 - 1, axis - 3, 3, 2)


def spring(plan: LevelPlan) -> None:
    """Mud houses round a pool and its palms."""
    materials = plan.materials
    radius = plan.radius(middle_of(plan.whole), 1.35) + plan.noise("shore", 9) * 1.2
    plan.lay(radius < 8.6, materials.path)
    plan.lay(radius < 6.8, materials.floor)
    _pool(plan, radius < 4.2)
    palms = (radius > 4.6) & (radius < 6.4) & (plan.x % 2 == 0) & (plan.y % 2 == 0)
    plan.lay(palms & (plan.draft.noise.white("palms") < 0.55), materials.fitting)
    plan.inmost = Plot(plan.width // 2 - 1, plan.height // 2 + 3, 3, 2)
    _huts(plan, radius > 6.4, 30)


def _pool(plan: LevelPlan, water: Mask) -> None:
    plan.lay(water, plan.materials.rough)
    plan.lay(~grown(~water), plan.materials.gulf or plan.materials.rough)


def _huts(plan: LevelPlan, free: Mask, tries: int) -> None:
    """Scatters huts on free tiles, each with a yard to its south. The first are large enough for a shop."""
    free = free & plan.area(plan.whole.inset(1))
    for attempt in range(tries):
        width = plan.rng.between(6, 7) if attempt < tries // 2 else plan.rng.between(3, 5)
        height = plan.rng.between(7, 9) if attempt < tries // 2 else 5
        if plot := plan.room_for(width, height, free, 0):
            plan.lay(plot._replace(height=plot.height - 2), plan.materials.wall)
            free[plot.x - 1 : plot.x + plot.width + 1, plot.y : plot.y + plot.height] = False
