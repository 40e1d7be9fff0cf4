"""Tiles and directions. x grows east and y grows south."""

import math

Tile = tuple[int, int]

DIRECTIONS: tuple[Tile, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def span(a: Tile, b: Tile) -> float:
    """The straight line between two tile centres, in tiles."""
    return math.dist(a, b)


def steps(a: Tile, b: Tile) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def adjacent(a: Tile, b: Tile) -> bool:
    return -1 <= a[0] - b[0] <= 1 and -1 <= a[1] - b[1] <= 1


def shifted(tile: Tile, direction: int, count: int = 1) -> Tile:
    dx, dy = DIRECTIONS[direction]
    return tile[0] + dx * count, tile[1] + dy * count


def neighbours(tile: Tile) -> list[Tile]:
    return [(tile[0] + dx, tile[1] + dy) for dx, dy in DIRECTIONS]


def bearing(a: Tile, b: Tile) -> int:
    """The index in DIRECTIONS that points most nearly from a to b."""
    return round(math.atan2(b[0] - a[0], a[1] - b[1]) / (math.pi / 4)) % 8


def angle(origin: Tile, a: Tile, b: Tile) -> float:
    """Degrees between the lines from origin to a and to b."""
    turn = math.atan2(a[1] - origin[1], a[0] - origin[0]) - math.atan2(b[1] - origin[1], b[0] - origin[0])
    return abs((math.degrees(turn) + 180) % 360 - 180)


def along(a: Tile, b: Tile, tiles: float) -> Tile:
    """The tile that far from a towards b; a negative distance goes away from b."""
    length = span(a, b) or 1.0
    return round(a[0] + (b[0] - a[0]) * tiles / length), round(a[1] + (b[1] - a[1]) * tiles / length)
