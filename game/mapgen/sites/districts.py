"""Layouts of the streets of towns. A solid block of wall is a building with its roof on."""

import numpy as np

from game.mapgen.noise import Mask, grown
from game.mapgen.rectangles import Plot, around, between, cells, middle_of
from game.mapgen.sites.plan import LevelPlan


def plaza(plan: LevelPlan) -> None:
    """Towers on a grid of streets, round a square with a fountain."""
    made, luck = plan.made, plan.luck
    plan.lay(plan.whole, made.path)
    for place, cell in cells(plan.whole.inset(-2), 3, 3).items():
        plan.lay(cell.inset(1), made.ground)
        if place != (1, 1):
            block = cell.inset(2)
            for tower in block.halves(luck.between(4, 6), luck.pick((0, 1))):
                plan.lay(tower._replace(height=tower.height - luck.between(0, 2)), made.wall)
    middle = middle_of(plan.whole)
    plan.lay(plan.radius(middle, 1.2) < 4.3, made.floor)
    _pool(plan, plan.radius(middle) < 2.3)
    plan.lay(middle, made.fitting)


def ranks(plan: LevelPlan) -> None:
    """Identical sheds drawn up on both sides of a parade road."""
    made, luck = plan.made, plan.luck
    axis = plan.width // 2
    for (column, row), cell in cells(plan.whole, 4, 3).items():
        shed = Plot(cell.x + (column > 1) * 3 - (column == 3), cell.y, cell.width - 3, cell.height - 5)
        plan.lay(Plot(cell.x, cell.y + cell.height - 3, cell.width, 2), made.floor)
        if row == 1 and column % 2 and luck.chance(60):
            plan.lay(shed.inset(1), made.rough)
            plan.lay(plan.area(shed) & ~plan.area(shed.inset(1)) & ((plan.x + plan.y) % 3 > 0), made.low)
        else:
            plan.lay(shed, made.wall)
    plan.lay(Plot(axis - 3, 0, 6, plan.height), made.path)
    plan.lay(((plan.x == axis - 3) | (plan.x == axis + 2)) & (plan.y % 5 == 2), made.fitting)


def pods(plan: LevelPlan) -> None:
    """Grown domes among pools, on paths that wander."""
    made, luck = plan.made, plan.luck
    plan.lay(plan.noise("lawns", 11) > 0.15, made.floor)
    plan.lay(np.abs(plan.noise("paths", 22)) < 0.16, made.path)
    for place, cell in cells(plan.whole, 4, 3).items():
        x, y = middle_of(cell)
        radius = plan.radius((x + luck.between(-1, 1), y - luck.between(0, 2)))
        if place in ((1, 1), (2, 1)) and luck.chance(70):
            _pool(plan, radius + plan.noise("shore", 5) < 3.2)
        else:
            plan.lay(radius < luck.pick((3.2, 3.7, 3.7)), made.wall)


def canal(plan: LevelPlan) -> None:
    """Halls and walled gardens along a canal with three bridges."""
    made, luck = plan.made, plan.luck
    axis = plan.height // 2
    off = np.abs(plan.y - axis)
    plan.lay(off <= 4, made.path)
    plan.lay(off <= 1, made.gulf or made.rough)
    plan.lay((off == 2) & (plan.x % 5 == 3), made.fitting)
    for (column, row), cell in cells(plan.whole, 4, 2).items():
        if column:
            plan.lay(Plot(cell.x - 1, 0, 2, plan.height), made.path)
            plan.lay(Plot(cell.x - 1, axis - 2, 2, 5), made.door)
        left, width = cell.x + 2, cell.width - 4
        if row:
            plan.lay(Plot(left, axis + 5, width, luck.between(4, 5)), made.wall)
            plan.lay(Plot(left, plan.height - 2, width, 2), made.floor)
        elif column % 2 == luck.below(2):
            garden = Plot(left, 4, width, axis - 9)
            plan.lay(Plot(left, 0, width, 4), made.wall)
            plan.lay(garden, made.floor)
            plan.lay(plan.area(garden) & (off == 6) & (np.abs(plan.x - left - width / 2 + 0.5) > 1), made.low)
        else:
            plan.lay(Plot(left, 2, width, axis - 8), made.wall)


