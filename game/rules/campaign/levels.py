"""The level that the party is on: what it has seen, and what it can use."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.base.distances import FAR, flood
from game.base.errors import Refusal
from game.base.geometry import Tile, adjacent, neighbours, span
from game.content.schema.sites import Feature
from game.rules import sides
from game.rules.campaign import facts
from game.rules.table import Table
from game.rules.viewshed import near_viewshed
from game.state.fight import PARTY
from game.state.level import Fixture, Level

WAYS_OUT = ("exit", "up", "down")


def key(place: int, depth: int) -> str:
    return f"{place}/{depth}"


def current(table: Table) -> Level | None:
    saga = table.world.saga
    return saga.levels[key(saga.inside, saga.depth)] if saga and saga.inside is not None else None


def feature_of(table: Table, fixture: Fixture) -> Feature:
    return table.content.feature[fixture.kind]


def known(level: Level) -> list[Fixture]:
    return [f for f in level.fixtures if level.seen[f.tile] and not f.hidden and not f.spent]


def exploring(table: Table) -> bool:
    """On a level, with no foe about."""
    on_level = table.world.fight is not None and current(table) is not None
    return on_level and all(actor.side == PARTY for actor in table.world.actors.values())


def survey(table: Table, level: Level) -> list[Fixture]:
    """Charts what the hero can see, and gives the fixtures that it shows for the first time."""
    if level.seen.all():
        return []
    before = known(level)
    level.seen = level.seen | near_viewshed(
        table.relief, table.hero.tile, facts.figures_of(table).level_sight
    )
    return [fixture for fixture in known(level) if fixture not in before]


def clear(table: Table, fixture_id: int | None) -> None:
    level = current(table)
    fixture = next((f for f in level.fixtures if f.id == fixture_id), None) if level else None
    if level is None or fixture is None or feature_of(table, fixture).role in (*WAYS_OUT, "service"):
        return
    if feature_of(table, fixture).role == "heart":
        fixture.searched = True  # emptied, but a later quest may still lead here
        return
    fixture.spent = True
    if opened := feature_of(table, fixture).opened:
        ground = level.ground
        palette = ground.palette if opened in ground.palette else [*ground.palette, opened]
        terrain = ground.terrain.copy()
        terrain[fixture.tile] = palette.index(opened)
        level.ground = replace(ground, palette=palette, terrain=terrain)
        if table.world.fight:
            table.fight.ground = level.ground


def distances(table: Table, level: Level) -> NDArray[np.int32]:
    """Effort from the hero to every tile, going well round known traps."""
    cost = table.relief.cost.astype(np.int32) * np.where(table.relief.hazard, 10, 1).astype(np.int32)
    for fixture in known(level):
        if feature_of(table, fixture).role == "trap":
            cost[fixture.tile] *= 200
    return flood(cost, table.hero.tile, table.rules.scale.tile, table.rules.scale.diagonal)


def path_to(distance: NDArray[np.int32], goal: Tile, beside: bool = False) -> list[Tile] | None:
    def around(tile: Tile) -> list[Tile]:
        return [
            t for t in neighbours(tile) if 0 <= t[0] < distance.shape[0] and 0 <= t[1] < distance.shape[1]
        ]

    path = [min([goal, *around(goal)], key=lambda tile: distance[tile]) if beside else goal]
    if distance[path[0]] >= FAR:
        return None
    while distance[path[-1]]:
        here = path[-1]
        nearer = [tile for tile in around(here) if distance[tile] < distance[here]]
        path.append(min(nearer, key=lambda tile: distance[tile] + 2 * span(tile, here)))
    return path[-2::-1]


def frontier(table: Table, level: Level) -> list[Tile] | None:
    """The way to the nearest ground not yet seen."""
    distance = distances(table, level)
    unseen = np.where(level.seen > 0, FAR, distance)
    x, y = np.unravel_index(int(unseen.argmin()), unseen.shape)
    return path_to(distance, (int(x), int(y))) if unseen[x, y] < FAR else None


def check_use(table: Table, fixture_id: int) -> Fixture:
    level = current(table)
    fixture = next((f for f in known(level) if f.id == fixture_id), None) if level else None
    if level is None or fixture is None:
        raise Refusal("There is no such thing here.")
    near = adjacent(table.hero.tile, fixture.tile)
    if exploring(table):
        if not near and path_to(distances(table, level), fixture.tile, beside=True) is None:
            raise Refusal("There is no way to it from here.")
    elif sides.hunted(table):
        raise Refusal("Not in the middle of a fight. Break off to get out.")
    elif not near:
        raise Refusal("There are foes about: creep up to it first.")
    return fixture
