"""Checks that a loaded world is one that the engine can run. Well-typed JSON can still fail these checks."""

from collections.abc import Iterable, Iterator

import numpy as np

from game.saves.codec import Grid
from game.state import steps
from game.state.campaign.records import CampaignState
from game.state.characters.actor import Actor
from game.state.map.ground import Ground
from game.state.map.layers import TileLayer, coordinates
from game.state.map.local_map import LocalMap
from game.state.world import World

LONGEST_SIDE = 4096
# The limit on stored counts. The engine loops over some of them, so a huge one would hang it.
MAX_COUNT = 10**6


def flaws(world: World) -> Iterator[str]:
    """Yields what is wrong with the world. Take only the first, since later checks rely on earlier ones."""
    if not world.stack or any(m not in world.actors for m in world.party):
        yield "part of the game is missing from it"
    if not 0 <= world.minutes <= MAX_COUNT * 1000:
        yield "its calendar is out of range"
    minutes = [appointment.minute for appointment in world.timetable]
    if minutes != sorted(minutes):
        yield "its calendar is out of order"
    for number, actor in world.actors.items():
        if actor.id != number or len(actor.scores) < 4:
            yield "a character's record is not whole"
        counts = (*actor.scores.values(), *actor.skills.values(), *(item.count for item in actor.items))
        if any(abs(count) > MAX_COUNT for count in counts):
            yield "a character's figures are out of range"
    for step in world.stack:
        yield from _in_step(step, world)
    if world.map:
        yield from _in_fight(world.map, world)
    if world.campaign:
        yield from _in_campaign(world.campaign)


def _in_step(step: steps.Step, world: World) -> Iterator[str]:
    match step:
        case steps.PhaseStep() | steps.MoveStep() | steps.AttackStep() if step.actor not in world.actors:
            yield "it waits on a character who is not there"
        case steps.RoundsStep() | steps.PhaseStep() if world.map is None:
            yield "it waits on a fight that is not there"
        case steps.DelayStep(minutes=count) | steps.DefenceStep(hits=count) if count > MAX_COUNT:
            yield "its unfinished work is out of range"


def _is_valid_grid(grid: Grid, kind: type[np.integer], size: tuple[int, ...]) -> bool:
    """Whether the grid is two-dimensional, with this type and size, and neither empty nor absurdly large."""
    return grid.dtype == kind and grid.shape == size and grid.ndim == 2 and 0 < min(size) <= LONGEST_SIDE


def _indexes_palette(grid: Grid, palette: list[str]) -> bool:
    """Whether the grid is well formed and every cell is a valid index into the palette."""
    return _is_valid_grid(grid, np.uint8, grid.shape) and int(grid.max()) < len(palette)


def _in_ground(ground: Ground) -> Iterator[str]:
    if not (
        _indexes_palette(ground.terrain, ground.palette)
        and _is_valid_grid(ground.elevation, np.int16, ground.size)
    ):
        yield "a map is not whole"


def _is_valid_layer(layer: TileLayer, ground: Ground) -> bool:
    keys, rounds = layer.keys, layer.rounds
    if keys.dtype != np.int32 or rounds.dtype != np.uint16 or keys.ndim != 1 or keys.shape != rounds.shape:
        return False
    if not len(keys) or not rounds.all() or (keys[1:] <= keys[:-1]).any():
        return False
    xs, ys = coordinates(keys)
    corners = [(int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max()))]
    return all(map(ground.holds, [*corners, *(cloud.tile for cloud in layer.clouds)]))


def _in_fight(local_map: LocalMap, world: World) -> Iterator[str]:
    yield from _in_ground(local_map.ground)
    tiles = [thing.tile for things in (world.actors.values(), local_map.piles) for thing in things]
    if not all(map(local_map.ground.holds, tiles)):
        yield "something lies off the map"
    layers = *local_map.layers, *local_map.seen_layers
    if not all(_is_valid_layer(layer, local_map.ground) for layer in layers):
        yield "what lies on the ground is not whole"
    yield from _in_people(world.actors.values(), local_map.ground)
    if not all(0 <= actor.side < len(local_map.sides) for actor in world.actors.values()):
        yield "a character is on no side"
    if any(actor not in world.actors for actor in local_map.queue):
        yield "it waits on a character who is not there"


def _in_people(people: Iterable[Actor], ground: Ground) -> Iterator[str]:
    for actor in people:
        shifts = actor.schedule.stops if actor.schedule else ()
        if actor.schedule and not (shifts and all(shifts)):
            yield "a character's record is not whole"
        tiles = [
            actor.tile,
            actor.errand,
            actor.alert_tile,
            *(stop.tile for stops in shifts for stop in stops),
        ]
        if not all(ground.holds(tile) for tile in tiles if tile):
            yield "something lies off the map"


def _in_campaign(campaign: CampaignState) -> Iterator[str]:
    atlas = campaign.atlas
    marks = (atlas.roads, atlas.seen)
    if not (
        _indexes_palette(atlas.lands, atlas.palette)
        and all(_is_valid_grid(g, np.uint8, atlas.size) for g in marks)
    ):
        yield "the overworld is not whole"
    cells = [campaign.cell, *(cell for place in atlas.places.values() for cell in (place.cell, *place.orbit))]
    if not all(map(atlas.holds, cells)):
        yield "something lies off the overworld"
    if campaign.inside is not None and campaign.inside not in atlas.places:
        yield "the party is in a place that does not exist"
    for level in campaign.levels.values():
        yield from _in_ground(level.ground)
        if not _is_valid_grid(level.seen, np.uint8, level.ground.size):
            yield "a map is not whole"
        if not all(level.ground.holds(fixture.tile) for fixture in level.fixtures):
            yield "something lies off the map"
        if not all(level.ground.holds(placement.tile) for placement in level.placements):
            yield "something lies off the map"
        if not all(_is_valid_layer(layer, level.ground) for layer in level.layers):
            yield "what lies on the ground is not whole"
        yield from _in_people(level.people, level.ground)
