"""Layouts of sites under the open sky."""

import numpy as np

from game.base.masks import grown
from game.mapgen.rectangles import Plot, around, between, cells, middle_of
from game.mapgen.sites.plan import LOT, LevelPlan


def streets(plan: LevelPlan) -> None:
    """Three blocks by three of fallen houses, with empty plots among them."""
    materials, rng = plan.materials, plan.rng
    blocks = cells(plan.whole.inset(-1), 3, 3)
    paved = ~plan.area(*(block.inset(2) for block in blocks.values())) & plan.area(plan.whole.inset(1))
    plan.lay(paved & (plan.noise("drifts", 12) < 0.55), materials.path)
    for place, block in blocks.items():
        plot = block.inset(3)
        if 1 not in place:
            low = rng.chance(50)
            lot_top = plot.y + plot.height - LOT[1] if low else plot.y
            plan.lots.append(Plot(plot.x, lot_top, plot.width, LOT[1]))
            if plot.height - LOT[1] >= 4:
                top = plot.y if low else plot.y + LOT[1]
                plan.house(Plot(plot.x + rng.below(4), top, plot.width - 4, plot.height - LOT[1]))
            continue
        for half in plot.halves(rng.between(6, 8), rng.pick((-1, 1))):
            for house in half.halves(rng.between(5, 8), -1) if rng.chance(65) else (half,):
                if min(house.width, house.height) >= 4:
                    plan.house(house)
    _ruin(plan, 0.12)


def stockade(plan: LevelPlan) -> None:
    """Huts inside a ragged fence, and trails from its gates to the fire."""
    materials, rng = plan.materials, plan.rng
    middle = middle_of(plan.whole)
    radius = plan.radius(middle, plan.width / plan.height) + plan.noise("fence", 16) * 1.6
    yard = radius < plan.height / 2 - 5
    plan.lay(~yard & (plan.noise("scree", 9) > 0.5), materials.rough)
    fence = grown(yard) & ~yard
    plan.lay(fence, materials.wall)
    plan.lay(fence & (plan.noise("loopholes", 6) > 0.3), materials.low)
    free = yard & (plan.radius(middle) > 3.5)
    for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        if len(plan.lots) < 3 or rng.chance(50):
            lot = around((middle[0] + dx * rng.between(8, 10), middle[1] + dy * rng.between(6, 7)), *LOT)
            plan.lot(lot, materials.ground)
            free[lot.tiles] = False
    trails = plan.radius(middle) < 3.6
    edges = (0, middle[1]), (plan.width - 1, middle[1]), (middle[0], 0), (middle[0], plan.height - 1)
    for edge in rng.shuffled(edges)[:3]:
        trails |= plan.area(between(edge, middle, 1))
    plan.lay(trails, materials.path)
    plan.lay(middle, materials.lamp)
    free &= ~trails
    for _ in range(12):
        if hut := plan.room_for(rng.between(4, 6), rng.between(4, 5), free, 0):
            plan.house(hut, 1)
            free[hut.inset(-1).tiles] = False


def hull(plan: LevelPlan) -> None:
    """A wrecked land ship on its tracks: holds on both sides of a gangway, and a breach in one side."""
    materials, rng = plan.materials, plan.rng
    axis = plan.height // 2
    from_axis = np.abs(plan.y - axis)
    stern, bow = 5, plan.width - 4
    along = plan.x if rng.chance(50) else plan.width - 1 - plan.x
    body = (along >= stern) & (from_axis <= 12) & (along + np.maximum(from_axis - 3, 0) * 0.8 <= bow)
    plan.lay((from_axis > 12) & (from_axis < 15) & (along < stern + 2), materials.rough)
    plan.lay(
        (from_axis > 12) & (from_axis < 15) & (along > stern) & (along < bow - 9) & (along % 15 > 2),
        materials.fitting,
    )
    plan.lay(body, materials.wall)
    inside = ~grown(~body)
    plan.lay(inside, materials.floor)
    holds = along <= stern + 36
    plan.lay(inside & holds & (from_axis <= 1), materials.path)
    plan.lay(inside & holds & (from_axis == 2), materials.wall)
    for frame in range(stern, stern + 36, 12):
        plan.lay(inside & (along == frame + 12) & ((from_axis > 1) | (frame == stern + 24)), materials.wall)
        for side in (-1, 1):
            hold = (along > frame) & (along < frame + 12) & ((plan.y - axis) * side > 2) & inside
            plan.lay((along == frame + rng.between(2, 10)) & (plan.y == axis + 2 * side), materials.door)
            if rng.chance(50):
                plan.lay((along == frame + 12) & (plan.y == axis + side * rng.between(4, 10)), materials.door)
            if frame == stern + 12:
                plan.lay(hold & (along == frame + 6) & (from_axis != 4), materials.wall)
                plan.lay(hold & (from_axis == 7) & (along % 3 > 0), materials.wall)
            else:
                x, y = np.argwhere(hold)[0].tolist()
                plan.lots.append(Plot(x, y, *LOT))
    plan.lay((along == stern + 36) & (from_axis == 0), materials.door)
    plan.lay((along == stern) & (from_axis <= 1), materials.path)
    across = (plan.y - axis) * rng.pick((-1, 1))
    breach = (np.abs(along - stern - 18 + plan.noise("rent", 6) * 2.5) < 2) & (across > 1) & (across < 16)
    plan.lay(breach, materials.rough)


def _ruin(plan: LevelPlan, threshold: float) -> None:
    """Turns stretches of wall into low wall or rubble. A higher threshold leaves more standing."""
    materials = plan.materials
    damage = plan.noise("damage", 9) + (plan.draft.noise.white("chips") - 0.5) * 0.5
    walls = plan.has(materials.wall)
    plan.lay(walls & (damage > threshold), materials.low)
    plan.lay(walls & (damage > threshold + 0.4), materials.rough)
    plan.lay(plan.has(materials.door) & ~plan.chokepoints(), materials.floor)
