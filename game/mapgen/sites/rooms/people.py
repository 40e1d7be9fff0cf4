"""Mans an interior: one faction holds it, and others may have got in or been shut in."""

from msgspec.structs import replace

from game.base.geometry import Tile, steps
from game.content.schema.places.interiors import Interior
from game.content.schema.places.sites import Dweller
from game.mapgen.sites import dens
from game.mapgen.sites.plan import LevelPlan
from game.state.map.level import Placement
from game.state.map.rooms import Room

QUIET = 8  # nobody is placed within this many tiles of an entrance


def place_people(plan: LevelPlan, interior: Interior, danger: int) -> list[Placement]:
    """The first group guards the keep's door. The rest are at work, at table or in bed."""
    holders, others = _tables(plan, interior, danger)
    if not holders:
        return []
    rooms, taken = plan.content.room, {fixture.tile for fixture in plan.fixtures}
    guard_room, keep = plan.rooms[-2:]
    homes = [room for room in plan.rng.shuffled(plan.rooms[:-2]) if _places(plan, room, taken)]
    manned = [room for room in homes if rooms[room.purpose].manned == "holders"]
    lairs = [room for room in homes if rooms[room.purpose].manned == "others"]
    groups = dens.group_count(plan, danger)
    people = _group(plan, guard_room, holders, danger, taken)
    for room in homes:
        if kept := [row for row in others if row.creature in rooms[room.purpose].kept]:
            faction = plan.content.creature[holders[0].creature].faction
            people += [replace(each, faction=faction) for each in _group(plan, room, kept, danger, taken)]
            groups -= 1
    if others and lairs:
        people += _group(plan, lairs[0], others, danger, taken)
        groups -= 1
    for room in manned[: max(1, groups - 1)]:
        people += _group(plan, room, holders, danger, taken)
    return people + _doorkeepers(plan, holders, keep, taken)


def has_places(plan: LevelPlan) -> bool:
    """Whether the guards, and one more group if any room is for one, can be put clear of the entrances."""
    taken = {fixture.tile for fixture in plan.fixtures}
    manned = [room for room in plan.rooms[:-2] if plan.content.room[room.purpose].manned == "holders"]
    return (
        all(_is_quiet(plan, spot.tile) for spot in plan.rooms[-2].spots[:1])
        and bool(_places(plan, plan.rooms[-2], taken))
        and (not manned or any(_places(plan, room, taken) for room in manned))
    )


def _is_quiet(plan: LevelPlan, tile: Tile) -> bool:
    return all(steps(tile, entrance) > QUIET for entrance in plan.entrances)


def _tables(plan: LevelPlan, interior: Interior, danger: int) -> tuple[list[Dweller], list[Dweller]]:
    """The rows of the site's dwellers that hold it at this danger, and those that do not."""
    table = [row for row in plan.site.dwellers if row.least <= danger <= row.most]
    factions = [plan.content.creature[row.creature].faction for row in table]
    holder = next((name for name in [*interior.held_by, *factions] if name in factions), None)
    return (
        [row for row, faction in zip(table, factions, strict=True) if faction == holder],
        [row for row, faction in zip(table, factions, strict=True) if faction != holder],
    )


def _places(plan: LevelPlan, room: Room, taken: set[Tile]) -> list[tuple[Tile, bool]]:
    """Where people may be put in a room, best first, and whether each is a bed."""
    clear = plan.open()
    spots = [(spot.tile, spot.kind == "bed") for spot in room.spots]
    anchor = spots[0][0] if spots else room.tiles[len(room.tiles) // 2]
    rest = [] if room.piece else sorted(room.tiles, key=lambda tile: steps(tile, anchor))
    return [
        (tile, bed)
        for tile, bed in [*spots, *((tile, False) for tile in rest)]
        if clear[tile]
        and tile not in taken
        and not plan.content.terrain[plan.draft.palette[plan.draft.terrain[tile]]].triggers
        and _is_quiet(plan, tile)
    ]


def _group(
    plan: LevelPlan, room: Room, table: list[Dweller], danger: int, taken: set[Tile]
) -> list[Placement]:
    people, places = [], _places(plan, room, taken)
    for row in dens.pick_group(plan, table, danger):
        if place := next((place for place in places if place[0] not in taken), None):
            taken.add(place[0])
            people.append(Placement(row.creature, place[0], asleep=place[1] and row.sleeps))
    return people


def _doorkeepers(plan: LevelPlan, holders: list[Dweller], keep: Room, taken: set[Tile]) -> list[Placement]:
    """Someone who would rather talk than fight stands behind each barrier of the keep that is tended."""
    people, clear = [], plan.open()
    for fixture in plan.fixtures:
        if plan.content.feature[fixture.kind].tended:
            tile = min(
                (tile for tile in keep.tiles if clear[tile] and tile not in taken),
                key=lambda tile: (steps(tile, fixture.tile) < 2, steps(tile, fixture.tile)),
            )
            if steps(tile, fixture.tile) <= 3:
                taken.add(tile)
                people.append(Placement(holders[0].creature, tile, peaceful=True, fixture=fixture.id))
    return people
