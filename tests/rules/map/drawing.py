"""Scenes with objects on them, for the tests of breakable terrain."""

from game.rules.map import changes
from tests.scene import Scene, person

YARD = "\n".join(["." * 21] * 5 + ["a" + "." * 13 + "B" + "." * 6] + ["." * 21] * 5)
FOE = (14, 5)


def yard(content, things, kit=("assault_rifle",), foe=None, hero=None, **setting):
    """A hero at (0, 5) and a foe 28 m east, with `things` as terrain ids by tile."""
    hero = hero or person(kit=list(kit), skills={"rifle": 2})
    s = Scene(content, YARD, a=hero, B=foe or person(lf=60), **setting)
    changes.change_tiles(s.ctx, things)
    s.begin(s.a)
    return s
