"""Sets scenery beside the places where a level's dens will be, so that a fight there has something to use."""

import numpy as np

from game.base.geometry import DIRECTIONS, Tile
from game.base.masks import Mask, grown
from game.content.schema.combat.scenery import Scenery
from game.mapgen.drawings import deck, facing
from game.mapgen.sites import dens
from game.mapgen.sites.furniture import can_walk_round, free_tiles
from game.mapgen.sites.plan import LevelPlan

_REACHES = 2, 3, 4  # tiles from a lair to the middle of its scenery, in the order that they are tried
_OTHER_ROOMS = 3  # places without a den that are furnished too, since a fight moves about
_LEAST_SHARE = 0.7  # of a drawing that must fit, since walls may cut it


def furnish_lairs(plan: LevelPlan) -> None:
    """Furnishes the lairs that set pieces have marked, and adds others until every den can have one."""
    names = deck(plan.content, plan.site.biome, "den", plan.rng)
    if not names:
        return
    allowed = ~dens.near_entrances(plan)
    lairs = []
    for tile, asleep in plan.lairs:
        if allowed[tile]:
            lairs.append((tile, asleep))
            allowed[plan.square(tile, dens.APART).tiles] = False
    allowed &= plan.safe() & free_tiles(plan) & ~grown(~plan.open())
    while len(lairs) < dens.MOST_DENS and (spot := plan.random_tile(allowed)):
        lairs.append((spot, plan.rng.chance(dens.ASLEEP)))
        allowed[plan.square(spot, dens.APART).tiles] = False
    plan.lairs, spots = lairs, [tile for tile, _ in lairs]
    for _ in range(_OTHER_ROOMS):
        if spot := plan.random_tile(allowed):
            spots.append(spot)
            allowed[plan.square(spot, dens.APART).tiles] = False
    for tile in spots:
        plan.reserved[tile] = True
    for number, tile in enumerate(spots):
        turn = number % len(names)
        choices = [plan.content.scenery[name] for name in names[turn:] + names[:turn]]
        free = _in_the_room(plan, tile)
        any(_set_beside(plan, scenery, tile, reach, free) for reach in _REACHES for scenery in choices)


def furnish_some(plan: LevelPlan, tiles: list[Tile]) -> None:
    """Sets one piece of scenery beside each of a few tiles, in rooms that are furnished already."""
    names = deck(plan.content, plan.site.biome, "den", plan.rng)
    for name, tile in zip(names, plan.rng.shuffled(tiles)[:_OTHER_ROOMS], strict=False):
        free = _in_the_room(plan, tile)
        any(_set_beside(plan, plan.content.scenery[name], tile, reach, free) for reach in _REACHES[:2])


def _set_beside(plan: LevelPlan, scenery: Scenery, lair: Tile, reach: int, free: Mask) -> bool:
    """Sets the scenery on the first side of the lair that has room. Returns False if none has."""
    open_before = plan.open()
    for dx, dy in plan.rng.shuffled(DIRECTIONS):
        marks = facing(scenery, dx, dy, plan.rng)
        left, top = lair[0] + dx * reach - marks.shape[0] // 2, lair[1] + dy * reach - marks.shape[1] // 2
        drawn = [
            ((left + x, top + y), mark) for (x, y), mark in np.ndenumerate(marks) if mark in scenery.legend
        ]
        clear, fitting = open_before.copy(), {}
        for tile, mark in drawn:
            terrain_id = scenery.legend[mark]
            if not (plan.whole.holds(tile) and free[tile]):
                continue
            if not plan.draft.is_blocking(terrain_id):
                fitting[tile] = terrain_id
            elif can_walk_round(clear, tile):
                fitting[tile], clear[tile] = terrain_id, False
        # What comes in pairs, such as a cable and its pool, is no use with one of them missing.
        if len(fitting) >= _LEAST_SHARE * len(drawn) and set(fitting.values()) == set(
            scenery.legend.values()
        ):
            for tile, terrain_id in fitting.items():
                plan.lay(tile, terrain_id)
                plan.reserved[tile] = True
            return True
    return False


def _in_the_room(plan: LevelPlan, lair: Tile) -> Mask:
    """The free tiles within a few steps of the lair, which leaves out those behind a wall."""
    clear, near = plan.open(), plan.area(plan.square(lair, 0))
    for _ in range(_REACHES[-1] + 1):
        near = grown(near) & clear
    return near & free_tiles(plan)
