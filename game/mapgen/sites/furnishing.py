"""Furnishes one room by the rules of its purpose, and marks where people will stand, sit and sleep.

Nothing that blocks a tile is placed unless one can walk round it, so furniture never cuts a way.
"""

from itertools import product

import numpy as np

from game.base.geometry import Tile, neighbours, steps
from game.base.masks import Mask, grown
from game.content.schema.places.rooms import Furnishing, RoomPurpose
from game.mapgen.sites.furniture import can_walk_round
from game.mapgen.sites.plan import LevelPlan
from game.state.map.rooms import Room, RoomSpot

# South comes first, so that people stand in front of their furniture and not behind it.
_SIDES = (0, 1), (1, 0), (-1, 0), (0, -1)
_USUAL_ROOM = 36  # tiles; a larger room has more of whatever it has several of, up to twice as many
_OPEN_GROUND = 130  # tiles; for anything larger, the counts are taken as written


def furnish(plan: LevelPlan, purpose_id: str, tiles: Mask, guarded: Tile | None = None) -> Room:
    """Makes a room of these tiles, whose walls and doors are already laid, and adds it to the plan.

    The room's first post is before the door that is `guarded`.
    """
    purpose = plan.content.room[purpose_id]
    if purpose.floor:
        plan.lay(tiles & plan.has(plan.materials.floor, plan.materials.ground), purpose.floor)
    furnisher = _Furnisher(plan, tiles)
    furnisher.mark_posts(purpose.posts, guarded)
    for furnishing in _with_lamps(plan, purpose):
        if plan.rng.chance(furnishing.chance):
            furnisher.place(furnishing)
    room = Room(purpose_id, tuple(furnisher.tiles), tuple(furnisher.spots))
    plan.rooms.append(room)
    return room


def _with_lamps(plan: LevelPlan, purpose: RoomPurpose) -> list[Furnishing]:
    """The lamps come after the first piece of furniture, so that a crowded room has both."""
    if not purpose.lamps:
        return purpose.furniture
    lamps = Furnishing(terrain=plan.materials.lamp, stands="corner", count=purpose.lamps, gap=6)
    return [*purpose.furniture[:1], lamps, *purpose.furniture[1:]]


def _listed(mask: Mask) -> list[Tile]:
    return [(x, y) for x, y in np.argwhere(mask).tolist()]


