"""The layouts of interiors. Each paints the outlines of its rooms, with the keep last and to the east."""

import numpy as np

from game.base.geometry import Tile
from game.base.masks import Mask, grown
from game.base.noise import Field
from game.mapgen.rectangles import Plot, around, middle_of
from game.mapgen.sites.plan import LOT, LevelPlan
from game.mapgen.sites.rooms.chambers import Outline

_CELL_WALLS = -8, -2, 3, 9  # tiles from the middle of a wheel


def corridor(plan: LevelPlan, outline: Outline) -> None:
    """Small rooms along both sides of one corridor, with ragged backs cut in the rock."""
    _spine(plan, outline, plan.whole.inset(1), 2, mirrored=False)


def aisle(plan: LevelPlan, outline: Outline) -> None:
    """Rooms that mirror each other across a broad aisle."""
    _spine(plan, outline, plan.whole.inset(1), 5, mirrored=True)


def holds(plan: LevelPlan, outline: Outline) -> None:
    """A land ship on its tracks: holds on both sides of a gangway, and a pointed bow."""
    outline.outside = outline.paint(plan.whole)
    outline.passages.append(outline.outside)
    body = Plot(4, 5, plan.width - 6, plan.height - 10)
    _spine(plan, outline, body, 3, mirrored=False, ragged=False)
    from_axis = np.abs(plan.y - middle_of(body)[1])
    beside = (from_axis - body.height // 2 > 1) & (from_axis - body.height // 2 < 4)
    outline.numbers[plan.x + (from_axis - 4) * 0.8 > body.x + body.width] = outline.outside
    outline.numbers[grown(outline.numbers > outline.outside) & (outline.numbers == outline.outside)] = 0
    plan.lay(beside & (plan.x > 4) & (plan.x < plan.width - 12) & (plan.x % 12 > 3), plan.materials.fitting)


def _spine(
    plan: LevelPlan, outline: Outline, plot: Plot, breadth: int, *, mirrored: bool, ragged: bool = True
) -> None:
    rng = plan.rng
    axis = middle_of(plot)[1] + (rng.between(-1, 1) if ragged and not mirrored else 0)
    keep = Plot(plot.x + plot.width - LOT[0] - 5, axis - LOT[1] // 2, *LOT)
    guard = Plot(keep.x - 6, axis - 3, 5, 7)
    spine = Plot(plot.x, axis - breadth // 2, guard.x - plot.x - 1, breadth)
    lot_side = rng.pick((-1, 1))
    lots: list[Plot] = []
    widths = _widths(plan, keep.x - plot.x)
    for side in (-1, 1):
        if not mirrored:
            widths = _widths(plan, keep.x - plot.x)
        near = spine.y - 2 if side < 0 else spine.y + breadth + 1
        most = near - plot.y + 1 if side < 0 else plot.y + plot.height - near
        x = plot.x
        for number, width in enumerate(widths):
            deep = most - (rng.between(0, 3) if ragged and not mirrored else 0)
            deep -= 2 * (number % 2) if mirrored else 0
            if width == LOT[0] and side == lot_side and x + width < guard.x and not lots and most >= LOT[1]:
                lots.append(_strip(x, width, near, side, LOT[1]))
            elif width >= LOT[0]:
                for half in _strip(x, width, near, side, min(deep, 8)).halves(width // 2, 1):
                    outline.paint(half)
            elif deep >= 10 and width < 8:
                cut = deep // 2
                outline.paint(_strip(x, width, near, side, cut))
                outline.paint(_strip(x, width, near + side * (cut + 1), side, deep - cut - 1))
            else:
                outline.paint(_strip(x, width, near, side, min(deep, 9) if ragged and number < 2 else deep))
            x += width + 1
        beyond = axis + side * (LOT[1] // 2 + 2)
        deep = min(7, most - abs(beyond - near))
        outline.paint(_strip(keep.x, LOT[0] - (2 if mirrored else rng.between(0, 3)), beyond, side, deep))
    outline.paint(Plot(keep.x + LOT[0] + 1, axis - 6, 4, 13))
    outline.passages.append(outline.paint(spine))
    outline.paint(guard)
    for lot in (*lots, keep):
        outline.paint_lot(lot)


def _strip(x: int, width: int, near: int, side: int, deep: int) -> Plot:
    """A room that runs north (side -1) or south from the row `near`."""
    return Plot(x, near if side > 0 else near - deep + 1, width, deep)


def _widths(plan: LevelPlan, length: int) -> list[int]:
    """Rooms that fill a length with a wall after each. One of the first two is as wide as a lot."""
    widths, left = [], length - LOT[0] - 1
    while left >= 14:
        widths.append(plan.rng.between(5, 6))
        left -= widths[-1] + 1
    widths.append(left - 1)
    widths.insert(plan.rng.below(min(2, len(widths))), LOT[0])
    return widths


def works(plan: LevelPlan, outline: Outline) -> None:
    """Halls of many sizes that share their walls, with no corridor."""
    rng, plot = plan.rng, plan.whole.inset(1)
    keep = Plot(plot.x + plot.width - LOT[0] - rng.between(5, 7), rng.between(7, plan.height - 16), *LOT)
    lot = Plot(plot.x + rng.pick((0, 7)), rng.pick((plot.y, plot.y + plot.height - LOT[1])), *LOT)
    for hall in _halls(plan, plot):
        outline.paint(hall)
    outline.paint_lot(lot)
    outline.paint_lot(keep)
    _drop_slivers(outline)


def _halls(plan: LevelPlan, plot: Plot) -> list[Plot]:
    longest = max(plot.width, plot.height)
    if longest < 13:
        return [plot]
    halves = plot.halves(plan.rng.between(5, longest - 6), 1)
    return [hall for half in halves for hall in _halls(plan, half)]


def _drop_slivers(outline: Outline) -> None:
    """Fills in whatever would be under three tiles wide once the lots have their walls."""
    for lot in outline.lots:
        number = outline.numbers[lot.x, lot.y]
        outline.numbers[lot.inset(-1).tiles] = 0
        outline.numbers[lot.tiles] = number
    inside = np.pad(outline.numbers > 0, 1)
    outline.numbers[~grown(~grown(~inside))[1:-1, 1:-1]] = 0


def wheel(plan: LevelPlan, outline: Outline) -> None:
    """A round keep inside a ring of halls, and that inside a ring of cells."""
    middle = plan.width - plan.height // 2 - 1, plan.height // 2
    radius, rim = plan.radius(middle), plan.height / 2 - 1.2
    dx, dy, skew = plan.x - middle[0], plan.y - middle[1], plan.rng.between(-3, 3)
    quarter = (dx > skew) * 2 + (dy > -skew)
    # The walls between cells run straight across the map, since doors cannot be cut in slanting ones.
    columns, rows = np.digitize(dx, _CELL_WALLS), np.digitize(dy, _CELL_WALLS)
    cell = columns * (len(_CELL_WALLS) + 1) + rows
    for part in np.unique(cell).tolist():
        outline.paint((cell == part) & (radius < rim))
    for part in range(4):
        outline.paint((quarter == part) & (radius < rim - 5.2))
    outline.paint_lot(Plot(1, middle[1] - LOT[1] // 2 + plan.rng.between(-5, 5), *LOT))
    outline.paint_lot(around(middle, *LOT), radius < 6.5)


def tunnels(plan: LevelPlan, outline: Outline) -> None:
    """Gnawed chambers of no regular shape."""
    _caves(plan, outline, jitter=2, roughness=1.3, reach=4.9, squareness=0.0)


def workings(plan: LevelPlan, outline: Outline) -> None:
    """Stopes cut roughly square, off one haulage road."""
    _caves(plan, outline, jitter=1, roughness=0.8, reach=4.3, squareness=0.8, road=True)


def cells(plan: LevelPlan, outline: Outline) -> None:
    """A honeycomb."""
    _caves(plan, outline, jitter=0, roughness=0.0, reach=4.8, squareness=0.0)


def _caves(
    plan: LevelPlan,
    outline: Outline,
    *,
    jitter: int,
    roughness: float,
    reach: float,
    squareness: float,
    road: bool = False,
) -> None:
    """Each tile goes to the nearest of some seeds, if it is within `reach` of it."""
    rng, inside = plan.rng, plan.area(plan.whole.inset(1))
    wobble = plan.noise("wobble", 5) * roughness
    keep = around((plan.width - rng.between(12, 15), plan.height // 2 + rng.between(-2, 2)), *LOT)
    lot = around((rng.between(8, 13), rng.pick((7, plan.height - 8))), *LOT)
    seeds = [
        (x + rng.between(-jitter, jitter), y + rng.between(-jitter, jitter))
        for row, y in enumerate(range(5, plan.height - 3, 8))
        for x in range(5 + row % 2 * 4, plan.width - 3, 9)
    ]
    spans = np.array([_span(plan, seed, squareness) for seed in seeds])
    nearest, hollow = spans.argmin(0), (spans.min(0) + wobble < reach) & inside
    for number in rng.shuffled(range(len(seeds))):
        outline.paint(hollow & (nearest == number))
    if road:
        outline.passages.append(outline.paint(Plot(1, plan.height // 2 - 1, keep.x - 9, 3)))
    for plot in (lot, keep):
        cavern = plan.area(plot) | (plan.radius(middle_of(plot), 1.2) + wobble / 2 < 5.5)
        outline.paint_lot(plot, cavern & inside)


def _span(plan: LevelPlan, seed: Tile, squareness: float) -> Field:
    square = np.maximum(np.abs(plan.x - seed[0]), np.abs(plan.y - seed[1]))
    return np.asarray(plan.radius(seed) * (1 - squareness) + square * squareness)


def huts(plan: LevelPlan, outline: Outline) -> None:
    """Huts round a yard, inside a ragged fence."""
    outline.outside = outline.paint(plan.whole)
    middle = middle_of(plan.whole)
    oval = plan.radius(middle, plan.width / plan.height)
    yard = (oval + plan.noise("fence", 14) * 1.2 < plan.height / 2 - 1.5) & plan.area(plan.whole.inset(3))
    outline.passages += [outline.outside, outline.paint(yard)]
    plan.lay(~yard & (plan.noise("scree", 7) > 0.5), plan.materials.rough)
    plan.lay(yard & (plan.noise("trodden", 8) > 0.1), plan.materials.path)
    keep = around((plan.width - 14, middle[1] + plan.rng.between(-1, 1)), *LOT)
    _settle(plan, outline, keep, ~grown(~yard), yard)


def blocks(plan: LevelPlan, outline: Outline) -> None:
    """Terraces along a street, and a square behind a barricade."""
    rng, axis = plan.rng, plan.height // 2
    outline.outside = outline.paint(plan.whole)
    barricade = plan.width // 2 - rng.between(1, 3)
    square = Plot(barricade, 2, plan.width - barricade - 2, plan.height - 4)
    outline.passages += [outline.outside, outline.paint(square)]
    street = (np.abs(plan.y - axis) <= 2) | (np.abs(plan.x - barricade + 3) <= 1)
    plan.lay(street & (plan.noise("drifts", 9) < 0.6), plan.materials.path)
    lot_side = rng.pick((-1, 1))
    for side in (-1, 1):
        near, x = axis + side * 4, 2
        if side == lot_side:
            outline.paint_lot(_strip(x, LOT[0], near, side, LOT[1]))
            continue
        while (width := min(rng.between(4, 6), barricade - 6 - x)) >= 4:
            deep = rng.between(4, 5)
            outline.paint(_strip(x, width, near, side, deep))
            outline.paint(_strip(x, width, near + side * (deep + 1), side, rng.between(3, 5)))
            x += width + 1
    keep = around((plan.width - 11, axis + rng.between(-1, 1)), *LOT)
    _settle(plan, outline, keep, plan.area(square), None)


def _settle(plan: LevelPlan, outline: Outline, keep: Plot, free: Mask, lot_ground: Mask | None) -> None:
    """Paints the keep with a gatehouse and a lean-to against it, and fills the free ground with huts."""
    rng = plan.rng
    gatehouse = Plot(keep.x - 6, keep.y + 2, 5, 5)
    side = rng.pick((-1, 1))
    lean_to = _strip(keep.x + rng.between(0, 3), 6, middle_of(keep)[1] + side * 6, side, 4)
    built = [gatehouse, lean_to]
    free = free & ~grown(plan.area(keep, gatehouse), 3) & ~grown(plan.area(lean_to), 1)
    if lot_ground is not None and (lot := plan.room_for(*LOT, lot_ground & (plan.x < gatehouse.x - 3), 0)):
        outline.paint_lot(lot)
        free &= ~grown(plan.area(lot), 2)
    for _ in range(12):
        if hut := plan.room_for(rng.between(4, 6), rng.between(3, 4), free, 0):
            built.append(hut)
            free &= ~grown(plan.area(hut), rng.pick((1, 3)))
    for hut in built:
        outline.paint(hut)
    outline.paint_lot(keep)
