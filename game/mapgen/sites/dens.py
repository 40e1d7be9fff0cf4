"""Who lives on a level, and where."""

from game.base.geometry import Tile
from game.content.schema.sites import Dweller
from game.mapgen.noise import grown
from game.mapgen.sites.plan import LevelPlan
from game.state.map.level import Den

QUIET = 14  # tiles around a way in that hold no den
_APART = 7
_GENTLE = 2  # up to this danger, a den is one or two of a kind
_ASLEEP = 30  # percent


def place_dens(plan: LevelPlan, danger: int) -> list[Den]:
    """Set pieces are manned first. The rest go where there is room to fight."""
    table = [row for row in plan.site.dwellers if row.least <= danger <= row.most]
    if not table:
        return []
    allowed = plan.open() & ~plan.area(*(plan.square(entrance, QUIET) for entrance in plan.entrances))
    for fixture in plan.fixtures:
        allowed[fixture.tile] = False
    safe, roomy = plan.safe(), ~grown(~plan.open())
    lairs = list(plan.lairs)
    dens = []
    for _ in range(plan.luck.between(2, 3) if danger <= _GENTLE else plan.luck.between(3, 4)):
        lairs = [lair for lair in lairs if allowed[lair[0]]]
        tile: Tile | None
        if lairs:
            tile, asleep = lairs[0]
        else:
            tile = plan.spot(allowed & safe & roomy) or plan.spot(allowed & safe)
            asleep = plan.luck.chance(_ASLEEP)
        if tile:
            band = _band(plan, table, danger)
            dens.append(Den(tile, [row.creature for row in band], asleep and all(row.sleeps for row in band)))
            allowed[plan.square(tile, _APART).tiles] = False
    return dens


def _band(plan: LevelPlan, table: list[Dweller], danger: int) -> list[Dweller]:
    """A leader, and followers of its faction that run in packs at least as large."""
    luck, creatures = plan.luck, plan.content.creature
    leader = luck.weighted(table, [row.weight for row in table])
    if danger <= _GENTLE:
        return [leader] * luck.between(1, min(leader.pack, 2 if danger > leader.least else 1))
    kin = [
        row
        for row in table
        if row.pack >= leader.pack and creatures[row.creature].faction == creatures[leader.creature].faction
    ]
    followers = luck.between(leader.pack // 2, leader.pack - 1) if danger > leader.least else 0
    return [leader, *(luck.weighted(kin, [row.weight for row in kin]) for _ in range(followers))]
