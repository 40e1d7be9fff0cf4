"""Burst fire: rolling the number of hits, running out of ammunition, and sharing hits among targets."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import cycle, pairwise

from game.base.formula import Die
from game.base.geometry import Tile, steps
from game.content.schema.items import FireType

# An open-ended burst has no limit; the odds follow it until the rest is less likely than this.
NEGLIGIBLE = 1e-12


def roll_burst(fire: FireType, die: Die) -> tuple[int, ...]:
    faces = len(fire.hits)
    dice = [die(faces)]
    while fire.open_ended and faces > 1 and dice[-1] == faces:
        dice.append(die(faces))
    return tuple(dice)


def hits(fire: FireType, dice: Sequence[int]) -> int:
    return sum(fire.hits[face - 1] for face in dice)


def hit_spread(fire: FireType) -> Mapping[int, float]:
    """Returns the chance of each number of hits in a burst."""
    return _hit_spread(tuple(fire.hits), fire.open_ended)


@lru_cache(maxsize=64)
def _hit_spread(by_face: tuple[int, ...], open_ended: bool) -> Mapping[int, float]:
    faces = len(by_face)
    chances: dict[int, float] = defaultdict(float)
    again, earlier = open_ended and faces > 1, 0
    while (chance := faces ** -(earlier + 1)) > NEGLIGIBLE:
        for count in by_face[:-1] if again else by_face:
            chances[earlier * by_face[-1] + count] += chance
        if not again:
            break
        earlier += 1
    return dict(chances)


def runs_dry(fire: FireType, dice: Sequence[int], fumble: bool) -> bool:
    """Whether a shot empties the gun. `dice` holds the burst dice, and is empty for a single shot."""
    if not dice:
        return fumble
    return dice[0] == fire.dry_face and (fumble or not fire.dry_needs_fumble)


def dry_chance(fire: FireType, burst: bool, fumble: float) -> float:
    """The chance of `runs_dry`, given the chance of a fumble."""
    if not burst:
        return fumble
    faces = range(1, len(fire.hits) + 1)
    fumbled = sum(runs_dry(fire, [face], True) for face in faces)
    sound = sum(runs_dry(fire, [face], False) for face in faces)
    return (fumble * fumbled + (1 - fumble) * sound) / len(faces)


def deal(count: int, tiles: Sequence[Tile]) -> list[int]:
    """Deals hits in turn to targets, nearest first. Each empty tile between two wastes a hit per pass."""
    line: list[int | None] = [0]
    for index, (near, far) in enumerate(pairwise(tiles), 1):
        line += [*[None] * (steps(near, far) - 1), index]
    dealt = [0] * len(tiles)
    for _, target in zip(range(count), cycle(line)):
        if target is not None:
            dealt[target] += 1
    return dealt
