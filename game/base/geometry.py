"""Tiles and directions. x grows east and y grows south.

A seed must give the same game on every system, so no result here depends on a cosine's last digit.
"""

import math

Tile = tuple[int, int]

DIRECTIONS: tuple[Tile, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_BEARING_OF_STEP = {step: index for index, step in enumerate(DIRECTIONS)}
_PRECISION = 2**32


def span(a: Tile, b: Tile) -> float:
    """The straight-line distance between two tile centres, in tiles."""
    return math.dist(a, b)


def steps(a: Tile, b: Tile) -> int:
    """The number of moves between two tiles, counting a diagonal as one."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def adjacent(a: Tile, b: Tile) -> bool:
    """Whether two tiles touch, at a side or a corner, or are the same tile."""
    return -1 <= a[0] - b[0] <= 1 and -1 <= a[1] - b[1] <= 1


def shifted(tile: Tile, direction: int, count: int = 1) -> Tile:
    dx, dy = DIRECTIONS[direction]
    return tile[0] + dx * count, tile[1] + dy * count


def neighbours(tile: Tile) -> list[Tile]:
    return [(tile[0] + dx, tile[1] + dy) for dx, dy in DIRECTIONS]


def bearing(a: Tile, b: Tile) -> int:
    """The index in DIRECTIONS that points most nearly from a to b."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    if (step := _BEARING_OF_STEP.get((dx, dy))) is not None:
        return step
    # An axis counts if its offset is more than tan 22.5° (√2 - 1) times the other's.
    both = (abs(dx) + abs(dy)) ** 2
    east = 0 if both <= 2 * dy * dy else 1 if dx > 0 else -1
    south = 0 if both <= 2 * dx * dx else 1 if dy > 0 else -1
    return DIRECTIONS.index((east, south)) if both else 0


def within_angle(origin: Tile, a: Tile, b: Tile, degrees: float) -> bool:
    """Whether the lines from origin to a and to b are at most that far apart. The edge itself is within."""
    ax, ay, bx, by = a[0] - origin[0], a[1] - origin[1], b[0] - origin[0], b[1] - origin[1]
    dot, cos = ax * bx + ay * by, math.cos(math.radians(min(degrees, 180)))
    # A tile lies exactly on the edge only if cos² is a multiple of 1/4, and rounding makes that exact.
    least = round(cos * abs(cos) * _PRECISION)
    return dot * abs(dot) * _PRECISION >= least * (ax * ax + ay * ay) * (bx * bx + by * by)


def along(a: Tile, b: Tile, tiles: float) -> Tile:
    """The tile that far from a towards b; a negative distance goes away from b."""
    length = math.dist(a, b) or 1.0
    return round(a[0] + (b[0] - a[0]) * tiles / length), round(a[1] + (b[1] - a[1]) * tiles / length)
