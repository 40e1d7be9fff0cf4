"""Builds a town on a district's streets: its landmark, then its shops and homes, and then its people."""

from collections.abc import Sequence

from game.base.masks import Mask, grown
from game.content.schema.places.town_life import Populace
from game.mapgen.rectangles import cells, middle_of
from game.mapgen.sites import furniture
from game.mapgen.sites.furnishing import furnish
from game.mapgen.sites.plan import LevelPlan
from game.mapgen.towns import premises
from game.state.map.level import Placement


def build_town(plan: LevelPlan, services: Sequence[str]) -> None:
    """A service that gets no room is a stall in the street, as all are in a district with no populace."""
    populace, stalls = plan.site.populace, list(services)
    if populace and plan.content.campaign.towns:
        _raise_landmark(plan, populace)
        for service_id in sorted(plan.rng.shuffled(services), key=lambda name: _can_be_a_stall(plan, name)):
            rented = plan.content.feature[service_id].premises
            if rented and (room := premises.hollow(plan)):
                stalls.remove(service_id)
                tile = premises.fit_shop(plan, room, service_id)
                counter = next(fixture.id for fixture in plan.fixtures if fixture.kind == service_id)
                plan.placements.append(Placement(rented.keeper, tile, rented.routine, True, fixture=counter))
        for purpose_id in populace.rooms:
            if room := premises.hollow(plan):
                premises.fit_home(plan, room, purpose_id)
    furniture.place_services(plan, stalls)
    if populace and plan.content.campaign.towns:
        _mark_corners(plan, plan.content.campaign.towns.street)
        _place_crowds(plan, populace)


def _can_be_a_stall(plan: LevelPlan, service_id: str) -> bool:
    counter = plan.content.feature[service_id].counter
    return counter is None or "changes" not in counter.offers


def _raise_landmark(plan: LevelPlan, populace: Populace) -> None:
    if not (populace.landmark and plan.inmost):
        return
    plot = plan.inmost
    plan.lay(plot, populace.footing or plan.materials.wall)
    plan.put(populace.landmark, (middle_of(plot)[0], plot.y + plot.height - 1))
    plan.reserved[plot.inset(-1).tiles] = True


def _streets(plan: LevelPlan) -> Mask:
    return furniture.free_tiles(plan) & ~plan.has(plan.materials.rough) & plan.area(plan.whole.inset(2))


def _mark_corners(plan: LevelPlan, purpose_id: str) -> None:
    """Marks small patches of street all over the district, for people to stand at and walk between."""
    for cell in cells(plan.whole.inset(2), 4, 3).values():
        roomy = ~grown(~_streets(plan))
        if roomy.any():
            patch = plan.square(plan.best(-plan.radius(middle_of(cell)), roomy), 1)
            furnish(plan, purpose_id, plan.area(patch))
            plan.reserved[patch.tiles] = True


def _place_crowds(plan: LevelPlan, populace: Populace) -> None:
    free = _streets(plan)
    for crowd in populace.crowds:
        for _ in range(crowd.count):
            if tile := plan.random_tile(free):
                plan.placements.append(Placement(crowd.creature, tile, crowd.routine, peaceful=True))
                plan.reserved[tile] = True
                free[plan.square(tile, 1).tiles] = False
