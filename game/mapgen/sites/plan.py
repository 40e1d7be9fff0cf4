"""`LevelPlan`, a level while it is being generated, with the drawing tools that every stage uses.

Most tools take or return a `Mask`, so a stage selects tiles with array expressions and passes them to `lay`.
A lot is an open rectangle that a layout leaves for a set piece, which is a prefab drawn in the content.
"""

import numpy as np
from numpy.typing import NDArray

from game.base.distances import FAR, distance_map, path_downhill
from game.base.errors import GameError
from game.base.geometry import Tile
from game.base.masks import Mask, largest, regions, shifted
from game.base.noise import Field
from game.content.library import Content
from game.content.schema.places.sites import Site
from game.mapgen.rectangles import Plot, around
from game.mapgen.terrain.draft import MapDraft
from game.state.map.level import MapObject, Placement
from game.state.map.rooms import Room

LOT = 11, 9  # the size of a lot: room for a set piece of 9 by 7, and a path round it
_SMALLEST_POCKET = 5
_DIGGING = 6  # the path cost of digging through a blocked tile, where an open tile costs 1

Where = Mask | Plot | Tile
Steps = NDArray[np.int32]


class LevelPlan:
    def __init__(self, content: Content, site: Site, key: str) -> None:
        self.content = content
        self.site = site
        self.materials = site.materials
        self.size = self.width, self.height = site.size, site.breadth
        self.draft = MapDraft(content.terrain, self.materials.ground, self.size, key)
        self.rng = self.draft.stream("plan")
        self.whole = Plot(0, 0, *self.size)
        self.x, self.y = np.indices(self.size)
        self.lots: list[Plot] = []  # open rectangles that can take a set piece
        self.inmost: Plot | None = None  # the lot for the goal, if the layout is built round one
        self.reserved: Mask = np.zeros(self.size, bool)  # tiles that later stages must leave alone
        self.charted: Mask = np.zeros(self.size, bool)  # what the party sees as it comes up to the site
        self.fixtures: list[MapObject] = []
        self.rooms: list[Room] = []
        self.placements: list[Placement] = []
        self.entrances: list[Tile] = []
        self.lairs: list[tuple[Tile, bool]] = []  # where set pieces want dens, and whether asleep
        self.pieces: list[str] = []  # the ids of the set pieces placed so far

    def lay(self, where: Where, terrain_id: str) -> None:
        """Sets the terrain of a mask, a rectangle or one tile."""
        self.draft.terrain[where.tiles if isinstance(where, Plot) else where] = self.draft.code(terrain_id)

    def has(self, *terrain_ids: str) -> Mask:
        """The tiles that have any of these terrains."""
        return np.array([name in terrain_ids for name in self.draft.palette])[self.draft.terrain]

    def open(self) -> Mask:
        """The walkable tiles."""
        return ~self.draft.blocked()

    def safe(self) -> Mask:
        """The tiles that can be reached from the first entrance without passing a barrier or a trap."""
        clear = self.open()
        for fixture in self.fixtures:
            clear[fixture.tile] &= not fixture.hidden
        labels = regions(clear)
        return np.asarray(labels == labels[self.entrances[0]])

    def put(self, feature_id: str, tile: Tile, apart: int = 1) -> None:
        """Places a feature, and reserves the tiles within `apart` of it."""
        feature = self.content.feature[feature_id]
        if feature.closed:
            self.lay(tile, feature.closed)
        if feature.opened:
            self.draft.code(feature.opened)
        self.fixtures.append(MapObject(len(self.fixtures), feature_id, tile, hidden=feature.role == "trap"))
        self.reserved[self.square(tile, apart).tiles] = True

    def lot(self, plot: Plot, terrain_id: str) -> None:
        """Lays the terrain on the plot, and records the plot as a lot for a set piece."""
        self.lay(plot, terrain_id)
        self.lots.append(plot)

    def area(self, *plots: Plot) -> Mask:
        """The tiles inside any of these plots."""
        mask = np.zeros(self.size, bool)
        for plot in plots:
            mask[plot.tiles] = True
        return mask

    def square(self, middle: Tile, reach: int) -> Plot:
        return around(middle, 2 * reach + 1, 2 * reach + 1)

    def radius(self, middle: Tile, stretch: float = 1) -> Field:
        """Each tile's distance from the middle. `stretch` widens circles into ellipses from west to east."""
        across, down = (self.x - middle[0]) / stretch, self.y - middle[1]
        return np.asarray(np.sqrt(across * across + down * down))

    def noise(self, name: str, across: float) -> Field:
        return self.draft.noise.smooth(name, across)

    def random_tile(self, among: Mask) -> Tile | None:
        """A random tile of the mask, or None if it is empty."""
        places = np.flatnonzero(among)
        return divmod(int(places[self.rng.below(len(places))]), self.height) if len(places) else None

    def best(self, score: NDArray[np.generic], among: Mask) -> Tile:
        """The tile of the mask with the highest score. Raises GameError if the mask is empty."""
        places = np.flatnonzero(among)
        if not len(places):
            raise GameError(f"The site '{self.site.name}' has no open ground left. Make it larger.")
        return divmod(int(places[score.ravel()[places].argmax()]), self.height)

    def steps(self, starts: list[Tile], cost: NDArray[np.generic]) -> Steps:
        """The path cost from the nearest start to each tile, or FAR where there is no path."""
        mask = np.zeros(self.size, bool)
        for start in starts:
            mask[start] = True
        return distance_map(mask, cost.astype(np.int32), 1, 0)

    def trail(self, start: Tile, end: Tile, cost: NDArray[np.generic]) -> Mask:
        """The tiles of the cheapest path from start to end."""
        return self._path_downhill(self.steps([end], cost), start)

    def chokepoints(self) -> Mask:
        """The chokepoints: tiles with walls on two opposite sides, and open ground on the other two."""
        clear, wall = self.open(), self.has(self.materials.wall)
        across = shifted(wall, 1, 0) & shifted(wall, -1, 0) & shifted(clear, 0, 1) & shifted(clear, 0, -1)
        return across | shifted(wall, 0, 1) & shifted(wall, 0, -1) & shifted(clear, 1, 0) & shifted(
            clear, -1, 0
        )

    def house(self, plot: Plot, doors: int = 2) -> None:
        """Draws four walls and a floor, with doors in different walls."""
        self.lay(plot, self.materials.wall)
        self.lay(plot.inset(1), self.materials.floor)
        sides = plot.doorways(self.rng)
        inside = [side for side in sides if 1 < side[0] < self.width - 2 and 1 < side[1] < self.height - 2]
        for side in self.rng.shuffled(inside)[:doors]:
            self.lay(side, self.materials.door)

    def room_for(self, width: int, height: int, free: Mask, gap: int = 1) -> Plot | None:
        """A random plot that, with a gap all round, lies wholly on free tiles."""
        across, down = width + 2 * gap, height + 2 * gap
        sums = np.pad(free.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        filled = sums[across:, down:] - sums[:-across, down:] - sums[across:, :-down] + sums[:-across, :-down]
        fits = np.zeros(self.size, bool)
        fits[: filled.shape[0], : filled.shape[1]] = filled == across * down
        corner = self.random_tile(fits)
        return Plot(corner[0] + gap, corner[1] + gap, width, height) if corner else None

    def join(self) -> None:
        """Connects all open ground: fills tiny pockets, and digs from other regions to the largest."""
        inside = self.area(self.whole.inset(1))
        while True:
            labels = regions(self.open())
            main = largest(labels)
            stray = (labels > 0) & ~main
            tiny = stray & (np.bincount(labels.ravel())[labels] < _SMALLEST_POCKET)
            self.lay(tiny, self.materials.wall)
            if not (stray & ~tiny).any():
                return
            barred = ~self.open()
            steps = distance_map(main, np.where(barred, _DIGGING * inside, 1), 1, 0)
            start = self.best(-steps, stray & ~tiny)
            if steps[start] < FAR:
                self.lay(self._path_downhill(steps, start) & barred, self.materials.ground)
            else:
                self.lay(labels == labels[start], self.materials.wall)

    def _path_downhill(self, steps: Steps, start: Tile) -> Mask:
        path = path_downhill(steps, start, diagonal=False)
        mask = np.zeros(self.size, bool)
        mask[path[:, 0], path[:, 1]] = True
        return mask


def links(plan: LevelPlan, places: list[Tile], loop_percent: int) -> list[tuple[Tile, Tile]]:
    """Picks pairs of neighbours in a grid: a random spanning tree, and `loop_percent` of the other pairs."""
    pairs = [(a, b) for a in places for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in places]
    group = {place: place for place in places}
    chosen = []
    for a, b in plan.rng.shuffled(pairs):
        if group[a] != group[b] or plan.rng.chance(loop_percent):
            chosen.append((a, b))
            group = {place: group[a] if own == group[b] else own for place, own in group.items()}
    return chosen
