"""Layouts of sites that are inside buildings."""

import numpy as np

from game.base.masks import grown
from game.mapgen.rectangles import Plot, around, between, cells, middle_of
from game.mapgen.sites.plan import LOT, LevelPlan, links


def rooms(plan: LevelPlan) -> None:
    """Separate rooms cut in the rock, joined by passages with a door at each end."""
    materials, rng = plan.materials, plan.rng
    plan.lay(plan.whole, materials.wall)
    grid = cells(plan.whole.inset(1), (plan.width - 2) // 13, (plan.height - 2) // 11)
    large = [(0, 0), max(grid), (0, max(grid)[1]), (max(grid)[0], 0), rng.pick(list(grid))]
    chambers = {}
    for place, cell in grid.items():
        width, height = LOT if place in large else (rng.between(4, 9), rng.between(4, 7))
        x, y = rng.between(1, cell.width - width - 1), rng.between(1, cell.height - height - 1)
        chambers[place] = Plot(cell.x + x, cell.y + y, width, height)
    for a, b in links(plan, list(grid), 35):
        start, end = middle_of(chambers[a]), middle_of(chambers[b])
        if a[1] == b[1]:
            bends = (grid[b].x, start[1]), (grid[b].x, end[1])
        else:
            bends = (start[0], grid[b].y), (end[0], grid[b].y)
        for leg in ((start, bends[0]), bends, (bends[1], end)):
            plan.lay(between(*leg), materials.path)
    for place, chamber in chambers.items():
        plan.lay(chamber, materials.floor)
        if place in large:
            plan.lots.append(chamber)
        elif min(chamber.width, chamber.height) > 4 and rng.chance(50):
            plan.lay(chamber.inset(1), materials.path)
    plan.lay(grown(plan.area(*chambers.values())) & plan.chokepoints() & plan.open(), materials.door)


def halls(plan: LevelPlan) -> None:
    """Factory halls that share walls, with lines of machines between painted aisles."""
    materials, rng = plan.materials, plan.rng
    plan.lay(plan.whole, materials.wall)
    floors = rng.shuffled(_divided(plan, plan.whole))
    for hall in floors:
        plan.lay(hall.inset(1), materials.floor)
    spills = plan.noise("spills", 9) > 0.62
    plan.lay(spills & plan.open(), materials.rough)
    for number, hall in enumerate(floors):
        inner = hall.inset(1)
        if number % 2 == 0 and inner.width >= LOT[0] and inner.height >= LOT[1]:
            plan.lots.append(inner)
            continue
        along, across = (plan.x, plan.y - inner.y) if rng.chance(60) else (plan.y, plan.x - inner.x)
        bay = plan.area(inner.inset(1))
        plan.lay(bay & (across % 4 == 0), materials.path)
        plan.lay(plan.area(inner.inset(2)) & (across % 4 == 2) & (along % 5 > 1), materials.fitting)
    thin = plan.chokepoints() & ~plan.open()
    for hall in floors:
        east = Plot(hall.x + hall.width - 1, hall.y + 2, 1, hall.height - 4)
        for side in (east, Plot(hall.x + 2, hall.y + hall.height - 1, hall.width - 4, 1)):
            if rng.chance(85) and (gap := plan.random_tile(thin & plan.area(side))):
                if rng.chance(40):
                    plan.lay(thin & plan.area(plan.square(gap, 1)), materials.path)
                else:
                    plan.lay(gap, materials.door)


def _divided(plan: LevelPlan, plot: Plot) -> list[Plot]:
    """Splits the plot again and again, into halls that share their walls."""
    longest = max(plot.width, plot.height)
    if longest < 23:
        return [plot]
    halves = plot.halves(plan.rng.between(11, longest - 10), -1)
    return [hall for half in halves for hall in _divided(plan, half)]


def rings(plan: LevelPlan) -> None:
    """Concentric circular galleries whose gates never line up, and a room at each corner."""
    materials, rng = plan.materials, plan.rng
    plan.lay(plan.whole, materials.wall)
    middle = middle_of(plan.whole)
    radius, outer = plan.radius(middle), min(plan.size) / 2 - 4
    dx, dy = plan.x - middle[0], plan.y - middle[1]
    plan.lay((radius < outer) & (radius > outer - 4.5), materials.floor)
    plan.lay((radius < outer - 7) & (radius > 9.8), materials.floor)
    plan.lay((radius < 12.2) & (radius > 11) & plan.open(), materials.path)
    plan.lay(radius < 7.6, materials.path)
    plan.lay(plan.open() & (plan.noise("seepage", 8) > 0.7), materials.rough)
    posts = (radius < outer - 1.5) & (radius > outer - 3) & (dx % 3 == 0) & (dy % 3 == 0) & (dx * dy != 0)
    plan.lay(posts, materials.fitting)
    first, second = (dx, dy) if rng.chance(50) else (dy, dx)
    gates = (first == 0) & (radius > 11) & (radius < outer - 2)
    gates |= (second == 0) & (first * rng.pick((-1, 1)) > 0) & (radius < 11)
    breached = gates & ~plan.open()
    plan.lay(breached, materials.path)
    plan.lay(
        breached & grown(plan.has(materials.floor)) & plan.chokepoints() & (radius > outer - 5.6),
        materials.door,
    )
    plan.inmost = around(middle, *LOT)
    plan.lots.append(plan.inmost)
    for x in (1, plan.width - LOT[0] - 1):
        for y in (1, plan.height - LOT[1] - 1):
            plan.lot(Plot(x, y, *LOT), materials.floor)


def nave(plan: LevelPlan) -> None:
    """A pillared hall down the middle, and chapels that mirror each other across it."""
    materials, rng = plan.materials, plan.rng
    plan.lay(plan.whole, materials.wall)
    axis = plan.height // 2
    from_axis = np.abs(plan.y - axis)
    hall = Plot(1, axis - 4, plan.width - 2, 9)
    plan.lay(hall, materials.floor)
    plan.lay(plan.area(hall) & (from_axis <= 1), materials.path)
    plan.lay(plan.area(hall.inset(1)) & (from_axis == 3) & (plan.x % 3 == 0), materials.fitting)
    bays = list(cells(hall, plan.width // 13, 1).values())
    far = axis - 7
    plan.lay((from_axis == far) & (plan.x > 6) & (plan.x < plan.width - 7), materials.path)
    for number, bay in enumerate(bays):
        x = middle_of(bay)[0]
        end = number in (0, len(bays) - 1)
        if number:
            screen = (plan.x == bay.x) & (from_axis <= 4)
            plan.lay(screen, materials.wall)
            plan.lay(screen & (from_axis == rng.pick((0, 0, 4))), materials.door)
        if end or rng.chance(65):
            plan.lay((plan.x == x) & (from_axis > 4) & (from_axis < far), materials.path)
            plan.lay((plan.x == x) & (from_axis == 5), materials.door)
        width, height = rng.pick((5, 7, 9)), rng.pick((3, 5))
        for side in (-1, 1):
            chapel = x, axis + side * far
            if end:
                plan.lot(around(chapel, *LOT), materials.floor)
            else:
                plan.lay(plan.radius(chapel) < 4.6, materials.floor)
                plan.lay(plan.radius(chapel) < 2.3, materials.rough)
                plan.lay(chapel, materials.fitting)
            if far > 15:
                plan.lay(around((x, axis + side * 8), width, height), materials.floor)
