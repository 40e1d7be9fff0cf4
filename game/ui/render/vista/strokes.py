"""The little language that shapes are written in. assets/vistas/README.md describes it."""

import re
from functools import lru_cache
from typing import NamedTuple

from game.base.errors import suggestion

SOLIDS = ("box", "cone", "flare", "dome", "ball")
LANDFORMS = ("dune", "peak", "mesa")
_PATHS = {"poly": 6, "line": 4}  # the fewest numbers
_BOXED = (*SOLIDS, *LANDFORMS, "lamps", "glow", "smoke")
_FARTHEST, _MOST = 400, 60
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


class Stroke(NamedTuple):
    verb: str
    ramp: str  # or the colour of a light, which starts with #
    step: int
    numbers: tuple[float, ...]
    shift: tuple[float, float]  # its offset, when it is one of a repeated series


def _numbers(words: str) -> tuple[float, ...]:
    for word in words.split():
        if not _NUMBER.fullmatch(word) or abs(float(word)) > _FARTHEST:
            raise ValueError(f"'{word}' is not a number from -{_FARTHEST} to {_FARTHEST}")
    return tuple(map(float, words.split()))


def _strokes(line: str) -> list[Stroke]:
    head, repeated, tail = line.partition("*")
    verb, ink, rest = [*head.split(None, 2), "", "", ""][:3]
    if verb not in (*_BOXED, *_PATHS):
        raise ValueError(f"there is no stroke '{verb}'.{suggestion(verb, [*_BOXED, *_PATHS])}")
    if not re.fullmatch(r"#[0-9a-fA-F]{6}|\w+\.\d", ink):
        raise ValueError("an ink is a ramp and a step, like rust.5, or a light, like #ffd98a")
    numbers, repeat = _numbers(rest), _numbers(tail) if repeated else (1, 0, 0)
    if verb in _PATHS:
        if len(numbers) < _PATHS[verb] or len(numbers) % 2:
            raise ValueError(f"a {verb} needs an x and a y for each of {_PATHS[verb] // 2} or more points")
    elif len(numbers) not in (4, 4 + (verb in ("cone", "flare"))) or min(numbers[2:]) <= 0:
        raise ValueError(f"a {verb} needs x, y, and a width and height above 0")
    if len(repeat) != 3 or not 1 <= repeat[0] <= _MOST:
        raise ValueError(f"after * come a count from 1 to {_MOST}, and the x and y from each to the next")
    ramp, _, step = ink.partition(".")
    shifts = [(n * repeat[1], n * repeat[2]) for n in range(int(repeat[0]))]
    return [Stroke(verb, ramp, int(step or 0), numbers, shift) for shift in shifts]


@lru_cache(maxsize=512)
def parse(shape: str) -> list[Stroke]:
    """Returns a shape's strokes. Raises ValueError, quoting the stroke at fault."""
    strokes = []
    for line in filter(None, map(str.strip, re.split("[;\n]", shape))):
        try:
            strokes += _strokes(line)
        except ValueError as error:
            raise ValueError(f"in '{line}', {error}") from None
    return strokes
