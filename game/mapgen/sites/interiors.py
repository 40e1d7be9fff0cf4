"""Layouts that were built, and are roofed."""

import numpy as np

from game.mapgen.noise import grown
from game.mapgen.rectangles import Plot, around, between, cells, middle_of
from game.mapgen.sites.plan import LOT, LevelPlan, links


def rooms(plan: LevelPlan) -> None:
    """Rooms sunk apart in the rock, with a door at each end of each passage."""
    made, luck = plan.made, plan.luck
    plan.lay(plan.whole, made.wall)
    grid = cells(plan.whole.inset(1), (plan.width - 2) // 13, (plan.height - 2) // 11)
    large = [(0, 0), max(grid), (0, max(grid)[1]), (max(grid)[0], 0), luck.pick(list(grid))]
    chambers = {}
    for place, cell in grid.items():
        width, height = LOT if place in large else (luck.between(4, 9), luck.between(4, 7))
        x, y = luck.between(1, cell.width - width - 1), luck.between(1, cell.height - height - 1)
        chambers[place] = Plot(cell.x + x, cell.y + y, width, height)
    for a, b in links(plan, list(grid), 35):
        start, end = middle_of(chambers[a]), middle_of(chambers[b])
        if a[1] == b[1]:
            bends = (grid[b].x, start[1]), (grid[b].x, end[1])
        else:
            bends = (start[0], grid[b].y), (end[0], grid[b].y)
        for leg in ((start, bends[0]), bends, (bends[1], end)):
            plan.lay(between(*leg), made.path)
    for place, chamber in chambers.items():
        plan.lay(chamber, made.floor)
        if place in large:
            plan.lots.append(chamber)
        elif min(chamber.width, chamber.height) > 4 and luck.chance(50):
            plan.lay(chamber.inset(1), made.path)
    plan.lay(grown(plan.area(*chambers.values())) & plan.pinched() & plan.open(), made.door)


def halls(plan: LevelPlan) -> None:
    """Shop floors wall to wall, with lines of machines between painted aisles."""
    made, luck = plan.made, plan.luck
    plan.lay(plan.whole, made.wall)
    floors = luck.shuffled(_divided(plan, plan.whole))
    for hall in floors:
        plan.lay(hall.inset(1), made.floor)
    spills = plan.noise("spills", 9) > 0.62
    plan.lay(spills & plan.open(), made.rough)
    for number, hall in enumerate(floors):
        inner = hall.inset(1)
        if number % 2 == 0 and inner.width >= LOT[0] and inner.height >= LOT[1]:
            plan.lots.append(inner)
            continue
        along, across = (plan.x, plan.y - inner.y) if luck.chance(60) else (plan.y, plan.x - inner.x)
        bay = plan.area(inner.inset(1))
        plan.lay(bay & (across % 4 == 0), made.path)
        plan.lay(plan.area(inner.inset(2)) & (across % 4 == 2) & (along % 5 > 1), made.fitting)
    thin = plan.pinched() & ~plan.open()
    for hall in floors:
        east = Plot(hall.x + hall.width - 1, hall.y + 2, 1, hall.height - 4)
        for side in (east, Plot(hall.x + 2, hall.y + hall.height - 1, hall.width - 4, 1)):
            if luck.chance(85) and (gap := plan.spot(thin & plan.area(side))):
                if luck.chance(40):
                    plan.lay(thin & plan.area(plan.square(gap, 1)), made.path)
                else:
                    plan.lay(gap, made.door)


def _divided(plan: LevelPlan, plot: Plot) -> list[Plot]:
    longest = max(plot.width, plot.height)
    if longest < 23:
        return [plot]
    halves = plot.halves(plan.luck.between(11, longest - 10), -1)
    return [hall for half in halves for hall in _divided(plan, half)]


def rings(plan: LevelPlan) -> None:
    """Galleries within galleries, whose gates never line up, and a ward at each corner."""
    made, luck = plan.made, plan.luck
    plan.lay(plan.whole, made.wall)
    middle = middle_of(plan.whole)
    radius, outer = plan.radius(middle), min(plan.size) / 2 - 4
    dx, dy = plan.x - middle[0], plan.y - middle[1]
    plan.lay((radius < outer) & (radius > outer - 4.5), made.floor)
    plan.lay((radius < outer - 7) & (radius > 9.8), made.floor)
    plan.lay((radius < 12.2) & (radius > 11) & plan.open(), made.path)
    plan.lay(radius < 7.6, made.path)
    plan.lay(plan.open() & (plan.noise("seepage", 8) > 0.7), made.rough)
    posts = (radius < outer - 1.5) & (radius > outer - 3) & (dx % 3 == 0) & (dy % 3 == 0) & (dx * dy != 0)
    plan.lay(posts, made.fitting)
    first, second = (dx, dy) if luck.chance(50) else (dy, dx)
    gates = (first == 0) & (radius > 11) & (radius < outer - 2)
    gates |= (second == 0) & (first * luck.pick((-1, 1)) > 0) & (radius < 11)
    breached = gates & ~plan.open()
    plan.lay(breached, made.path)
    plan.lay(breached & grown(plan.has(made.floor)) & plan.pinched() & (radius > outer - 5.6), made.door)
    plan.inmost = around(middle, *LOT)
    plan.lots.append(plan.inmost)
    for x in (1, plan.width - LOT[0] - 1):
        for y in (1, plan.height - LOT[1] - 1):
            plan.lot(Plot(x, y, *LOT), made.floor)


def nave(plan: LevelPlan) -> None:
    """A pillared hall down the middle, and chapels that mirror each other across it."""
    made, luck = plan.made, plan.luck
    plan.lay(plan.whole, made.wall)
    axis = plan.height // 2
    off = np.abs(plan.y - axis)
    hall = Plot(1, axis - 4, plan.width - 2, 9)
    plan.lay(hall, made.floor)
    plan.lay(plan.area(hall) & (off <= 1), made.path)
    plan.lay(plan.area(hall.inset(1)) & (off == 3) & (plan.x % 3 == 0), made.fitting)
    bays = list(cells(hall, plan.width // 13, 1).values())
    far = axis - 7
    plan.lay((off == far) & (plan.x > 6) & (plan.x < plan.width - 7), made.path)
    for number, bay in enumerate(bays):
        x = middle_of(bay)[0]
        end = number in (0, len(bays) - 1)
        if number:
            screen = (plan.x == bay.x) & (off <= 4)
            plan.lay(screen, made.wall)
            plan.lay(screen & (off == luck.pick((0, 0, 4))), made.door)
        if end or luck.chance(65):
            plan.lay((plan.x == x) & (off > 4) & (off < far), made.path)
            plan.lay((plan.x == x) & (off == 5), made.door)
        width, height = luck.pick((5, 7, 9)), luck.pick((3, 5))
        for side in (-1, 1):
            chapel = x, axis + side * far
            if end:
                plan.lot(around(chapel, *LOT), made.floor)
            else:
                plan.lay(plan.radius(chapel) < 4.6, made.floor)
                plan.lay(plan.radius(chapel) < 2.3, made.rough)
                plan.lay(chapel, made.fitting)
            if far > 15:
                plan.lay(around((x, axis + side * 8), width, height), made.floor)
