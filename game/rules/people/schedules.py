"""Choosing someone's routine, and fitting it to a level: which bed, which post, and which rooms on a round.

This is done once, when the person is made. A level without rooms still works: every shift is spent at home,
and a round calls at open ground nearby.
"""

from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from game.base.distances import FAR
from game.base.geometry import DIRECTIONS, Tile, bearing, span
from game.base.masks import grown
from game.base.streams import Stream
from game.content.schema.places.routines import Routine, Shift
from game.rules.context import GameContext
from game.rules.people import routines, walking
from game.state.characters.actor import Actor, Schedule, Stop
from game.state.map.level import Level, Placement
from game.state.map.rooms import Room

# A site's own people keep this many tiles from its ways in, so that nobody arrives on top of them.
_CLEAR_OF_ENTRANCES = 8
# The stops of a round over open ground are at least this many tiles from one another.
_STOPS_APART = 3


def suits(ctx: GameContext, actor: Actor, has: list[str], lacks: list[str]) -> bool:
    return all(ctx.has(actor, mark) for mark in has) and not any(ctx.has(actor, mark) for mark in lacks)


def _sleeps(routine: Routine) -> bool:
    return any(shift.asleep for shift in routine.shifts)


def _stays_put(routine: Routine) -> bool:
    return all(shift.at == "home" and not shift.asleep for shift in routine.shifts)


