"""Stamps set pieces, the prefab maps that are drawn in the content, on a level's lots."""

from collections import deque

import numpy as np

from game.base.geometry import Tile
from game.base.streams import Stream
from game.content.schema.places.sites import (
    BARRIER,
    DEN,
    GOAL,
    MATERIAL_MARKS,
    SLEEPERS,
    TRAP,
    UNCHANGED,
    Prefab,
)
from game.mapgen.drawings import Marks, marks_of
from game.mapgen.rectangles import Plot, around, middle_of
from game.mapgen.sites.plan import LevelPlan


def place_heart_piece(plan: LevelPlan, lot: Plot) -> Tile | None:
    """Places a set piece that holds the site's goal. Returns the goal's tile, or None if no piece fits."""
    for prefab_id in plan.rng.shuffled(_suited(plan, goal=True)):
        if placed := _place(plan, prefab_id, lot):
            plot, marks = placed
            x, y = np.argwhere(marks == GOAL)[0].tolist()
            return plot.x + x, plot.y + y
    return None


def place_pieces(plan: LevelPlan, site_rng: Stream, depth: int) -> None:
    """Places the level's other set pieces.

    All levels of a site draw from one shuffled list, so a piece repeats only when the others have run out.
    """
    deck = deque(site_rng.shuffled(_suited(plan, goal=False)))
    deck.rotate(-depth * plan.site.pieces)
    for prefab_id in deck:
        if len(plan.pieces) >= plan.site.pieces:
            return
        for lot in plan.rng.shuffled(plan.lots):
            if _place(plan, prefab_id, lot):
                break


def stamp(plan: LevelPlan, prefab: Prefab, marks: Marks, corner: Tile) -> None:
    """Copies a prefab's terrain, features and dens on to the level, with its top left at `corner`."""
    site = plan.site
    for x, y in np.argwhere(marks != UNCHANGED).tolist():
        mark, tile = str(marks[x, y]), (corner[0] + x, corner[1] + y)
        own = prefab.legend.get(mark)
        plan.lay(tile, (own and own.terrain) or getattr(plan.materials, MATERIAL_MARKS.get(mark, "floor")))
        if own:
            if own.feature:
                plan.put(own.feature, tile)
        elif mark == BARRIER and site.barriers:
            plan.put(plan.rng.pick(site.barriers), tile)
        elif mark == TRAP and site.traps:
            plan.put(plan.rng.pick(site.traps), tile)
        elif mark in (DEN, SLEEPERS):
            plan.lairs.append((tile, mark == SLEEPERS))


def _suited(plan: LevelPlan, *, goal: bool) -> list[str]:
    """The prefabs that share a tag with the site, and that do or do not hold a goal."""
    return [
        prefab_id
        for prefab_id, prefab in plan.content.prefab.items()
        if set(prefab.tags) & set(plan.site.tags) and (GOAL in prefab.map) == goal
    ]


def _place(plan: LevelPlan, prefab_id: str, lot: Plot) -> tuple[Plot, Marks] | None:
    """Stamps the prefab on the lot, randomly mirrored and rotated, or returns None if it does not fit.

    It needs open ground all round it, so that it cannot block a route.
    """
    prefab = plan.content.prefab[prefab_id]
    drawn = marks_of(prefab.rows)[:: plan.rng.pick((1, -1))]
    for turns in plan.rng.shuffled(range(4)):
        marks = np.rot90(drawn, turns)
        plot = around(middle_of(lot), *marks.shape)
        ring = plot.inset(-1)
        fits = ring.width <= lot.width and ring.height <= lot.height
        if fits and plan.open()[ring.tiles].all() and not plan.reserved[ring.tiles].any():
            stamp(plan, prefab, marks, (plot.x, plot.y))
            plan.reserved[ring.tiles] = True
            plan.lots.remove(lot)
            plan.pieces.append(prefab_id)
            return plot, marks
    return None
