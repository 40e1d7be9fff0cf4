"""Rectangles of tiles."""

from typing import NamedTuple

from game.base.geometry import Tile
from game.base.streams import Stream


class Plot(NamedTuple):
    """A rectangle of tiles, given by its top left corner and its size."""

    x: int
    y: int
    width: int
    height: int

    @property
    def tiles(self) -> tuple[slice, slice]:
        """The slices that index this rectangle in a map's array, clipped at the top and left edges."""
        x, y, width, height = self
        return slice(max(x, 0), max(x + width, 0)), slice(max(y, 0), max(y + height, 0))

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] - self.x < self.width and 0 <= tile[1] - self.y < self.height

    def doorways(self, rng: Stream) -> tuple[Tile, Tile, Tile, Tile]:
        """A random tile in each wall, never a corner: north, west, south and east."""
        x, y = self.x + rng.between(1, self.width - 2), self.y + rng.between(1, self.height - 2)
        return (x, self.y), (self.x, y), (x, self.y + self.height - 1), (self.x + self.width - 1, y)

    def inset(self, tiles: int) -> "Plot":
        """The rectangle shrunk by this much on every side. A negative number grows it."""
        return Plot(self.x + tiles, self.y + tiles, self.width - 2 * tiles, self.height - 2 * tiles)

    def halves(self, cut: int, gap: int) -> tuple["Plot", "Plot"]:
        """Splits the longer side after `cut` tiles. A gap of -1 makes the halves share a wall."""
        x, y, width, height = self
        if width >= height:
            return Plot(x, y, cut, height), Plot(x + cut + gap, y, width - cut - gap, height)
        return Plot(x, y, width, cut), Plot(x, y + cut + gap, width, height - cut - gap)


def around(middle: Tile, width: int, height: int) -> Plot:
    return Plot(middle[0] - width // 2, middle[1] - height // 2, width, height)


def middle_of(plot: Plot) -> Tile:
    return plot.x + plot.width // 2, plot.y + plot.height // 2


def between(a: Tile, b: Tile, reach: int = 0) -> Plot:
    """The rectangle with those corners, widened by `reach` on every side."""
    return Plot(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1).inset(-reach)


def cells(plot: Plot, columns: int, rows: int) -> dict[Tile, Plot]:
    """The plot cut into a grid, by column and row."""
    xs = [plot.x + plot.width * column // columns for column in range(columns + 1)]
    ys = [plot.y + plot.height * row // rows for row in range(rows + 1)]
    return {
        (i, j): Plot(xs[i], ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j])
        for i in range(columns)
        for j in range(rows)
    }