class Scheduler:
    """Gives schedules to the newcomers on the open level, so that no two want one spot at one time."""

    def __init__(self, ctx: GameContext, level: Level, sleepless: Container[str] = ()) -> None:
        self._ctx, self._level, self._sleepless = ctx, level, sleepless
        self._spots = {spot.tile: spot for room in level.rooms for spot in room.spots}
        self._entrances = [
            each.tile for each in level.fixtures if ctx.content.feature[each.kind].role in ("exit", "up")
        ]
        self._roomy = ~grown(walking.costs(ctx) == 0)
        self._keepers: dict[str, int] = {}  # how many have been given each routine
        # The watches of one routine can share a spot, since they want it at different hours.
        self._taken: set[tuple[Tile, int]] = set()
        self._homes = {placement.tile for placement in level.placements}
        for actor in ctx.world.actors.values():
            if actor.schedule and not actor.gone:
                late = actor.schedule.hours_late
                self._taken |= {(stops[0].tile, late) for stops in actor.schedule.stops if len(stops) == 1}

    def schedule(self, actor: Actor, placement: Placement) -> Schedule | None:
        """Returns None if no routine in the content suits the actor."""
        picks = Stream(self._ctx.world.setup.seed, f"routine {actor.id}")
        name = placement.routine or self._pick(actor, placement, picks)
        if name is None:
            return None
        routine = self._ctx.content.routine[name]
        late = self._hours_late(name, placement)
        home = Stop(placement.tile, self._facing(placement, picks))
        # Shifts that ask for the same thing share it, so that someone has one bed and one bench.
        found: dict[tuple[str, ...], tuple[Stop, ...]] = {}
        for shift in routine.shifts:
            if (wanted := (shift.at, *shift.rooms)) not in found:
                found[wanted] = self._stops(shift, home, late, placement.peaceful, picks)
        stops = tuple(found[shift.at, *shift.rooms] for shift in routine.shifts)
        return Schedule(name, stops, late, placement.fixture)

    def _facing(self, placement: Placement, picks: Stream) -> int:
        """Someone at home looks at what they tend or what their spot faces, or else any way."""
        if tended := next((each for each in self._level.fixtures if each.id == placement.fixture), None):
            return bearing(placement.tile, tended.tile)
        spot = self._spots.get(placement.tile)
        return bearing(spot.tile, spot.faces) if spot else picks.below(len(DIRECTIONS))

    def _pick(self, actor: Actor, placement: Placement, picks: Stream) -> str | None:
        """Prefers a routine that names the creature, and then one that fits where and how it was placed."""
        every = self._ctx.content.routine
        names = [name for name, routine in every.items() if actor.origin in routine.creatures] or [
            name
            for name, routine in every.items()
            if routine.weight and suits(self._ctx, actor, routine.has, routine.lacks)
        ]
        if placement.fixture is not None:  # whoever tends something never leaves it
            names = [name for name in names if _stays_put(every[name])]
        if actor.origin in self._sleepless:
            names = [name for name in names if not _sleeps(every[name])]
        elif placement.asleep:
            names = [name for name in names if _sleeps(every[name])] or names
        if (spot := self._spots.get(placement.tile)) and spot.kind in ("post", "work"):
            names = [name for name in names if any(s.at == spot.kind for s in every[name].shifts)] or names
        return picks.weighted(names, [every[name].weight or 1 for name in names]) if names else None

    def _hours_late(self, name: str, placement: Placement) -> int:
        routine, hour = self._ctx.content.routine[name], self._ctx.world.hour
        if placement.asleep and _sleeps(routine):
            if routine.shifts[routines.shift_at(routine, hour)].asleep:
                return 0
            return (hour - next(shift.hour for shift in routine.shifts if shift.asleep)) % 24
        number = self._keepers[name] = self._keepers.get(name, -1) + 1
        return number % routine.watches * 24 // routine.watches

    def _stops(self, shift: Shift, home: Stop, late: int, peaceful: bool, picks: Stream) -> tuple[Stop, ...]:
        if shift.at == "home":
            return (home,)
        steps = self._steps_from(home.tile, shift.reach, peaceful)
        rooms = self._level.rooms
        wanted = [room for room in rooms if self._is_wanted(room, shift)]
        if shift.at == "round":
            return self._round(shift, home, wanted or rooms, steps, picks)
        own = self._spots.get(home.tile)
        if own and own.kind == shift.at:
            return (home,)
        for among in (wanted, rooms):
            free = [
                spot
                for room in among
                for spot in room.spots_for(shift.at)
                if steps[spot.tile] < FAR
                and (spot.tile, late) not in self._taken
                and spot.tile not in self._homes
            ]
            if spot := min(free, key=lambda spot: steps[spot.tile], default=None):
                self._taken.add((spot.tile, late))
                return (Stop(spot.tile, bearing(spot.tile, spot.faces)),)
        return (home,)

    def _is_wanted(self, room: Room, shift: Shift) -> bool:
        words = (room.purpose, *self._ctx.content.room[room.purpose].tags)
        return any(word in shift.rooms for word in words)

    def _steps_from(self, home: Tile, reach: int, peaceful: bool) -> NDArray[np.int32]:
        """The cost of walking to each tile that someone from this home may stop on, and FAR for the rest."""
        field = walking.distances_to(self._ctx, home)
        steps = np.where(field <= reach * self._ctx.rules.scale.tile, field, FAR)
        for x, y in () if peaceful else self._entrances:
            clear = _CLEAR_OF_ENTRANCES
            steps[max(0, x - clear) : x + clear + 1, max(0, y - clear) : y + clear + 1] = FAR
        for fixture in self._level.fixtures:
            steps[fixture.tile] = FAR
        return steps

    def _round(
        self, shift: Shift, home: Stop, rooms: list[Room], steps: NDArray[np.int32], picks: Stream
    ) -> tuple[Stop, ...]:
        """Home, and a tile in each of a few rooms. Open ground makes up the number."""
        usable, tiles = (steps < FAR) & self._roomy, [home.tile]
        for room in picks.shuffled(rooms):
            inside = [tile for tile in room.tiles if steps[tile] < FAR and tile not in self._spots]
            if inside and home.tile not in room.tiles and len(tiles) < shift.stops:
                tiles.append(picks.pick([tile for tile in inside if usable[tile]] or inside))
        ground = np.argwhere(usable if usable.any() else steps < FAR).tolist()
        for _ in range(4 * shift.stops if ground else 0):
            x, y = picks.pick(ground)
            if len(tiles) < shift.stops and all(span((x, y), tile) >= _STOPS_APART for tile in tiles):
                tiles.append((x, y))
        tiles.sort(key=lambda tile: -1 if tile == home.tile else bearing(home.tile, tile))
        # At each stop a walker looks on towards the next, so a watcher can tell where they will go.
        following = [*tiles[1:], tiles[0]]
        return tuple(Stop(tile, bearing(tile, on)) for tile, on in zip(tiles, following, strict=True))
