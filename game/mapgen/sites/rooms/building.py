"""Builds one level of an interior, stage by stage."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from game.base.errors import GameError
from game.base.geometry import Tile
from game.base.masks import grown
from game.base.streams import Stream
from game.content.schema.places.interiors import Interior
from game.mapgen.rectangles import Plot, middle_of
from game.mapgen.sites import entrances, furniture, lairs, set_pieces
from game.mapgen.sites.furnishing import furnish
from game.mapgen.sites.plan import LevelPlan
from game.mapgen.sites.rooms import people, shapes
from game.mapgen.sites.rooms.chambers import Chamber, Misfit, Outline, build_walls
from game.mapgen.sites.rooms.openings import Openings
from game.mapgen.sites.rooms.purposes import Wards, assign
from game.state.map.rooms import RoomSpot

_TRIES = 40
_VERGE = 2  # tiles between the edge of the map and a way out that is under the sky
SHAPES: dict[str, Callable[[LevelPlan, Outline], None]] = {
    "corridor": shapes.corridor,
    "aisle": shapes.aisle,
    "holds": shapes.holds,
    "works": shapes.works,
    "wheel": shapes.wheel,
    "tunnels": shapes.tunnels,
    "workings": shapes.workings,
    "cells": shapes.cells,
    "huts": shapes.huts,
    "blocks": shapes.blocks,
}


def build(blank: LevelPlan, site_id: str, depth: int, seed: int) -> LevelPlan:
    """Tries afresh until the level has every way and machine that its site calls for."""
    content, site = blank.content, blank.site
    assert site.interior is not None
    for attempt in range(_TRIES):
        plan = LevelPlan(content, site, f"{site_id} {depth} {seed} {attempt}")
        try:
            _build(plan, site.interior, depth, Stream(f"{site_id} {seed}", "pieces"))
        except Misfit:
            continue
        return plan
    raise GameError(f"The site '{site.name}' has no room for its rooms, ways and machines. Make it larger.")


def _build(plan: LevelPlan, interior: Interior, depth: int, deck: Stream) -> None:
    outline = Outline(plan.size)
    SHAPES[plan.site.layout](plan, outline)
    _turn(plan, outline)
    chambers = build_walls(plan, outline)
    wards = assign(plan, interior, chambers, depth)
    for chamber in set(chambers) - set(wards.everything):
        plan.lay(chamber.tiles, plan.materials.wall)
    openings = Openings(plan, interior, wards)
    front_door = openings.cut_front_door()
    openings.cut_ways(depth)
    openings.cut_doors()
    _place_entrances(plan, wards, depth)
    for chamber in _with_passages_whole(wards.everything):
        _fit_out(plan, chamber, wards, depth, front_door, deck)
    needed = {circuit.machine for circuit in interior.circuits if not circuit.optional}
    if not needed <= {fixture.kind for fixture in plan.fixtures}:
        raise Misfit
    if not people.has_places(plan):
        raise Misfit
    for fixture in plan.fixtures:
        plan.reserved[plan.square(fixture.tile, 1).tiles] = True
    if wards.starts[0].outside:
        plan.charted = grown(wards.starts[0].tiles)
    _ruin(plan, interior, wards)
    lairs.furnish_some(plan, [spot.tile for room in plan.rooms for spot in room.spots[:1]])
    furniture.place_clutter(plan)
    furniture.place_things(plan)
    if plan.site.traps:
        entrances.place_traps(plan, plan.rng.between(1, 2))


def _with_passages_whole(chambers: list[Chamber]) -> list[Chamber]:
    """Huts may cut a yard in pieces. It is still one room, with one bell."""
    first: dict[int, Chamber] = {}
    for chamber in chambers:
        if chamber.passage is not None:
            whole = first.setdefault(chamber.passage, chamber)
            whole.tiles = whole.tiles | chamber.tiles
    return [chamber for chamber in chambers if chamber.passage is None or first[chamber.passage] is chamber]


def _turn(plan: LevelPlan, outline: Outline) -> None:
    """Mirrors what the layout drew, so that the keep is not always in the east."""
    across, down = plan.rng.pick((1, -1)), plan.rng.pick((1, -1))
    outline.numbers = outline.numbers[::across, ::down].copy()
    plan.draft.terrain = plan.draft.terrain[::across, ::down].copy()
    outline.lots = [
        Plot(x if across > 0 else plan.width - x - w, y if down > 0 else plan.height - y - h, w, h)
        for x, y, w, h in outline.lots
    ]


def _place_entrances(plan: LevelPlan, wards: Wards, depth: int) -> None:
    assert wards.keep.lot is not None
    far = plan.radius(middle_of(wards.keep.lot))
    clear = plan.open() & ~grown(plan.reserved)
    for chamber in wards.starts:
        free = chamber.tiles & clear & plan.area(plan.whole.inset(_VERGE if chamber.outside else 1))
        if not free.any():
            raise Misfit
        tile = plan.best(far, free)
        plan.put(entrances.feature_for(plan, "up" if depth else "exit"), tile)
        plan.entrances.append(tile)
        clear &= plan.radius(tile) > (plan.height // 2 if chamber.outside else 2)


def _fit_out(
    plan: LevelPlan, chamber: Chamber, wards: Wards, depth: int, front_door: Tile, deck: Stream
) -> None:
    """Stamps the chamber's set piece if it has one, and furnishes what is left."""
    marked, pieces = len(plan.lairs), len(plan.pieces)
    if chamber.lot:
        plan.lots = [chamber.lot]
        if chamber is wards.keep:
            _place_goal(plan, chamber.lot, depth)
        else:
            set_pieces.place_pieces(plan, deck, depth)
    elif chamber in wards.shut and plan.site.prizes and not plan.content.room[chamber.purpose].door:
        middle = plan.random_tile(chamber.tiles & ~grown(~chamber.tiles))
        if middle:
            plan.put(plan.rng.pick(plan.site.prizes), middle, apart=0)
    room = furnish(plan, chamber.purpose, chamber.tiles, front_door if chamber is wards.guard else None)
    if len(plan.pieces) > pieces:
        spots = [RoomSpot("bed" if asleep else "work", tile, tile) for tile, asleep in plan.lairs[marked:]]
        plan.rooms[-1] = replace(room, piece=plan.pieces[-1], spots=(*room.spots, *spots))


def _place_goal(plan: LevelPlan, lot: Plot, depth: int) -> None:
    last = depth >= plan.site.levels - 1
    tile = set_pieces.place_heart_piece(plan, lot) if last else None
    plan.put(entrances.feature_for(plan, "heart" if last else "down"), tile or middle_of(lot))


def _ruin(plan: LevelPlan, interior: Interior, wards: Wards) -> None:
    """Brings some walls down to waist height, but none of the keep's or a shut room's."""
    if interior.ruined:
        sound = grown(np.any([chamber.tiles for chamber in (wards.keep, *wards.shut)], axis=0))
        damage = plan.noise("damage", 6) + (plan.draft.noise.white("chips") - 0.5) * 0.4
        walls = plan.has(plan.materials.wall) & ~sound & ~grown(plan.has(plan.materials.door))
        if walls.any():
            plan.lay(
                walls & (damage > np.percentile(damage[walls], 100 - interior.ruined)), plan.materials.low
            )
