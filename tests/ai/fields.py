"""Open fields for tests of the AI, with people and terrain placed by their tiles."""

from game.protocol.events import Attacked
from tests.scene import Scene, every


def field(content, ground=None, size=(48, 13), seed=1, **cast):
    """`ground` maps tiles to marks of the legend. Each of the cast is (who, x, y). Every side is alert."""
    marks = {**(ground or {}), **{(x, y): letter for letter, (_, x, y) in cast.items()}}
    rows = ("".join(marks.get((x, y), ".") for x in range(size[0])) for y in range(size[1]))
    s = Scene(content, " ".join(rows), seed=seed, **{letter: each[0] for letter, each in cast.items()})
    for side in s.map.sides:
        side.alert = True
    return s


def victims(events):
    """The ids of those who were attacked."""
    return {event.target.id for event in every(events, Attacked)}