def decks(plan: LevelPlan) -> None:
    """Eight-sided platforms in the open air, joined by gangways."""
    made = plan.made
    plan.lay(plan.whole, made.gulf or made.rough)
    grid = {place: middle_of(cell) for place, cell in cells(plan.whole, 3, 2).items()}
    grid = {place: (x, y + plan.luck.between(-1, 1)) for place, (x, y) in grid.items()}
    for (column, row), (x, y) in grid.items():
        if column:
            plan.lay(between((x, y), (grid[column - 1, row][0], y), 1), made.path)
        if row:
            plan.lay(between((x, y), grid[column, 0], 1), made.path)
    for x, y in grid.values():
        across, down = np.abs(plan.x - x), np.abs(plan.y - y)
        deck = (across <= 5) & (down <= 6) & (across + down <= 9)
        plan.lay(deck, made.ground)
        plan.lay(~grown(~deck), made.floor)
        plan.lay(around((x, y - 1), 7, 3), made.wall)


def shacks(plan: LevelPlan) -> None:
    """Whatever would stand up, on both sides of a crooked lane."""
    made, luck = plan.made, plan.luck
    lane = np.abs(plan.y - plan.height / 2 + plan.noise("lane", 24) * 5) < 2
    plan.lay(plan.noise("puddles", 7) > 0.62, made.rough)
    plan.lay(lane, made.path)
    _huts(plan, ~lane, 30, 0.5)
    for _ in range(6):
        if fence := plan.room_for(luck.between(2, 4), 1, plan.open() & ~lane):
            plan.lay(fence, made.low)


def fort(plan: LevelPlan) -> None:
    """Blockhouses inside a wall with corner towers, and one road through."""
    made, luck = plan.made, plan.luck
    walls, axis = plan.whole.inset(2), plan.height // 2
    plan.lay(walls, made.wall)
    plan.lay(plan.area(walls) & ((plan.x + plan.y) % 5 == 3) & (plan.y > walls.y), made.low)
    plan.lay(walls.inset(1), made.ground)
    for x in (walls.x, walls.x + walls.width - 1):
        for y in (walls.y, walls.y + walls.height - 1):
            plan.lay(plan.square((x, y), 1), made.wall)
    plan.lay(around(middle_of(plan.whole), 12, 7), made.floor)
    plan.lay(Plot(0, axis - 1, plan.width, 3), made.path)
    for (_, row), cell in cells(walls.inset(2), 4, 2).items():
        top = cell.y + (4 if row else luck.between(1, 3))
        plan.lay(Plot(cell.x + 1, top, cell.width - luck.between(2, 3), luck.between(4, 5)), made.wall)


def spring(plan: LevelPlan) -> None:
    """Mud houses round a pool and its palms."""
    made = plan.made
    radius = plan.radius(middle_of(plan.whole), 1.35) + plan.noise("shore", 9) * 1.2
    plan.lay(radius < 8.6, made.path)
    plan.lay(radius < 6.8, made.floor)
    _pool(plan, radius < 4.2)
    palms = (radius > 4.6) & (radius < 6.4) & (plan.x % 2 == 0) & (plan.y % 2 == 0)
    plan.lay(palms & (plan.draft.grain.white("palms") < 0.55), made.fitting)
    _huts(plan, radius > 7.6, 18, 0)


def _pool(plan: LevelPlan, water: Mask) -> None:
    plan.lay(water, plan.made.rough)
    plan.lay(~grown(~water), plan.made.gulf or plan.made.rough)


def _huts(plan: LevelPlan, free: Mask, tries: int, roofless: float) -> None:
    """Each keeps a yard to its south, where a stall can stand."""
    free = free & plan.area(plan.whole.inset(1))
    for _ in range(tries):
        if plot := plan.room_for(plan.luck.between(4, 6), plan.luck.between(6, 7), free, 0):
            hut = plot._replace(height=plot.height - 3)
            if hut.height > 3 and plan.luck.chance(roofless * 100):
                plan.house(hut, 1)
            else:
                plan.lay(hut, plan.made.wall)
            free[plot.x - 1 : plot.x + plot.width + 1, plot.y : plot.y + plot.height] = False
