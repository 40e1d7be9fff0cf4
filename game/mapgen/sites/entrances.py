"""Places a level's entrances and its goal, and the locked rooms, short cuts and traps between them."""

import numpy as np

from game.base.errors import GameError
from game.base.geometry import Tile
from game.base.masks import grown, shifted
from game.mapgen.rectangles import middle_of
from game.mapgen.sites.plan import LevelPlan
from game.mapgen.sites.set_pieces import place_heart_piece

_SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
_EXITS_APART = 12
_REMOTE = 19  # the goal should be more than this many tiles from every entrance
_WORTH_CUTTING = 24  # steps that a short cut must save
_CLEAR_OF_TRAPS = 6  # no trap is within this many tiles of an entrance


def feature_for(plan: LevelPlan, role: str) -> str:
    """The id of the first feature in the content that has this role."""
    for feature_id, feature in plan.content.feature.items():
        if feature.role == role:
            return feature_id
    raise GameError(f"The site '{plan.site.name}' needs a feature whose role is '{role}', and there is none.")


def place_entrances(plan: LevelPlan, depth: int) -> None:
    """Places two exits on the top level, or one stair up on a deeper level.

    A site's exits flank one corner, which leaves the far corner for its goal. A town's exits face each other.
    """
    rng, (right, bottom) = plan.rng, (plan.width - 2, plan.height - 2)
    x, y = rng.pick((1, right)), rng.pick((1, bottom))
    if not plan.site.dwellers:
        targets = [(1, plan.height // 2), (right, plan.height // 2)]
    else:
        targets = [
            (x, plan.height // 2 + (-4 if y == 1 else 4)),
            (plan.width // 2 + (-6 if x == 1 else 6), y),
        ]
    free = plan.open() & ~plan.area(*plan.lots) & ~plan.chokepoints() & plan.area(plan.whole.inset(1))
    free &= ~plan.has(plan.materials.rough)
    for target in [rng.pick(targets)] if depth else targets:
        tile = plan.best(-plan.radius(target), free)
        plan.put(feature_for(plan, "up" if depth else "exit"), tile)
        plan.entrances.append(tile)
        free &= plan.radius(tile) > _EXITS_APART


def place_goal(plan: LevelPlan, role: str) -> None:
    """Places the level's goal: the site's "heart", or the stairs "down".

    A heart gets a set piece on the innermost or farthest lot, if one fits. Otherwise the goal stands at the
    end of the longest walk from the entrances.
    """
    steps = plan.steps(plan.entrances, plan.open())
    remote = ~plan.area(*(plan.square(entrance, _REMOTE) for entrance in plan.entrances))
    lots = [lot for lot in plan.lots if remote[middle_of(lot)]]
    lot = plan.inmost or max(lots, key=lambda lot: steps[middle_of(lot)], default=None)
    tile = place_heart_piece(plan, lot) if lot and role == "heart" else None
    safe = plan.safe()
    if tile is None or not safe[tile]:
        free = (
            safe
            & ~plan.reserved
            & ~plan.chokepoints()
            & ~plan.area(*plan.lots)
            & plan.area(plan.whole.inset(2))
        )
        free &= ~plan.has(plan.materials.rough, plan.materials.door)
        tile = plan.best(steps, free & remote if (free & remote).any() else free)
    plan.put(feature_for(plan, role), tile)


def place_closets(plan: LevelPlan, count: int) -> None:
    """Cuts up to `count` locked side rooms into solid wall, each with a prize inside."""
    for dx, dy in plan.rng.shuffled(_SIDES):
        solid = ~grown(~plan.has(plan.materials.wall), 2) & plan.area(plan.whole.inset(2))
        outside = plan.safe() & ~plan.reserved
        middle = plan.random_tile(solid & shifted(outside, -3 * dx, -3 * dy))
        if middle and count:
            count -= 1
            plan.lay(plan.square(middle, 1), plan.materials.floor)
            plan.put(plan.rng.pick(plan.site.barriers), (middle[0] + 2 * dx, middle[1] + 2 * dy))
            plan.put(plan.rng.pick(plan.site.prizes), (middle[0] - dx, middle[1] - dy))
            plan.reserved[plan.square(middle, 2).tiles] = True


def place_short_cut(plan: LevelPlan) -> None:
    """Puts a barrier through the thin wall whose opening saves the most steps, if it saves enough."""
    safe = plan.safe()
    steps = plan.steps(plan.entrances, safe)
    wall, ends = plan.has(plan.materials.wall) & ~plan.reserved, safe & ~plan.reserved
    cuts: list[tuple[int, Tile, int, int, int]] = []
    for dx, dy in ((1, 0), (0, 1)):
        through = wall & shifted(wall, dy, dx) & shifted(wall, -dy, -dx)
        starts = shifted(ends, dx, dy)
        for length in (1, 2, 3):
            starts = starts & shifted(through, -dx * (length - 1), -dy * (length - 1))
            for x, y in np.argwhere(starts & shifted(ends, -dx * length, -dy * length)).tolist():
                saved = abs(int(steps[x - dx, y - dy]) - int(steps[x + dx * length, y + dy * length]))
                cuts.append((saved, (x, y), dx, dy, length))
    if cuts and max(cuts)[0] >= _WORTH_CUTTING:
        _, (x, y), dx, dy, length = max(cuts)
        for step in range(1, length + 1):
            plan.reserved[x + dx * step, y + dy * step] = True
            if step < length:
                plan.lay((x + dx * step, y + dy * step), plan.materials.floor)
        plan.put(plan.rng.pick(plan.site.barriers), (x, y))


def place_traps(plan: LevelPlan, count: int) -> None:
    """Places up to `count` traps beside obstacles, but only where the party can walk round them."""
    safe = plan.safe()
    narrow = grown(~plan.open()) & ~plan.has(plan.materials.door) & plan.area(plan.whole.inset(2))
    for entrance in plan.entrances:
        narrow &= plan.radius(entrance) > _CLEAR_OF_TRAPS
    for _ in range(count * 4):
        if count and (tile := plan.random_tile(safe & narrow & ~plan.reserved)):
            plan.put(plan.rng.pick(plan.site.traps), tile)
            left = plan.safe()
            if left.sum() == safe.sum() - 1:
                safe, count = left, count - 1
            else:
                plan.fixtures.pop()
