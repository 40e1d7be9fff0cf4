"""Decides what each chamber of a level is for."""

from dataclasses import dataclass

from game.base.masks import grown
from game.content.schema.places.interiors import Interior
from game.mapgen.sites.plan import LevelPlan
from game.mapgen.sites.rooms.chambers import Chamber, Misfit, depths

_EARSHOT = 6  # tiles from the entrance within which a guard room is the last choice
_LEAST_GUARD_ROOM = 20  # tiles
_LEAST_WALL = 9  # tiles of the keep's wall that must be left for the other ways in


@dataclass
class Wards:
    """The chambers by the part that they play."""

    keep: Chamber
    guard: Chamber  # the keep's only plain door opens on to it
    starts: list[Chamber]  # where the party comes in
    outer: list[Chamber]  # all that can be walked through without passing the guards or a barrier
    shut: list[Chamber]  # those that barriers close

    @property
    def everything(self) -> list[Chamber]:
        return [*self.outer, *self.shut, self.guard, self.keep]


def assign(plan: LevelPlan, interior: Interior, chambers: list[Chamber], depth: int) -> Wards:
    """Gives each chamber its purpose. One that cannot be reached is left out."""
    *others, keep = chambers
    plain = [chamber for chamber in others if chamber.passage is None and chamber.lot is None]
    start = next((chamber for chamber in others if chamber.outside), None)
    if start is None:
        far = depths(keep, others)
        start = max(plan.rng.shuffled(plain), key=lambda chamber: (far.get(chamber, 0), -chamber.size))
        start.purpose = interior.entrance
    guard, outer = _guard_room(plan, keep, start, others)
    wards = Wards(keep, guard, [start], outer, [])
    keep.purpose = interior.keep if depth >= plan.site.levels - 1 else interior.stairs or interior.keep
    guard.purpose = interior.guard
    for chamber in outer:
        if chamber.passage is not None:
            chamber.purpose = interior.passages[min(chamber.passage, len(interior.passages) - 1)]
        elif chamber.lot:
            chamber.purpose = interior.spare[0]
    if behind := [chamber for chamber in keep.crossings if chamber in outer and not chamber.purpose]:
        min(behind, key=lambda chamber: chamber.size).purpose = interior.back
    for purpose_id in interior.rooms_at(depth):
        _find_room(plan, wards, purpose_id)
    for number, chamber in enumerate(chamber for chamber in wards.outer if not chamber.purpose):
        chamber.purpose = interior.spare[number % len(interior.spare)]
    if depth == 0:
        wards.starts.append(_back_door(plan, wards))
    return wards


def _guard_room(
    plan: LevelPlan, keep: Chamber, start: Chamber, others: list[Chamber]
) -> tuple[Chamber, list[Chamber]]:
    """Picks the keep's nearest neighbour that can be gone round, and returns it with the outer chambers."""
    near = depths(start, others)
    choices = [chamber for chamber in plan.rng.shuffled(list(keep.crossings)) if chamber in near]
    by_the_door = grown(start.tiles, 0 if start.outside else _EARSHOT)
    choices.sort(key=lambda each: (bool(by_the_door[each.tiles].any()), near[each], each.size))
    for guard in choices:
        if guard is start or guard.passage is not None or guard.lot or guard.size < _LEAST_GUARD_ROOM:
            continue
        outer = list(depths(start, (chamber for chamber in others if chamber is not guard)))
        wall = sum(len(crossings) for chamber, crossings in keep.crossings.items() if chamber in outer[1:])
        if wall >= _LEAST_WALL and len(outer) >= len(near) - 2:
            return guard, outer
    raise Misfit


def _find_room(plan: LevelPlan, wards: Wards, purpose_id: str) -> None:
    purpose = plan.content.room[purpose_id]
    free = plan.rng.shuffled([chamber for chamber in wards.outer if not chamber.purpose])
    if purpose.size != "any":
        free.sort(key=lambda chamber: chamber.size, reverse=purpose.size == "large")
    for chamber in free:
        if purpose.shut:
            rest = [other for other in wards.outer if other is not chamber]
            cuts_off = len(depths(wards.starts[0], rest)) < len(rest) or any(
                set(rest).isdisjoint(other.crossings) for other in (wards.guard, *wards.shut)
            )
            if cuts_off or chamber in wards.keep.crossings:
                continue
            wards.outer, wards.shut = rest, [*wards.shut, chamber]
        chamber.purpose = purpose_id
        return


def _back_door(plan: LevelPlan, wards: Wards) -> Chamber:
    """Where the second way in from the waste is: far from the first, and clear of the keep."""
    first = wards.starts[0]
    if first.outside:
        return first
    far = depths(first, wards.outer)
    quiet = [
        chamber
        for chamber in wards.outer
        if not (chamber in wards.keep.crossings or chamber in wards.guard.crossings or chamber.lot)
        and chamber is not first
    ]
    return max(
        quiet,
        key=lambda chamber: (not plan.content.room[chamber.purpose].manned, far[chamber]),
        default=first,
    )