class _Furnisher:
    """One room while it is being furnished."""

    def __init__(self, plan: LevelPlan, tiles: Mask) -> None:
        self.plan = plan
        self.tiles = _listed(tiles)
        self.inside = set(self.tiles)
        self.clear = plan.open()
        self.spots: list[RoomSpot] = []
        border = grown(tiles) & ~tiles
        self.walls = set(_listed(border & ~self.clear))
        self.walled = len(self.tiles) < _OPEN_GROUND
        self.ways = _listed(border & self.clear)
        barriers = [each.tile for each in plan.fixtures if plan.content.feature[each.kind].opened]
        self.free = set(_listed(tiles & self.clear & ~plan.reserved & plan.area(plan.whole.inset(1))))
        self.free -= {(x + dx, y + dy) for x, y in self.ways for dx, dy in _SIDES}
        self.free -= {tile for barrier in barriers for tile in neighbours(barrier)}
        xs, ys = zip(*self.tiles, strict=True)
        self.middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self.lengthwise = (1, 0) if max(xs) - min(xs) >= max(ys) - min(ys) else (0, 1)

    def mark_posts(self, count: int, guarded: Tile | None) -> None:
        """A post is two steps in from a way into the room, so that the guard does not stand in the door."""
        ways = sorted(self.plan.rng.shuffled(self.ways), key=lambda way: way != guarded)
        for way in ways[:count]:
            near = [tile for tile in sorted(self.free) if steps(tile, way) == 2]
            if near:
                self._mark(RoomSpot("post", self.plan.rng.pick(near), way))

    def place(self, furnishing: Furnishing) -> None:
        placed: list[Tile] = []
        left = furnishing.count
        if furnishing.terrain and left > 1 and self.walled:
            left = max(left, min(2 * left, left * len(self.tiles) // _USUAL_ROOM))
        for line in self._lines(furnishing):
            if not self.free.issuperset(line):
                continue
            if any(steps(a, b) <= furnishing.gap for a in line for b in placed):
                continue
            if self._set_down(furnishing, line):
                placed += line
                left -= 1
                if not left:
                    return

    def _lines(self, furnishing: Furnishing) -> list[list[Tile]]:
        """The places where one piece might stand, best first."""
        free, run = sorted(self.free), furnishing.run
        if furnishing.stands in ("middle", "rows"):
            return self._central_lines(furnishing, free)
        first = self.plan.rng.below(len(free) or 1)
        if furnishing.stands == "anywhere":
            return [_line(tile, self.lengthwise, run) for tile in self.plan.rng.shuffled(free)]
        # Pieces fill one wall before the next. The north wall is first, since its face is the one on show.
        lines = []
        for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0)):
            for tile in free[first:] + free[:first]:
                line = _line(tile, (abs(dy), abs(dx)), run)
                if all((x + dx, y + dy) in self.walls for x, y in line):
                    lines.append(line)
        if furnishing.stands == "corner":
            lines.sort(key=lambda line: -max(map(self._walls_beside, line)))
        return lines

    def _central_lines(self, furnishing: Furnishing, free: list[Tile]) -> list[list[Tile]]:
        (dx, dy), run, gap = self.lengthwise, furnishing.run, furnishing.gap
        lines = [_line(tile, (dx, dy), run) for tile in free]
        lines = [line for line in lines if not any(map(self._touches_wall, line))]
        if furnishing.stands == "rows" and lines:
            x, y = lines[0][0]
            across, down = 1 + gap + dx * (run - 1), 1 + gap + dy * (run - 1)
            return [line for line in lines if (line[0][0] - x) % across == (line[0][1] - y) % down == 0]
        x, y = self.middle[0] - dx * (run - 1) / 2, self.middle[1] - dy * (run - 1) / 2
        return sorted(lines, key=lambda line: abs(line[0][0] - x) + abs(line[0][1] - y))

    def _walls_beside(self, tile: Tile) -> int:
        return sum((tile[0] + dx, tile[1] + dy) in self.walls for dx, dy in _SIDES)

    def _touches_wall(self, tile: Tile) -> bool:
        return any(
            (tile[0] + dx, tile[1] + dy) not in self.inside for dx, dy in product((-1, 0, 1), repeat=2)
        )

    def _set_down(self, furnishing: Furnishing, line: list[Tile]) -> bool:
        """Places one piece and marks its spots. Returns False, and changes nothing, if it cannot go there."""
        plan = self.plan
        sides = [((x + dx, y + dy), (x, y)) for dx, dy in _SIDES for x, y in line]
        sides = [(tile, faces) for tile, faces in sides if tile in self.free and tile not in line]
        if furnishing.spot and not sides:
            return False
        terrain_id = furnishing.terrain or plan.content.feature[furnishing.feature or ""].closed
        if terrain_id and plan.draft.is_blocking(terrain_id) and not self._block(line):
            return False
        for tile in line:
            self.free.discard(tile)
            if furnishing.feature:
                plan.put(furnishing.feature, tile, apart=0)
            elif terrain_id:
                plan.lay(tile, terrain_id)
                plan.reserved[tile] = True
        if furnishing.spot:
            # A table is sat at from both sides. Anything else has one user.
            for tile, faces in sides[: 2 * len(line) if furnishing.spot == "seat" else 1]:
                self._mark(RoomSpot(furnishing.spot, tile, faces))
                if furnishing.beside:
                    plan.lay(tile, furnishing.beside)
        elif sides and (furnishing.feature or plan.content.terrain[terrain_id or ""].worked):
            self._keep_clear(sides[0][0])
        return True

    def _block(self, line: list[Tile]) -> bool:
        """Takes the tiles out of the walkable ones, if that cuts no way."""
        for number, tile in enumerate(line):
            if not can_walk_round(self.clear, tile):
                for earlier in line[:number]:
                    self.clear[earlier] = True
                return False
            self.clear[tile] = False
        return True

    def _mark(self, spot: RoomSpot) -> None:
        self.spots.append(spot)
        self._keep_clear(spot.tile)

    def _keep_clear(self, tile: Tile) -> None:
        self.free.discard(tile)
        self.plan.reserved[tile] = True


def _line(start: Tile, direction: Tile, length: int) -> list[Tile]:
    return [(start[0] + direction[0] * step, start[1] + direction[1] * step) for step in range(length)]
