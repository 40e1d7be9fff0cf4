"""The plain records that describe watchers and noise."""

from msgspec import Struct

from game.base.geometry import Tile
from game.protocol.events import Alertness
from game.protocol.rolls import Terms


class Cone(Struct, frozen=True):
    """The ground on which one watcher would get a roll to notice the viewer."""

    watcher: int
    alertness: Alertness
    tiles: tuple[Tile, ...]


class Watch(Struct, frozen=True, eq=False):
    """Where the watchers in sight are looking."""

    cones: tuple[Cone, ...]
    chances: dict[Tile, float]  # of being noticed by any of them, in one step onto each watched tile


class Glance(Struct, frozen=True):
    """One watcher's roll against the viewer."""

    watcher: int
    name: str
    chance: float
    perception: Terms
    stealth: Terms
    fights: bool  # a success would make it fight, and not only come to look


class Risk(Struct, frozen=True):
    """The odds of being noticed on the way to a tile, if the watchers keep still."""

    path: tuple[Tile, ...]  # the way that would be taken, as far as it is explored
    chance: float  # over the whole way
    steps: int  # how many steps of it are watched
    there: tuple[Glance, ...]  # the rolls on the tile itself
    lit: bool  # a lamp or a fire lights the tile


class Earshot(Struct, frozen=True):
    """How far a noise would carry."""

    metres: int
    tiles: tuple[Tile, ...]
    hearers: tuple[int, ...]  # the ids of the foes that the party knows of there, and that it would stir
    masked: bool  # a storm or a machine drowns part of it
