"""Sets scenery on a battlefield, with regard to where the two sides start.

Each side gets cover within reach. Between them lie three approaches: a string of places to dash between down
the middle, a height on one flank, and a gully on the other, which is hidden but is the long way round.
"""

import numpy as np

from game.base.geometry import Tile, span
from game.base.streams import Stream
from game.content.library import Content
from game.content.schema.combat.scenery import FOE_MARK, SPOT_MARK, Standing
from game.mapgen.drawings import Marks, deck, facing, tiles_marked
from game.mapgen.rectangles import Plot
from game.mapgen.terrain.earthworks import Earthworks
from game.state.map.ground import NamedPlace

# Distances are in tiles.
SAFE = 6  # only the party's own cover comes this near it, so that it never starts inside a blast
_LANE = 12  # from the party to where an ambush is sprung, and where a charge passes
_FIRST_STOP = 20  # from the party to the first place on the way, where foes who close in will take cover
_STOPS_APART = 26
_MOST_STOPS = 5
_SHORTEST_FOR_HEIGHT = 24
_SHORTEST_FOR_GULLY = 34
_GULLY_ASIDE = 18
_KNOLL_TOP, _KNOLL_FOOT = 4, 13
_KNOLL_RISE = 30, 70  # the least and the most, in decimetres
_TRIES = 6


class Approaches:
    """The ground between the two sides while its scenery is being set."""

    def __init__(self, content: Content, works: Earthworks, here: Tile, there: Tile, stream: Stream) -> None:
        self._content, self._works, self._stream = content, works, stream
        self._here, self._there, self._length = here, there, span(here, there)
        self._east, self._south = (there[0] - here[0]) / self._length, (there[1] - here[1]) / self._length
        self.taken = np.zeros(works.ground.size, bool)  # tiles that other scenery must keep off
        self.taken[here] = True
        self.landmarks: list[NamedPlace] = []

    def set_foes_post(self) -> None:
        """Sets something round the foes, unless they have something, or the party is too near."""
        any(self._set(name, self._there, FOE_MARK) for name in self._deck("foes"))
        self.taken[self._there] = True

    def set_the_rest(self) -> None:
        flank = self._stream.pick((1, -1))
        if not self._content.biome[self._works.ground.biome].enclosed:
            if self._length >= _SHORTEST_FOR_GULLY and not self._dig_gully(flank):
                flank = -flank
                self._dig_gully(flank)
            if self._length >= _SHORTEST_FOR_HEIGHT:
                self._raise_height(-flank)
        for name in self._deck("party")[:1]:
            places = [self._at(ahead, aside * flank) for aside in (-3, 3, -4, 4) for ahead in (0, -1)]
            any(self._set(name, tile) for tile in places)
        self._set_stops(flank)
        for name in self._deck("lane")[:1] if self._length > _LANE + SAFE else ():
            any(self._set(name, self._at(_LANE + on, 0)) for on in (0, 1, -1, -2, -3))

    def _set_stops(self, flank: int) -> None:
        first = min(_FIRST_STOP, self._length / 2)
        apart = max(_STOPS_APART, (self._length - first) / _MOST_STOPS)
        for number, name in enumerate(self._deck("way")[:_MOST_STOPS]):
            ahead, side = first + number * apart, flank if number % 2 else -flank
            if number and ahead > self._length - _STOPS_APART / 2:
                return
            for attempt in range(_TRIES):
                aside = self._stream.between(2, 4) + 2 * attempt
                if self._set(name, self._at(ahead + self._stream.between(-3, 3), aside * side)):
                    break
                side = -side

    def _dig_gully(self, flank: int) -> bool:
        """Digs a gully from beside the party to beside the foes. Returns False if that side has no room."""
        ends = self._at(4, flank * (_GULLY_ASIDE - 4)), self._at(self._length - 12, flank * _GULLY_ASIDE)
        if not all(self._fits(Plot(*end, 1, 1).inset(-3)) for end in ends):
            return False
        for name in self._deck("gully")[:1]:
            scenery = self._content.scenery[name]
            self._works.dig(scenery, *ends)
            self.landmarks += [NamedPlace(name, end) for end in ends]
            for x, y in np.linspace(*ends, int(self._length) // 3).astype(int).tolist():
                self.taken[Plot(x, y, 1, 1).inset(-(len(scenery.rows) // 2)).tiles] = True
        return True

    def _raise_height(self, flank: int) -> None:
        """Raises a knoll a short way ahead, if it can, high enough to look over the land between."""
        land = self._works.ground.elevation
        ahead = min(self._length / 3, 36)
        places = [self._at(ahead + on, flank * aside) for aside in (15, 19) for on in (0, 8, -8)]
        room = [
            tile for tile in places if self._fits(Plot(*tile, 1, 1).inset(-7)) and self._works.is_open(tile)
        ]
        for name in self._deck("height")[:1] if room else ():
            top = max(room, key=land.item)
            x, y = np.linspace(top, self._there, int(self._length)).astype(int).T
            rise = int(np.clip(land[x, y].max() + _KNOLL_RISE[0] - land[top], *_KNOLL_RISE))
            self._works.heap(top, _KNOLL_TOP, _KNOLL_FOOT, int(land[top]) + rise)
            self._set(name, top)

    def _set(self, name: str, tile: Tile, mark: str = SPOT_MARK) -> bool:
        """Stamps scenery with that mark on the tile. Returns False if there is no room for it."""
        scenery = self._content.scenery[name]
        marks = facing(scenery, self._east, self._south, self._stream)
        corner = corner_for(marks, mark, tile, self._east, self._south)
        plot = Plot(*corner, *marks.shape)
        if not (self._fits(plot) and self._works.is_open(tile)):
            return False
        if scenery.place != "party" and _steps_to(plot, self._here) < SAFE:
            return False
        self._works.stamp(scenery, marks, corner)
        self.taken[plot.inset(-1).tiles] = True
        self.landmarks += [NamedPlace(name, spot) for spot in tiles_marked(marks, SPOT_MARK, corner)[:1]]
        return True

    def _fits(self, plot: Plot) -> bool:
        ring, ground = plot.inset(-1), self._works.ground
        inside = ground.holds((ring.x, ring.y)) and ground.holds((ring.x + ring.width, ring.y + ring.height))
        return inside and not self.taken[plot.tiles].any()

    def _at(self, ahead: float, aside: float) -> Tile:
        """The tile that far from the party towards the foes, and that far to the right."""
        return (
            round(self._here[0] + self._east * ahead - self._south * aside),
            round(self._here[1] + self._south * ahead + self._east * aside),
        )

    def _deck(self, place: Standing) -> list[str]:
        return deck(self._content, self._works.ground.biome, place, self._stream)


def corner_for(marks: Marks, mark: str, tile: Tile, east: float, south: float) -> Tile:
    """Where a drawing's top left goes, to put that mark on the tile, or its middle if it has no such mark.

    Of several such marks, it uses the first that is met when travelling in the given direction.
    """
    marked = tiles_marked(marks, mark) or [(marks.shape[0] // 2, marks.shape[1] // 2)]
    x, y = min(marked, key=lambda at: at[0] * east + at[1] * south)
    return tile[0] - x, tile[1] - y


def _steps_to(plot: Plot, tile: Tile) -> int:
    x, y = tile[0] - plot.x, tile[1] - plot.y
    return max(-x, x - plot.width + 1, -y, y - plot.height + 1)
