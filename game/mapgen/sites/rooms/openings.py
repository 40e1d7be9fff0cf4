"""Cuts a level's doors, and the barriers that are the other ways into its keep and its shut rooms."""

from collections import deque

import numpy as np

from game.base.geometry import Tile
from game.content.schema.places.interiors import Interior
from game.mapgen.sites.plan import LevelPlan
from game.mapgen.sites.rooms.chambers import Chamber, Misfit, WallCut
from game.mapgen.sites.rooms.purposes import Wards

_LOOPS = 35  # the percent of walls that get a door although there is already a way round
_FENCE_GATES = 2  # openings between two stretches of open ground
_APART = 2  # tiles of wall between one opening and the next
_KEEP_WAYS = 5
_LEAST_KEEP_WAYS = 4
_SHUT_ROOM_WAYS = 2
_WAYS_FROM_A_ROOM = 2


class Openings:
    def __init__(self, plan: LevelPlan, interior: Interior, wards: Wards) -> None:
        self.plan, self.interior, self.wards = plan, interior, wards
        self.crowded = np.zeros(plan.size, bool)  # too near an opening to have another

    def cut_front_door(self) -> Tile:
        """Joins the keep to the guard room by a door that is never locked, so no goal is out of reach."""
        crossing = self._door(self.wards.guard, self.wards.keep, always=True)
        if crossing is None:
            raise Misfit
        return crossing.tiles[0]

    def cut_doors(self) -> None:
        """Joins the outer rooms: to the passages first, then by the fewest doors, and then in loops."""
        rng, outer = self.plan.rng, self.wards.outer
        group = {chamber: number for number, chamber in enumerate(outer)}
        pairs = rng.shuffled([(a, b) for a in outer for b in a.crossings if group.get(b, -1) > group[a]])
        pairs.sort(key=lambda pair: -sum(map(self._is_thoroughfare, pair)))
        for a, b in pairs:
            if a.passage is not None and b.passage is not None:
                for _ in range(_FENCE_GATES - 1):
                    self._door(a, b)
            looped = rng.chance(_LOOPS // 3 if a.outside or b.outside else _LOOPS)
            if (group[a] != group[b] or looped) and self._door(a, b):
                group = {chamber: group[a] if own == group[b] else own for chamber, own in group.items()}
        approaches = [chamber for chamber in self.wards.guard.crossings if chamber in group]
        approaches.sort(key=lambda chamber: not self._is_thoroughfare(chamber))
        doors = [self._door(chamber, self.wards.guard) for chamber in approaches[:2] if not chamber.outside]
        if len(set(group.values())) > 1 or not any(doors):
            raise Misfit

    def _is_thoroughfare(self, chamber: Chamber) -> bool:
        return chamber.passage is not None and not chamber.outside

    def cut_ways(self, depth: int) -> None:
        """The keep takes the first of the site's ways, each from the next side. Shut rooms take the rest."""
        wards, ways = self.wards, deque(self.interior.ways_at(depth))
        sides = [side for side in wards.keep.crossings if side in wards.outer and side not in wards.starts]
        sides.sort(key=lambda side: side.purpose != self.interior.back)
        wanted = min(_LEAST_KEEP_WAYS, len(ways))
        if self._cut_some(ways, sides, wards.keep, _KEEP_WAYS) < wanted:
            raise Misfit
        for chamber in wards.shut:
            sides = [side for side in chamber.crossings if side in wards.outer]
            own = self.plan.content.room[chamber.purpose].door
            cut = self._cut_some(deque([own]) if own else ways, sides, chamber, _SHUT_ROOM_WAYS)
            barriers = self.plan.rng.shuffled(self.plan.site.barriers)
            if not (cut or self._cut_some(deque(barriers), sides, chamber, 1)):
                raise Misfit

    def _cut_some(self, ways: deque[str], sides: list[Chamber], into: Chamber, most: int) -> int:
        """Open ground runs along more than one wall, so it may have twice the ways that a room may."""
        cut, yards = 0, [side for side in sides if side.passage is not None]
        for side in [*sides, *yards] * _WAYS_FROM_A_ROOM:
            if ways and cut < most and (crossing := self._pick(side, into)):
                self._barrier(ways.popleft(), crossing, side.crossings[into])
                cut += 1
        return cut

    def _barrier(self, feature_id: str, crossing: WallCut, others: list[WallCut]) -> None:
        plan = self.plan
        plan.put(feature_id, crossing.tiles[0], apart=0)
        flank = plan.content.feature[feature_id].flanked_by
        for tile in crossing.flanks:
            if flank and WallCut((tile,), crossing.heading) in others:
                plan.lay(tile, flank)

    def _door(self, a: Chamber, b: Chamber, *, always: bool = False) -> WallCut | None:
        crossing = self._pick(a, b)
        if crossing and (always or self.plan.rng.chance(self.interior.doors)):
            self.plan.lay(crossing.tiles[0], self.plan.materials.door)
        return crossing

    def _pick(self, a: Chamber, b: Chamber) -> WallCut | None:
        """Digs one of the shortest crossings that are clear of the other openings, and returns it."""
        plan, clear = self.plan, self.plan.open()
        free = [
            crossing
            for crossing in a.crossings[b]
            if clear[crossing.before]
            and clear[crossing.after]
            and not any(self.crowded[tile] for tile in crossing.tiles)
        ]
        if not free:
            return None
        shortest = min(len(crossing.tiles) for crossing in free)
        crossing = plan.rng.pick([each for each in free if len(each.tiles) == shortest])
        for tile in crossing.tiles:
            plan.lay(tile, plan.materials.floor)
            plan.reserved[tile] = True
            self.crowded[plan.square(tile, _APART).tiles] = True
        return crossing
