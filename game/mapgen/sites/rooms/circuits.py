"""Wires an interior's machines to what they feed, as its `circuits` say."""

import numpy as np

from game.content.schema.places.interiors import Interior
from game.mapgen.sites.plan import LevelPlan
from game.mapgen.wiring import serve, wire
from game.state.map.level import Placement


def connect(plan: LevelPlan, interior: Interior, people: list[Placement]) -> None:
    for circuit in interior.circuits:
        machine = next((fixture for fixture in plan.fixtures if fixture.kind == circuit.machine), None)
        if machine is None:
            continue
        loads = [fixture.tile for fixture in plan.fixtures if fixture.kind in circuit.feeds]
        loads += [(x, y) for x, y in np.argwhere(plan.has(*circuit.terrain)).tolist()]
        loads += [person.tile for person in people if person.creature in circuit.guns]
        wire(plan.fixtures, machine.tile, loads)
        if circuit.dead_percent and plan.rng.chance(circuit.dead_percent):
            machine.setting = "dry"
        if room := next((room for room in plan.rooms if room.purpose == circuit.serves), None):
            clear = plan.open()
            serve(plan.fixtures, machine.tile, [tile for tile in room.tiles if clear[tile]])
