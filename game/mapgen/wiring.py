"""Wires a level's machines together while it is being generated.

Place each machine as any other feature, and then say what feeds what:

    plan.put(engine_feature, engine)
    plan.put(panel_feature, panel)
    wire(plan.fixtures, engine, [panel, pump])
    wire(plan.fixtures, panel, [*lamps, door, gun])
    serve(plan.fixtures, pump, cellar_tiles)

A thing has power while any machine that feeds it has. What nothing feeds runs on a cell of its own.
"""

from collections.abc import Iterable

from game.base.errors import GameError
from game.base.geometry import Tile
from game.state.map.level import MapObject


def wire(fixtures: list[MapObject], machine: Tile, loads: Iterable[Tile]) -> None:
    """Has a machine feed the tiles of other machines, powered doors, lamps, alarms or fixed guns."""
    feeder = _at(fixtures, machine)
    feeder.feeds = sorted({*feeder.feeds, *((int(x), int(y)) for x, y in loads)} - {machine})


def serve(fixtures: list[MapObject], machine: Tile, room: Iterable[Tile]) -> None:
    """Says which tiles a pump floods and drains, or an air plant fills and clears."""
    _at(fixtures, machine).serves = sorted((int(x), int(y)) for x, y in room)


def _at(fixtures: list[MapObject], tile: Tile) -> MapObject:
    for fixture in fixtures:
        if fixture.tile == tile:
            return fixture
    raise GameError(f"There is no machine at {tile} to wire.")
