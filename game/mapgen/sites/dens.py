"""Places a level's dens: the groups of creatures that live there."""

from game.base.geometry import Tile
from game.base.masks import Mask, grown
from game.content.schema.places.sites import Dweller
from game.mapgen.sites.plan import LevelPlan
from game.state.map.level import Placement

QUIET = 14  # no den is within this many tiles of an entrance
APART = 7  # no den is within this many tiles of another
MOST_DENS = 4
_LOW_DANGER = 2  # up to this danger, a den holds only one or two creatures of one kind
ASLEEP = 30  # the percent chance that a den outside a set piece is asleep


def near_entrances(plan: LevelPlan) -> Mask:
    return plan.area(*(plan.square(entrance, QUIET) for entrance in plan.entrances))


def place_dens(plan: LevelPlan, danger: int) -> list[Placement]:
    """Fills the lairs that earlier stages have marked, and puts the rest where there is room to fight."""
    table = [row for row in plan.site.dwellers if row.least <= danger <= row.most]
    if not table:
        return []
    allowed = plan.open() & ~near_entrances(plan)
    for fixture in plan.fixtures:
        allowed[fixture.tile] = False
    safe, roomy = plan.safe(), ~grown(~plan.open())
    lairs = list(plan.lairs)
    dens: list[Placement] = []
    for _ in range(group_count(plan, danger)):
        lairs = [lair for lair in lairs if allowed[lair[0]]]
        tile: Tile | None
        if lairs:
            tile, asleep = lairs[0]
        else:
            tile = plan.random_tile(allowed & safe & roomy) or plan.random_tile(allowed & safe)
            asleep = plan.rng.chance(ASLEEP)
        if tile:
            group = pick_group(plan, table, danger)
            asleep = asleep and all(row.sleeps for row in group)
            dens += [Placement(row.creature, tile, asleep=asleep) for row in group]
            allowed[plan.square(tile, APART).tiles] = False
    return dens


def group_count(plan: LevelPlan, danger: int) -> int:
    return plan.rng.between(2, 3) if danger <= _LOW_DANGER else plan.rng.between(3, MOST_DENS)


def pick_group(plan: LevelPlan, table: list[Dweller], danger: int) -> list[Dweller]:
    """Picks a leader, and followers from its faction whose pack size is at least the leader's."""
    rng, creatures = plan.rng, plan.content.creature
    leader = rng.weighted(table, [row.weight for row in table])
    if danger <= _LOW_DANGER:
        return [leader] * rng.between(1, min(leader.pack, 2 if danger > leader.least else 1))
    kin = [
        row
        for row in table
        if row.pack >= leader.pack and creatures[row.creature].faction == creatures[leader.creature].faction
    ]
    followers = rng.between(leader.pack // 2, leader.pack - 1) if danger > leader.least else 0
    return [leader, *(rng.weighted(kin, [row.weight for row in kin]) for _ in range(followers))]
