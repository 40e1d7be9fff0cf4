"""Layouts of sites under the open sky."""

import numpy as np

from game.mapgen.noise import grown
from game.mapgen.rectangles import Plot, around, between, cells, middle_of
from game.mapgen.sites.plan import LOT, LevelPlan


def streets(plan: LevelPlan) -> None:
    """Three blocks by three of fallen houses, with empty plots among them."""
    made, luck = plan.made, plan.luck
    blocks = cells(plan.whole.inset(-1), 3, 3)
    paved = ~plan.area(*(block.inset(2) for block in blocks.values())) & plan.area(plan.whole.inset(1))
    plan.lay(paved & (plan.noise("drifts", 12) < 0.55), made.path)
    for place, block in blocks.items():
        plot = block.inset(3)
        if 1 not in place:
            low = luck.chance(50)
            plan.lots.append(Plot(plot.x, plot.y + low * (plot.height - LOT[1]), plot.width, LOT[1]))
            if plot.height - LOT[1] >= 4:
                top = plot.y if low else plot.y + LOT[1]
                plan.house(Plot(plot.x + luck.below(4), top, plot.width - 4, plot.height - LOT[1]))
            continue
        for half in plot.halves(luck.between(6, 8), luck.pick((-1, 1))):
            for house in half.halves(luck.between(5, 8), -1) if luck.chance(65) else (half,):
                if min(house.width, house.height) >= 4:
                    plan.house(house)
    _ruin(plan, 0.12)


def stockade(plan: LevelPlan) -> None:
    """Huts inside a ragged fence, and trails from its gates to the fire."""
    made, luck = plan.made, plan.luck
    middle = middle_of(plan.whole)
    radius = plan.radius(middle, plan.width / plan.height) + plan.noise("fence", 16) * 1.6
    yard = radius < plan.height / 2 - 5
    plan.lay(~yard & (plan.noise("scree", 9) > 0.5), made.rough)
    fence = grown(yard) & ~yard
    plan.lay(fence, made.wall)
    plan.lay(fence & (plan.noise("loopholes", 6) > 0.3), made.low)
    free = yard & (plan.radius(middle) > 3.5)
    for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        if len(plan.lots) < 3 or luck.chance(50):
            lot = around((middle[0] + dx * luck.between(8, 10), middle[1] + dy * luck.between(6, 7)), *LOT)
            plan.lot(lot, made.ground)
            free[lot.tiles] = False
    trails = plan.radius(middle) < 3.6
    edges = (0, middle[1]), (plan.width - 1, middle[1]), (middle[0], 0), (middle[0], plan.height - 1)
    for edge in luck.shuffled(edges)[:3]:
        trails |= plan.area(between(edge, middle, 1))
    plan.lay(trails, made.path)
    plan.lay(middle, made.lamp)
    free &= ~trails
    for _ in range(12):
        if hut := plan.room_for(luck.between(4, 6), luck.between(4, 5), free, 0):
            plan.house(hut, 1)
            free[hut.inset(-1).tiles] = False


def hull(plan: LevelPlan) -> None:
    """A land ship on its tracks: holds on both sides of a gangway, and a rent where its back broke."""
    made, luck = plan.made, plan.luck
    axis = plan.height // 2
    off = np.abs(plan.y - axis)
    stern, bow = 5, plan.width - 4
    along = plan.x if luck.chance(50) else plan.width - 1 - plan.x
    body = (along >= stern) & (off <= 12) & (along + np.maximum(off - 3, 0) * 0.8 <= bow)
    plan.lay((off > 12) & (off < 15) & (along < stern + 2), made.rough)
    plan.lay((off > 12) & (off < 15) & (along > stern) & (along < bow - 9) & (along % 15 > 2), made.fitting)
    plan.lay(body, made.wall)
    inside = ~grown(~body)
    plan.lay(inside, made.floor)
    holds = along <= stern + 36
    plan.lay(inside & holds & (off <= 1), made.path)
    plan.lay(inside & holds & (off == 2), made.wall)
    for frame in range(stern, stern + 36, 12):
        plan.lay(inside & (along == frame + 12) & ((off > 1) | (frame == stern + 24)), made.wall)
        for side in (-1, 1):
            hold = (along > frame) & (along < frame + 12) & ((plan.y - axis) * side > 2) & inside
            plan.lay((along == frame + luck.between(2, 10)) & (plan.y == axis + 2 * side), made.door)
            if luck.chance(50):
                plan.lay((along == frame + 12) & (plan.y == axis + side * luck.between(4, 10)), made.door)
            if frame == stern + 12:
                plan.lay(hold & (along == frame + 6) & (off != 4), made.wall)
                plan.lay(hold & (off == 7) & (along % 3 > 0), made.wall)
            else:
                x, y = np.argwhere(hold)[0].tolist()
                plan.lots.append(Plot(x, y, *LOT))
    plan.lay((along == stern + 36) & (off == 0), made.door)
    plan.lay((along == stern) & (off <= 1), made.path)
    abeam = (plan.y - axis) * luck.pick((-1, 1))
    rent = (np.abs(along - stern - 18 + plan.noise("rent", 6) * 2.5) < 2) & (abeam > 1) & (abeam < 16)
    plan.lay(rent, made.rough)


def _ruin(plan: LevelPlan, soundest: float) -> None:
    """Walls step down to stumps and then to rubble, in stretches."""
    made = plan.made
    damage = plan.noise("damage", 9) + (plan.draft.grain.white("chips") - 0.5) * 0.5
    walls = plan.has(made.wall)
    plan.lay(walls & (damage > soundest), made.low)
    plan.lay(walls & (damage > soundest + 0.4), made.rough)
    plan.lay(plan.has(made.door) & ~plan.pinched(), made.floor)
