"""Generates one level: first its layout, then its entrances, goal, set pieces, furniture, traps and dens."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from game.base.errors import GameError, UnknownId, suggestion
from game.base.masks import grown
from game.base.streams import Stream
from game.content.library import Content
from game.mapgen.sites import caves, districts, entrances, furniture, interiors, outdoors
from game.mapgen.sites.dens import place_dens
from game.mapgen.sites.lairs import furnish_lairs
from game.mapgen.sites.plan import LevelPlan
from game.mapgen.sites.rooms import building, circuits, people
from game.mapgen.sites.set_pieces import place_pieces
from game.mapgen.towns.building import build_town
from game.state.campaign.ledger import Ledger
from game.state.map.ground import Ground
from game.state.map.level import Level

_DANGERS = range(1, 6)
_LAYOUTS: dict[str, Callable[[LevelPlan], None]] = {
    "streets": outdoors.streets,
    "stockade": outdoors.stockade,
    "hull": outdoors.hull,
    "rooms": interiors.rooms,
    "halls": interiors.halls,
    "rings": interiors.rings,
    "nave": interiors.nave,
    "burrows": caves.burrows,
    "galleries": caves.galleries,
    "comb": caves.comb,
    "plaza": districts.plaza,
    "ranks": districts.ranks,
    "pods": districts.pods,
    "canal": districts.canal,
    "decks": districts.decks,
    "shacks": districts.shacks,
    "fort": districts.fort,
    "spring": districts.spring,
}


def generate_level(
    content: Content, site_id: str, depth: int, seed: int, danger: int, services: Sequence[str] = ()
) -> Level:
    """The same arguments give the same level, and danger changes only who is there.

    Depth counts from 0. Any depth past the site's last is built as its last, since a saved level may have
    stairs that lead deeper than the site goes today.
    """
    if danger not in _DANGERS:
        raise GameError(f"Danger runs from {_DANGERS[0]} to {_DANGERS[-1]}, not {danger}.")
    plan = plan_level(content, site_id, depth, seed, services)
    if plan.site.interior and plan.site.layout in building.SHAPES:
        plan.placements += people.place_people(plan, plan.site.interior, danger)
        circuits.connect(plan, plan.site.interior, plan.placements)
    else:
        plan.placements += place_dens(plan, danger)
    ground = Ground(
        plan.site.biome, seed, plan.draft.palette, plan.draft.terrain, np.zeros(plan.size, np.int16)
    )
    return Level(
        ground,
        plan.charted.astype(np.uint8),
        plan.fixtures,
        rooms=plan.rooms,
        placements=plan.placements,
        ledger=Ledger() if plan.site.populace else None,
    )


def plan_level(
    content: Content, site_id: str, depth: int, seed: int, services: Sequence[str] = ()
) -> LevelPlan:
    """Runs every stage but the people.

    A site without dwellers is a town's district: it has no heart, and its exits face each other.
    """
    _check_known("site", [site_id], content.site)
    _check_known("feature", services, content.feature)
    site = content.site[site_id]
    if depth < 0:
        raise GameError(f"The levels of the site '{site_id}' count from 0, not from {depth}.")
    plan = LevelPlan(content, site, f"{site_id} {depth} {seed}")
    _check_materials(plan, site_id)
    if site.layout in building.SHAPES:
        plan = building.build(plan, site_id, depth, seed)
    else:
        _fill_open_plan(plan, site_id, depth, seed, services)
    if plan.materials.bulk:
        plan.lay(
            ~grown(~plan.has(plan.materials.wall, plan.materials.front or plan.materials.wall)),
            plan.materials.bulk,
        )
    return plan


def _fill_open_plan(plan: LevelPlan, site_id: str, depth: int, seed: int, services: Sequence[str]) -> None:
    """The stages for a layout that has no interior: a district, or a site that is strewn with things."""
    site = plan.site
    _LAYOUTS[site.layout](plan)
    plan.join()
    entrances.place_entrances(plan, depth)
    if depth < site.levels - 1:
        entrances.place_goal(plan, "down")
    elif site.dwellers:
        entrances.place_goal(plan, "heart")
    place_pieces(plan, Stream(f"{site_id} {seed}", "pieces"), depth)
    if site.barriers:
        entrances.place_closets(plan, plan.rng.between(1, 2) if site.prizes else 0)
        entrances.place_short_cut(plan)
    build_town(plan, services)
    furniture.place_lamps(plan)
    if site.dwellers:
        furnish_lairs(plan)
    furniture.place_clutter(plan)
    furniture.place_things(plan)
    if site.traps:
        entrances.place_traps(plan, plan.rng.between(1, 3) + depth)


def _check_known(kind: str, names: Sequence[str], known: Mapping[str, object]) -> None:
    for name in names:
        if name not in known:
            raise UnknownId(f"There is no {kind} '{name}'.{suggestion(name, known)}")


def _check_materials(plan: LevelPlan, site_id: str) -> None:
    for part in ("ground", "floor", "path", "rough", "door", "wall"):
        terrain_id, bars = getattr(plan.materials, part), part == "wall"
        if plan.draft.is_blocking(terrain_id) != bars:
            needs = "bar walking" if bars else "be walkable"
            raise GameError(f"The {part} of the site '{site_id}' must {needs}; '{terrain_id}' will not do.")
